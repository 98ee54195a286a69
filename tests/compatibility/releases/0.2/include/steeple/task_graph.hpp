// Task graphs: plans that run once, stage by stage. docs/task-graphs.md gives the rules.
#pragma once

#include <steeple/plan.hpp>

namespace steeple {

enum class GraphStatus : std::uint32_t {
    gone = STEEPLE_GRAPH_GONE,
    /// Not finalised yet.
    draft = STEEPLE_GRAPH_DRAFT,
    unfinished = STEEPLE_GRAPH_UNFINISHED,
    done = STEEPLE_GRAPH_DONE,
    failed = STEEPLE_GRAPH_FAILED,
    cancelled = STEEPLE_GRAPH_CANCELLED,
};

/// What becomes of a graph at the end of the tick that completes it.
enum class OnCompletion { keep, destroy };

/// Its nodes can be edited only while it is a draft. Destroying an unfinished graph cancels it first.
class TaskGraph : public PlanHolder {
public:
    static constexpr auto kind = "steeple.task_graph";
    using PlanHolder::PlanHolder;

    /// Unlike the rest, this may be asked of a graph that is gone.
    [[nodiscard]] GraphStatus status() const { return GraphStatus{ask(c_world()->plans->graph_status)}; }
    /// Lets a draft run from the next tick.
    void finalise(OnCompletion then) const { ask(c_world()->plans->finalise_graph, then == OnCompletion::keep); }
    void cancel() const { ask(c_world()->plans->cancel); }
};

class Tasks {
public:
    explicit Tasks(steeple_world* world) : world_{world} {}

    /// Makes a graph that runs from the next tick. Empty if the plan has no task. A graph that belongs to an entity
    /// ends with it, and its tasks can reach it.
    Ref<TaskGraph> assemble(const Plan& plan, OnCompletion then = OnCompletion::destroy, Handle entity = {}) const {
        const auto graph = draft(plan, entity);
        if (graph) graph->finalise(then);
        return graph;
    }
    /// Makes a graph that does not run until it is finalised.
    [[nodiscard]] Ref<TaskGraph> draft(const Plan& plan, Handle entity = {}) const {
        const detail::FlatPlan flat{WorldView{world_}, plan};
        return {world_, detail::call(world_, world_->plans->make_graph, entity, flat)};
    }
    /// The unfinished tasks of all finalised graphs.
    [[nodiscard]] std::uint32_t in_progress() const { return detail::call(world_, world_->plans->tasks_in_progress); }

private:
    steeple_world* world_;
};

inline Tasks WorldView::tasks() const { return Tasks{world_}; }

} // namespace steeple
