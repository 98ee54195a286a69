// Task graphs: plans that run once, with a tick between stages.
#pragma once

#include "behaviour/plans/plans.hpp"
#include "behaviour/turn_order.hpp"

#include <steeple/task_graph.hpp>

namespace steeple::host {

class TaskGraph;

class TaskGraphs final : public System {
public:
    explicit TaskGraphs(Store& store);

    /// Null if the plan has no task.
    TaskGraph* make(Plan plan, Object& parent, Owner& creator);
    void update() {
        if (!graphs_.empty()) give_turns();
    }
    [[nodiscard]] std::uint32_t tasks_in_progress(Presence seen_by);
    void unlink_all() override { graphs_.clear(); }

private:
    friend class TaskGraph;
    void give_turns();

    Store& store_;
    TurnOrder<TaskGraph> graphs_;
};

class TaskGraph final : public Native {
public:
    static constexpr auto kind = "steeple.task_graph";
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "a task graph";

    explicit TaskGraph(Builder& builder);

    [[nodiscard]] GraphStatus status() const { return status_; }
    void finalise(bool keep);
    void cancel();

    void link() override { system_.graphs_.insert(*this); }
    void on_destroying() override;
    void describe(std::string& out, int depth) override;

private:
    friend class TaskGraphs;
    void update();
    [[nodiscard]] bool is_over() const { return status_ != GraphStatus::draft && status_ != GraphStatus::unfinished; }

    TaskGraphs& system_;
    GraphStatus& status_;
    bool& keep_;
    /// The frame in which it was finalised.
    std::int64_t& finalised_at_;
};

} // namespace steeple::host
