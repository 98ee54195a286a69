#include "behaviour/plans/task_graph.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// Drops the seqs and forks that have nothing in them. True if the plan is one itself.
bool prune(Plan& plan) {
    if (plan.kind != "steeple.seq" && plan.kind != "steeple.fork") return plan.kind.empty();
    std::vector<Plan> kept;
    for (Plan& child : plan.children)
        if (!prune(child)) kept.push_back(std::move(child));
    plan.children = std::move(kept);
    return plan.children.empty();
}

std::uint32_t unfinished_tasks(Node& node) {
    if (node.progress.cancelled || (node.progress.last != Status::idle && !node.running())) return 0;
    std::uint32_t count = node.children().empty() ? 1 : 0;
    for (Node* child : node.children()) count += unfinished_tasks(*child);
    return count;
}

} // namespace

TaskGraphs::TaskGraphs(Store& store) : store_{store} { store.define(TaskGraph::kind, make_native<TaskGraph>); }

TaskGraph* TaskGraphs::make(Plan plan, Object& parent, Owner& creator) {
    if (prune(plan)) return nullptr;
    const std::uint64_t serial = store_.next_serial(std::max(parent.presence, creator.presence));
    Object& graph = store_.create(store_.kind(TaskGraph::kind), parent, creator, "task graph", {serial});
    try {
        instantiate(plan, graph, creator);
    } catch (const Error&) {
        store_.destroy(graph);
        throw;
    }
    return graph.as<TaskGraph>();
}

void TaskGraphs::give_turns() {
    graphs_.for_each(store_, [](TaskGraph& graph) { graph.update(); });
    graphs_.for_each(store_, [this](TaskGraph& graph) {
        if (graph.is_over() && !graph.keep_) store_.destroy(graph.object);
    });
}

std::uint32_t TaskGraphs::tasks_in_progress(Presence seen_by) {
    std::uint32_t count = 0;
    graphs_.for_each(store_, [&](const TaskGraph& graph) {
        Node* root = Node::root_in(graph.object);
        if (root != nullptr && graph.status() == GraphStatus::unfinished && graph.object.presence <= seen_by)
            count += unfinished_tasks(*root);
    });
    return count;
}

TaskGraph::TaskGraph(Builder& builder)
    : Native{builder, family_id}, system_{store.system<TaskGraphs>()}, status_{builder.state("status",
                                                                                             GraphStatus::draft)},
      keep_{builder.state("keep", true)}, finalised_at_{builder.state<std::int64_t>("finalised_at", 0, incidental)} {}

void TaskGraph::finalise(bool keep) {
    if (status_ != GraphStatus::draft) return;
    status_ = GraphStatus::unfinished;
    keep_ = keep;
    finalised_at_ = store.state().frame;
}

void TaskGraph::cancel() {
    if (is_over()) return;
    status_ = GraphStatus::cancelled;
    if (Node* root = Node::root_in(object)) root->cancel();
}

void TaskGraph::update() {
    if (status_ != GraphStatus::unfinished || finalised_at_ == store.state().frame || !object.active()) return;
    Node* root = Node::root_in(object);
    PlanRun run{.staged = true};
    const Status result = root != nullptr ? root->update(run) : Status::success;
    if (result == Status::running || status_ != GraphStatus::unfinished) return;
    status_ = result == Status::failure ? GraphStatus::failed : GraphStatus::done;
    if (result == Status::failure) root->cancel();
}

void TaskGraph::on_destroying() {
    cancel();
    system_.graphs_.erase(*this);
}

void TaskGraph::describe(std::string& out, int depth) {
    constexpr std::array names{"gone", "draft", "unfinished", "done", "failed", "cancelled"};
    add_line(out, depth, fmt::format("task graph: {}", names[detail::raw(status_) % names.size()]));
    for (Object* child : object.children) child->native->describe(out, depth + 1);
}

} // namespace steeple::host
