#include "behaviour/plans/blackboard.hpp"
#include "behaviour/plans/leaves.hpp"
#include "behaviour/plans/tree.hpp"
#include "world/api/tables.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

Handle set_root(Caller caller, Handle tree, steeple_plan plan) {
    return caller.writable<Tree>(tree).set_root(read_plan(plan), caller.owner).object.handle;
}

steeple_plan parse(Caller caller, const char* json, const char* source) {
    auto& answers = caller.engine().answers;
    answers.plan = plan_from_json(caller.store, required(json, "the JSON"), source != nullptr ? source : "plan");
    return answers.flat_plan.emplace(WorldView{&caller.owner}, answers.plan);
}

Handle edit(Caller caller, Handle node, std::uint32_t how, steeple_plan plan, std::uint32_t index) {

    return handle_of(edit_plan(caller.writable<Node>(node), how, read_plan(plan), index, caller.owner));
}

Handle node_named(Caller caller, Handle under, const char* name) {
    return handle_of(find_node(caller.store.at(under), steeple_id_of(required(name, "the node's name"))));
}

std::uint32_t last_result(Caller caller, Handle node) { return detail::raw(caller.store.at<Node>(node).progress.last); }
void halt(Caller caller, Handle node, bool forget) { caller.writable<Node>(node).stop(forget); }
steeple_value read_blackboard(Caller caller, Handle user, steeple_name key) {
    return read_entry(caller.store.at(user), key.id);
}
void write(Caller caller, Handle user, steeple_name key, const steeple_value* value) {
    write_entry(caller.writable(user), key, *value);
}

Handle make_graph(Caller caller, Handle parent, steeple_plan plan) {
    return handle_of(caller.engine().graphs.make(read_plan(plan), caller.container(parent), caller.owner));
}

void finalise_graph(Caller caller, Handle graph, bool keep) { caller.writable<TaskGraph>(graph).finalise(keep); }

std::uint32_t graph_status(Caller caller, Handle handle) {
    const TaskGraph* graph = caller.store.find<TaskGraph>(handle);
    return detail::raw(graph != nullptr ? graph->status() : GraphStatus::gone);
}

void cancel(Caller caller, Handle handle) {
    if (caller.store.find(handle) == nullptr) return;
    Object& part = caller.writable(handle);
    if (auto* graph = part.as<TaskGraph>()) return graph->cancel();
    if (part.as<Node>() == nullptr || part.nearest<TaskGraph>() == nullptr)
        throw Error{fmt::format("'{}' is not part of a task graph, so it cannot be cancelled. Halt it.", part.name)};
    part.as<Node>()->cancel();
}

std::uint32_t tasks_in_progress(Caller caller) {
    return caller.engine().graphs.tasks_in_progress(caller.owner.presence);
}

std::uint32_t tick_child(Caller caller, Handle handle, std::uint32_t index) {
    auto* node = dynamic_cast<UserLeaf*>(&caller.writable<Node>(handle));
    if (node == nullptr)
        throw Error{
            fmt::format("node '{}' is the engine's, and ticks its children itself", caller.store.name_of(handle))};
    return detail::raw(node->tick_child(index));
}

std::uint32_t child_count(Caller caller, Handle node) {
    return static_cast<std::uint32_t>(caller.store.at<Node>(node).children().size());
}

} // namespace

const steeple_plans_table plans_table{.size = sizeof plans_table,
                                      .set_root = exported<set_root>,
                                      .parse = exported<parse>,
                                      .edit = exported<edit>,
                                      .find_node = exported<node_named>,
                                      .last_result = exported<last_result>,
                                      .halt = exported<halt>,
                                      .read = exported<read_blackboard>,
                                      .write = exported<write>,
                                      .make_graph = exported<make_graph>,
                                      .finalise_graph = exported<finalise_graph>,
                                      .graph_status = exported<graph_status>,
                                      .cancel = exported<cancel>,
                                      .tasks_in_progress = exported<tasks_in_progress>,
                                      .tick_child = exported<tick_child>,
                                      .child_count = exported<child_count>};

} // namespace steeple::host
