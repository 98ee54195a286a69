// Actors, which run the most urgent of their requests. docs/requests.md gives the rules.
#pragma once

#include <steeple/plan.hpp>

#include <optional>

namespace steeple {

namespace event {
/// About an actor; `value` is the new priority and `detail` the old.
inline constexpr Name priority_changed{"priority_changed"};
} // namespace event

/// The priority of an idle actor. No request may use it.
inline constexpr std::int32_t no_priority = STEEPLE_NO_PRIORITY;

/// Why a request was rejected, in the order of the checks.
enum class Rejection : std::uint32_t {
    none = STEEPLE_ACCEPTED,
    reserved_priority = STEEPLE_REJECTED_PRIORITY,
    halted = STEEPLE_REJECTED_HALTED,
    refusing = STEEPLE_REJECTED_REFUSING,
    occupied = STEEPLE_REJECTED_OCCUPIED,
    unknown_action = STEEPLE_REJECTED_UNKNOWN,
};

enum class RequestState : std::uint32_t {
    rejected = STEEPLE_TICKET_REJECTED,
    pending = STEEPLE_TICKET_PENDING,
    current = STEEPLE_TICKET_CURRENT,
    suspended = STEEPLE_TICKET_SUSPENDED,
    completed = STEEPLE_TICKET_COMPLETED,
    cancelled = STEEPLE_TICKET_CANCELLED,
    /// It ended, but more than 4096 cancellations ago.
    forgotten = STEEPLE_TICKET_FORGOTTEN,
};

/// The answer to a request. It is plain data, and may be kept in a `State`.
struct Ticket {
    steeple_ticket plain{};

    [[nodiscard]] bool accepted() const { return plain.request.id != 0; }
    [[nodiscard]] Rejection rejection() const { return Rejection{plain.rejection}; }
    [[nodiscard]] RequestState state(const WorldView& world) const {
        return RequestState{detail::call(world.c_world(), world.c_world()->actors->ticket_state, &plain)};
    }
    void list_fields(FieldList& list) const {
        list.add("request", plain.request);
        list.add("serial", plain.serial, incidental);
        list.add("rejection", plain.rejection);
    }
};

/// Something that an actor can be asked to do. Each request gets its own copy of the plans, and its own blackboard.
struct Action {
    std::string name = {};
    Plan plan = {};
    /// Each of these gets one tick. If `on_resume` fails, the action ends there.
    Plan on_suspend = {};
    Plan on_resume = {};
    Plan on_cancel = {};
};

class Actor;

struct RequestInfo {
    std::int32_t priority;
    std::string action;
    RequestState state;
    Ref<Actor> actor;
    Ref<Object> sender;
    /// The first running leaf, or the one that runs next.
    Ref<Node> position;
    /// The actor or act that it is waiting for.
    Ref<Object> awaited;

    RequestInfo(steeple_world* world, const steeple_request_info& plain)
        : priority{plain.priority}, action{plain.action}, state{plain.state}, actor{world, plain.actor},
          sender{world, plain.sender}, position{world, plain.position}, awaited{world, plain.awaited} {}
};

struct Transition {
    std::int64_t tick;
    std::int32_t priority;
    std::string action;
    RequestState state;
    Rejection rejection;
};

namespace detail {

/// An action as the C interface takes it. Borrows from the action.
class FlatAction {
public:
    FlatAction(const WorldView& world, const Action& action)
        : plans_{{{world, action.plan},
                  {world, action.on_suspend},
                  {world, action.on_resume},
                  {world, action.on_cancel}}},
          plain_{sizeof plain_, action.name.c_str(), plans_[0], plans_[1], plans_[2], plans_[3]} {}
    [[nodiscard]] const steeple_action* get() const { return &plain_; }

private:
    std::array<FlatPlan, 4> plans_;
    steeple_action plain_;
};

} // namespace detail

/// Holds at most one request per priority, and gives the highest a turn each tick.
/// Destroying it cancels its requests.
class Actor : public Object {
public:
    static constexpr auto kind = "steeple.actor";
    using Object::Object;

    /// Adds an action, or replaces the one of that name for later requests.
    void define(const Action& action) const {
        ask(c_world()->actors->define_action, detail::FlatAction{world(), action}.get());
    }
    /// Never waits, and never queues a request that it rejects.
    Ticket request(std::int32_t priority, Name action, Handle sender = {}) const {
        return {ask(c_world()->actors->request, priority, action, sender)};
    }
    /// Ends the current action, as completed, and cancels every other request above `priority`.
    void rollback(std::int32_t priority) const { ask(c_world()->actors->rollback, priority); }
    /// Cancels everything, and rejects requests until `restart`.
    void halt() const { command(STEEPLE_ACTOR_HALT); }
    /// Leaves it idle and accepting.
    void restart() const { command(STEEPLE_ACTOR_RESTART); }
    /// Rejects new requests until `comply`, `restart`, or it next falls idle.
    void refuse() const { command(STEEPLE_ACTOR_REFUSE); }
    void comply() const { command(STEEPLE_ACTOR_COMPLY); }

    /// That of the current request, or `no_priority`.
    [[nodiscard]] std::int32_t priority() const { return ask(c_world()->actors->priority); }
    [[nodiscard]] bool idle() const { return priority() == no_priority; }
    /// Highest priority first.
    [[nodiscard]] std::vector<RequestInfo> requests() const {
        std::vector<RequestInfo> all;
        steeple_request_info next{};
        while (ask(c_world()->actors->request_at, static_cast<std::uint32_t>(all.size()), &next))
            all.emplace_back(c_world(), next);
        return all;
    }
    /// The last 32 transitions and rejections, oldest first.
    [[nodiscard]] std::vector<Transition> history() const {
        std::vector<Transition> all;
        steeple_transition next{};
        while (ask(c_world()->actors->history_at, static_cast<std::uint32_t>(all.size()), &next))
            all.push_back({next.tick, next.priority, next.action, RequestState{next.state}, Rejection{next.rejection}});
        return all;
    }

private:
    void command(std::uint32_t command) const { ask(c_world()->actors->command, command); }
};

/// Makes an actor, on an entity if one is given. It requests "init" at the highest priority and "main" at 0, where
/// they are among its actions.
inline Ref<Actor> make_actor(const WorldView& world, const std::string& name, const std::vector<Action>& actions,
                             Handle entity = {}) {
    std::deque<detail::FlatAction> flat;
    std::vector<const steeple_action*> plain;
    plain.reserve(actions.size());
    for (const Action& action : actions) plain.push_back(flat.emplace_back(world, action).get());
    const auto count = static_cast<std::uint32_t>(plain.size());
    return {world,
            detail::call(world.c_world(), world.c_world()->actors->create, entity, name.c_str(), plain.data(), count)};
}

/// The request that a node runs in, if any: its actor, priority and sender.
inline std::optional<RequestInfo> request_of(const Node& node) {
    steeple_request_info plain{};
    if (!detail::call(node.c_world(), node.c_world()->actors->request_of, node.handle(), &plain)) return {};
    return RequestInfo{node.c_world(), plain};
}

} // namespace steeple
