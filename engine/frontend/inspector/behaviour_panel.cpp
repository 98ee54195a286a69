#include "frontend/inspector/panels.hpp"
#include "frontend/inspector/widgets.hpp"

#include <steeple/act.hpp>
#include <steeple/actor.hpp>
#include <steeple/task_graph.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// These follow the order of their enumerations.
constexpr std::array node_results{"idle", "running", "success", "failure", "skipped"};
constexpr std::array node_inks{ink::dim, ink::lit, ink::good, ink::bad, ink::dim};
constexpr std::array act_statuses{"idle", "prologuing", "entering", "ticking", "exiting"};
constexpr std::array outcomes{"", "success", "failure", "interrupted", "retry"};
constexpr std::array request_states{"rejected",  "pending",   "current",  "suspended",
                                    "completed", "cancelled", "forgotten"};
constexpr std::array graph_statuses{"gone", "draft", "unfinished", "done", "failed", "cancelled"};

template <class T>
std::string name_of(const Ref<T>& object) {
    return object ? object->name() : "";
}

std::string names_of(const std::vector<Ref<AnyAct>>& acts) {
    std::string names;
    for (const auto& act : acts) names += (names.empty() ? "" : ", ") + act->name();
    return names;
}

/// Whether a composite went on to its next child after one with this result.
bool goes_on(const std::string& kind, Status result) {
    if (result == Status::skipped) return true;
    if (kind == "steeple.sequence") return result == Status::success;
    return kind != "steeple.fallback" || result == Status::failure;
}

/// A node that its parent did not reach keeps the result of some earlier tick, so it is greyed.
void node_rows(const Ref<Node>& node, std::size_t depth, bool reached) {
    const std::uint32_t result = detail::raw(node->last_result());
    const bool running = node->last_result() == Status::running;
    row(running);
    cell(std::string(2 * depth, ' ') + node->name(), running ? ink::lit : reached ? ink::plain : ink::dim);
    cell(node->kind_name(), ink::dim);
    cell(node_results.at(result), reached || running ? node_inks.at(result) : ink::dim);
    for (const auto& child : node->children()) {
        node_rows(child, depth + 1, reached);
        reached = reached && goes_on(node->kind_name(), child->last_result());
    }
}

void show_plan(const Ref<PlanHolder>& holder) {
    if (!holder->root() || !begin_table("nodes", {{"Node", 5}, {"Kind", 4}, {"Last result", 2}})) return;
    node_rows(holder->root(), 0, true);
    ImGui::EndTable();
}

void show_theater(const Ref<Theater>& theater) {
    if (!begin_table("acts", {{"Act", 3}, {"Status", 2}, {"Last outcome", 2.3F}, {"Blocked by", 3}, {"Waits for", 2}}))
        return;
    for (const auto& act : theater->acts()) {
        row(act->ongoing());
        cell(act->name(), act->ongoing() ? ink::lit : ink::plain);
        cell(act->enabled() ? act_statuses.at(detail::raw(act->status())) : "disabled",
             act->ongoing() ? ink::lit : ink::dim);
        cell(outcomes.at(detail::raw(act->outcome())), ink::dim);
        cell(names_of(act->blockers()), ink::bad);
        cell(names_of(act->awaited()));
    }
    ImGui::EndTable();
}

void show_actor(const Ref<Actor>& actor) {
    if (actor->idle()) return print("idle", ink::dim);
    if (!begin_table("requests",
                     {{"Priority", 2}, {"Action", 3}, {"State", 2}, {"At", 3}, {"From", 2}, {"Waits for", 2}}))
        return;
    for (const RequestInfo& request : actor->requests()) {
        row(request.state == RequestState::current);
        cell(std::to_string(request.priority));
        cell(request.action, request.state == RequestState::current ? ink::lit : ink::plain);
        for (const std::string& text : {std::string{request_states.at(detail::raw(request.state))},
                                        name_of(request.position), name_of(request.sender), name_of(request.awaited)})
            cell(text);
    }
    ImGui::EndTable();
}

void show_graph(const Ref<TaskGraph>& graph) {
    print(graph_statuses.at(detail::raw(graph->status())), ink::dim);
    show_plan(graph);
}

template <class T, class Show>
void section(const char* heading, const World& world, const Show& show) {
    const std::vector<Ref<T>> all = world.entities().all<T>();
    if (!ImGui::CollapsingHeader(fmt::format("{0} ({1})###{0}", heading, all.size()).c_str(),
                                 ImGuiTreeNodeFlags_DefaultOpen))
        return;
    for (const Ref<T>& object : all) {
        ImGui::PushID(std::to_string(object.handle().id).c_str());
        print(object->entity() ? fmt::format("{} of {}", object->name(), object->entity()->name()) : object->name(),
              ink::cool);
        show(object);
        ImGui::PopID();
    }
}

} // namespace

void behaviour_panel(const World& world) {
    section<BehaviourTreeComp>("Trees", world, show_plan);
    section<Theater>("Theaters", world, show_theater);
    section<Actor>("Actors", world, show_actor);
    section<TaskGraph>("Task graphs", world, show_graph);
}

} // namespace steeple::host
