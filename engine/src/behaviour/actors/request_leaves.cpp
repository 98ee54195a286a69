// The leaves that connect plans to actors.
#include "base/suggest.hpp"
#include "behaviour/actors/actor.hpp"
#include "behaviour/plans/blackboard.hpp"
#include "behaviour/plans/leaves.hpp"
#include "entity/entities.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr Name state_key{"request.state"};
constexpr Name rejection_key{"request.rejection"};

/// The actor whose action a node is in, or else the first on its entity.
Actor& own_actor(const Object& node) {
    if (Actor* actor = node.nearest<Actor>()) return *actor;
    if (const Entity* entity = node.nearest<Entity>())
        for (const Object* child : entity->object.children)
            if (Actor* actor = child->as<Actor>()) return *actor;
    throw Error{"its plan is not an action, and its entity has no actor"};
}

/// Its arguments begin with an actor (a handle, a name, or null for its own) and a priority.
class ActorLeaf : public StockLeaf {
public:
    explicit ActorLeaf(Builder& builder) : StockLeaf{builder}, target_{builder.state<Handle>("target")} {
        require_target();
    }
    [[nodiscard]] Handle awaited() const override { return target_; }

protected:
    /// Null if the handle's actor is gone.
    Actor* find_target() {
        const Value& wanted = object.arguments().front();
        Actor* found = nullptr;
        if (wanted.type() == STEEPLE_VALUE_TEXT)
            found = &search(wanted.text());
        else
            found = wanted.handle().id == 0 ? &own_actor(object) : store.find<Actor>(wanted.handle());
        if (found != nullptr && object.presence == Presence::observed && found->object.presence == Presence::simulated)
            throw Error{fmt::format("an observer's plan may not use actor '{}'", found->object.name)};
        target_ = found != nullptr ? found->object.handle : Handle{};
        return found;
    }
    /// True, with the actor halted, if the leaf would wait for the actor that runs it.
    bool would_wait_for_itself(Actor* actor) {
        if (actor == nullptr || actor != object.nearest<Actor>()) return false;
        store.report(
            fmt::format("actor '{}' waits for itself at '{}' in action '{}', so it was halted. Use a plain request.",
                        actor->object.name, object.name, object.nearest<Request>()->object.name));
        actor->command(STEEPLE_ACTOR_HALT);
        return true;
    }

    Handle& target_;
    const std::int32_t priority_ = whole_argument(1, INT32_MIN);

private:
    [[nodiscard]] Actor& search(const std::string& name) const {
        if (Actor* known = store.find<Actor>(last_found_); known != nullptr && found_at_ == store.version)
            return *known;
        Actor* found = nullptr;
        std::vector<std::string> others;
        walk(store.root(), [&](const Object& other) {
            Actor* actor = other.presence <= object.presence && found == nullptr ? other.as<Actor>() : nullptr;
            if (actor != nullptr && other.name == name) found = actor;
            if (actor != nullptr) others.push_back(other.name);
            return found == nullptr && (other.parent == nullptr || other.as<Entity>() != nullptr);
        });
        if (found == nullptr) throw Error{fmt::format("there is no actor '{}'.{}", name, did_you_mean(name, others))};
        last_found_ = found->object.handle;
        found_at_ = store.version;
        return *found;
    }

    mutable Handle last_found_{};
    mutable std::uint64_t found_at_ = 0;
};

enum class Until { sent, started, ended };

template <Until until>
class SendRequest final : public ActorLeaf {
public:
    explicit SendRequest(Builder& builder) : ActorLeaf{builder}, ticket_{builder.state<Ticket>("ticket").plain} {}

private:
    Status work() override {
        if (!std::exchange(progress.started, true)) {
            Actor* actor = find_target();
            if (until != Until::sent && would_wait_for_itself(actor)) return Status::failure;
            ticket_ = actor != nullptr ? actor->request(priority_, Name{action_}, sender())
                                       : steeple_ticket{{}, 0, STEEPLE_REJECTED_HALTED};
            if (!running()) return Status::running; // a listener has ended this plan
        }
        const Request* request = store.find<Request>(ticket_.request);
        if (request != nullptr && (until == Until::ended || (until == Until::started && !request->has_been_current)))
            return Status::running;
        write_entry(object, state_key, Value{detail::raw(actors_.state_of(ticket_))}.to_c());
        write_entry(object, rejection_key, Value{ticket_.rejection}.to_c());
        return Status::success;
    }
    [[nodiscard]] Handle sender() const {
        if (const Actor* actor = object.nearest<Actor>()) return actor->object.handle;
        const Entity* entity = object.nearest<Entity>();
        return entity != nullptr ? entity->object.handle : Handle{};
    }

    steeple_ticket& ticket_;
    const std::string action_ = text_argument(2);
    Actors& actors_ = store.system<Actors>();
};

class WasGranted final : public StockLeaf {
public:
    using StockLeaf::StockLeaf;

private:
    Status work() override {
        const double state = read_entry(object, state_key.id).number;
        return state == double{STEEPLE_TICKET_REJECTED} || state == double{STEEPLE_TICKET_CANCELLED} ? Status::failure
                                                                                                     : Status::success;
    }
};

class Join final : public ActorLeaf {
public:
    using ActorLeaf::ActorLeaf;

private:
    Status work() override {
        if (!std::exchange(progress.started, true) && would_wait_for_itself(find_target())) return Status::failure;
        const Actor* actor = store.find<Actor>(target_);
        return actor == nullptr || actor->priority() <= priority_ ? Status::success : Status::running;
    }
};

class Rollback final : public StockLeaf {
public:
    using StockLeaf::StockLeaf;

private:
    Status work() override {
        own_actor(object).rollback(priority_);
        return Status::success;
    }

    const std::int32_t priority_ = whole_argument(0, INT32_MIN);
};

} // namespace

void define_request_leaves(Store& store) {
    define_node<SendRequest<Until::sent>>(store, "request");
    define_node<SendRequest<Until::started>>(store, "await_start");
    define_node<SendRequest<Until::ended>>(store, "await_completion");
    define_node<WasGranted>(store, "was_granted");
    define_node<Join>(store, "join");
    define_node<Rollback>(store, "rollback");
}

} // namespace steeple::host
