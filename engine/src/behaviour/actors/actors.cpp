// The actors of a world, and the tickets of their requests.
#include "behaviour/actors/actor.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// Holds the plans that each request of one action copies.
class ActionTemplate final : public Native {
public:
    explicit ActionTemplate(Builder& builder) : Native{builder, 0} {}
};

} // namespace

/// A request that is gone was completed unless it is listed here, so completions take no memory.
class Actors::Cancellations final : public Native {
public:
    static constexpr auto kind = "steeple.cancellations";
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "a list of cancellations";

    explicit Cancellations(Builder& builder)
        : Native{builder, family_id}, forgotten{builder.state<std::uint64_t>("forgotten", 0, incidental)} {
        builder.list(serials, "serials", incidental);
    }
    void check_destroy() const override { throw Error{"'" + object.name + "' is part of the world itself"}; }

    /// The highest serial that has been dropped from the list.
    std::uint64_t& forgotten;
    List<std::uint64_t> serials;
};

Actors::Actors(Store& store) : store_{store} {
    store.define(Actor::kind, make_native<Actor>);
    store.define(Actor::action_kind, make_native<ActionTemplate>);
    store.define(Request::kind, make_native<Request>);
    store.define(Cancellations::kind, make_native<Cancellations>);
    for (std::size_t i = 0; i < cancellations_.size(); ++i)
        cancellations_[i] = store.create<Cancellations>(store.section(static_cast<Presence>(i))).object.handle;
}

Actor& Actors::create(Object& parent, const std::string& name, const std::vector<Action>& actions, Owner& creator) {
    const std::uint64_t serial = store_.next_serial(std::max(parent.presence, creator.presence));
    Actor& actor = *store_.create(store_.kind(Actor::kind), parent, creator, name, {serial}).as<Actor>();
    try {
        for (const Action& action : actions) actor.define(action, creator);
    } catch (const Error&) {
        store_.destroy(actor.object);
        throw;
    }
    for (const auto& [action, priority] : {std::pair{Name{"init"}, INT32_MAX}, {Name{"main"}, 0}})
        if (actor.find_action(action.id) != nullptr) actor.request(priority, action, {});
    return actor;
}

void Actors::give_turns() {
    busy_.for_each(store_, [](Actor& actor) {
        if (actor.object.active()) actor.take_turn();
    });
}

Actors::Cancellations& Actors::cancellations(std::uint64_t serial) const {
    return store_.at<Cancellations>(cancellations_[serial % cancellations_.size()]);
}

void Actors::note_cancelled(std::uint64_t serial) {
    constexpr std::size_t limit = 4096;
    Cancellations& list = cancellations(serial);
    if (list.serials.size() >= limit) list.forgotten = std::max(list.forgotten, list.serials.pop_front());
    list.serials.push_back(serial);
}

RequestState Actors::state_of(const steeple_ticket& ticket) const {
    if (ticket.request.id == 0) return RequestState::rejected;
    if (const Request* request = store_.find<Request>(ticket.request)) return request->state();
    const Cancellations& list = cancellations(ticket.serial);
    if (list.serials.contains(ticket.serial)) return RequestState::cancelled;
    return ticket.serial <= list.forgotten ? RequestState::forgotten : RequestState::completed;
}

Request::Request(Builder& builder)
    : Native{builder, family_id}, serial{static_cast<std::uint64_t>(object.argument(0).number())},
      priority{static_cast<std::int32_t>(object.argument(1).number())}, begun{builder.state<bool>("begun")},
      has_been_current{builder.state<bool>("has_been_current")}, suspended{builder.state<bool>("suspended")} {}

Actor& Request::actor() const { return *object.parent->as<Actor>(); }

void Request::link() {
    if (object.parent->as<Actor>() == nullptr) return;
    auto& all = actor().requests_;
    all.insert(std::find_if(all.begin(), all.end(), [&](const Request* other) { return other->priority < priority; }),
               this);
    actor().system_.busy_.insert(actor());
}

void Request::check_destroy() const {
    throw Error{
        fmt::format("request '{}' cannot be destroyed by itself. Roll its actor back, or halt it.", object.name)};
}

RequestState Request::state() const {
    if (ended) return *ended;
    if (actor().top() == this) return RequestState::current;
    return begun ? RequestState::suspended : RequestState::pending;
}

steeple_request_info Request::info() const {
    Node* root = Node::root_in(object);
    const Node* position = root != nullptr ? &root->position() : nullptr;
    return {object.handle,
            object.parent->handle,
            object.argument(2).handle(),
            position != nullptr ? position->object.handle : Handle{},
            position != nullptr && position->running() ? position->awaited() : Handle{},
            priority,
            detail::raw(state()),
            object.name.c_str()};
}

Status Request::run_handler(std::string_view name) {
    for (const Object* child : object.children)
        if (OneShot* handler = child->as<OneShot>(); handler != nullptr && child->name == name) return handler->run();
    return Status::success;
}

} // namespace steeple::host
