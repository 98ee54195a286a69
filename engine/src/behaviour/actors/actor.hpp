// Actors: a map from priority to a run of a plan, of which only the top one steps.
#pragma once

#include "behaviour/plans/plans.hpp"
#include "behaviour/turn_order.hpp"
#include "entity/events.hpp"

#include <steeple/actor.hpp>

namespace steeple::host {

class Actor;
class Request;

class Actors final : public System {
public:
    explicit Actors(Store& store);

    Actor& create(Object& parent, const std::string& name, const std::vector<Action>& actions, Owner& creator);
    /// Gives each actor that has a request its turn.
    void update() {
        if (!busy_.empty()) give_turns();
    }
    [[nodiscard]] RequestState state_of(const steeple_ticket& ticket) const;
    void unlink_all() override { busy_.clear(); }

private:
    friend class Actor;
    friend class Request;
    class Cancellations;

    void give_turns();

    /// The low bits of a ticket's serial give its Presence.
    [[nodiscard]] Cancellations& cancellations(std::uint64_t serial) const;
    void note_cancelled(std::uint64_t serial);

    Store& store_;
    TurnOrder<Actor> busy_;
    std::array<Handle, 3> cancellations_{};
};

/// Its name is the action's; its arguments are the ticket's serial, the priority and the sender. Its children are its
/// own copy of the action's plan and handlers, and its blackboard.
class Request final : public Native {
public:
    static constexpr auto kind = "steeple.accepted_request";
    static constexpr Id family_id = steeple_id_of(kind);

    explicit Request(Builder& builder);

    [[nodiscard]] Actor& actor() const;
    [[nodiscard]] RequestState state() const;
    [[nodiscard]] steeple_request_info info() const;
    /// Success if it has no such handler.
    Status run_handler(std::string_view name);

    void link() override;
    void check_destroy() const override;

    const std::uint64_t serial;
    const std::int32_t priority;
    /// Its first step has run.
    bool& begun;
    bool& has_been_current;
    /// It has been told that it is suspended, and not yet that it resumes.
    bool& suspended;
    /// Set while its last hooks run.
    std::optional<RequestState> ended;
};

class Actor final : public Native {
public:
    static constexpr auto kind = "steeple.actor";
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "an actor";
    static constexpr auto action_kind = "steeple.action";

    struct Transition : steeple_transition {
        void list_fields(FieldList& list) const;
    };

    explicit Actor(Builder& builder);

    void define(const Action& action, Owner& creator);
    steeple_ticket request(std::int32_t priority, steeple_name action, Handle sender);
    void rollback(std::int32_t priority);
    void command(std::uint32_t command);

    /// Highest priority first.
    [[nodiscard]] const std::vector<Request*>& requests() const { return requests_; }
    [[nodiscard]] Request* top() const { return requests_.empty() ? nullptr : requests_.front(); }
    [[nodiscard]] std::int32_t priority() const { return requests_.empty() ? no_priority : top()->priority; }
    [[nodiscard]] const List<Transition>& history() const { return history_; }

    void link() override { requests_.clear(); }
    void on_destroying() override { command(STEEPLE_ACTOR_HALT); }
    void describe(std::string& out, int depth) override;

private:
    friend class Actors;
    friend class Request;
    static constexpr std::uint32_t step_budget = 500;

    [[nodiscard]] Object* find_action(Id name) const;
    [[nodiscard]] Rejection rejection(std::int32_t priority, Id action) const;
    void take_turn();
    void end(Request& request, RequestState how);
    /// Tells everyone concerned if the top request has changed. During a step, that waits for the step's end.
    void settle();
    void hand_over();
    void record(std::int32_t priority, std::string_view action, RequestState state, Rejection rejection = {});

    Actors& system_;
    Events& events_;
    bool& halted_;
    bool& refusing_;
    /// The request that `settle` last announced, and its priority.
    Handle& announced_;
    std::int32_t& announced_priority_;
    List<Transition> history_;

    std::vector<Request*> requests_;
    /// The request that is taking a step, and its run.
    Request* stepping_ = nullptr;
    PlanRun* run_ = nullptr;
    /// While above 0, `settle` waits.
    int unsettled_ = 0;
};

} // namespace steeple::host
