#include "entity/events.hpp"

#include "state/builder.hpp"
#include "state/hook_call.hpp"

#include <steeple/component.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr int nesting_limit = 512;
/// A program that emits without ever ticking must not fill memory.
constexpr std::size_t log_limit = 4096;

} // namespace

/// Its arguments are the listener, the event's id (as a handle, to keep all 64 bits) and the tag.
class Subscription final : public Native {
public:
    static constexpr auto kind = "steeple.subscription";
    static constexpr Id family_id = steeple_id_of(kind);

    explicit Subscription(Builder& builder)
        : Native{builder, family_id}, event{object.argument(1).handle().id},
          tag{static_cast<std::uint32_t>(object.argument(2).number())}, events_{store.system<Events>()} {}

    void link() override {
        listener = store.find(object.argument(0).handle());
        if (listener == nullptr) return;
        listener->subscriptions.push_back(&object);
        object.parent->subscribers.push_back(&object);
        if (object.parent == &events_.everything_) events_.ever_wanted_ |= Events::bit_of(event);
        if (event == event::data_changed.id && !listener->hashed()) events_.observers_.push_back(&object);
    }
    void on_destroying() override {
        if (listener == nullptr) return;
        std::erase(listener->subscriptions, &object);
        std::erase(object.parent->subscribers, &object);
        if (event == event::data_changed.id) std::erase(events_.observers_, &object);
    }
    void describe(std::string& /*out*/, int /*depth*/) override {}

    [[nodiscard]] bool hears(Id name) const { return event == 0 || event == name; }

    Object* listener = nullptr;
    const Id event;
    const std::uint32_t tag;

private:
    Events& events_;
};

Events::Events(Store& store) : store_{store}, everything_{store.section(Presence::simulated)} {
    store.define(Subscription::kind, make_native<Subscription>);
    emitted_.reserve(64);
    cues_.reserve(64);
}

Object& Events::listen(Object& listener, Id event, Object* subject, std::uint32_t tag) {
    if (listener.kind.recipe->code.on_event == nullptr || listener.sealed)
        throw Error{fmt::format("'{}' cannot listen: it has no on_event, or is destroyed", listener.name)};
    Owner& creator = listener.presence == listener.creator->presence ? *listener.creator
                                                                     : *store_.section(listener.presence).creator;
    return store_.create(store_.kind(Subscription::kind), subject != nullptr ? *subject : everything_, creator,
                         "subscription of " + listener.name, {listener.handle, Handle{event}, tag});
}

void Events::end_subscriptions(Object& object, bool to_it) {
    while (!object.subscriptions.empty()) store_.destroy(*object.subscriptions.back());
    while (to_it && !object.subscribers.empty()) store_.destroy(*object.subscribers.back());
}

void Events::deliver(Object& subject, const steeple_event& event, Presence sender) {
    // Most calls are for nobody.
    const auto listens = [&](const Object* subscription) {
        return static_cast<const Subscription&>(*subscription->native).hears(event.name.id);
    };
    if (std::ranges::any_of(subject.subscribers, listens)) call_subscribers(subject, event, sender);
}

void Events::deliver(Object& subject, const Name& name, Handle other, double value, double detail) {
    deliver(subject, {name, subject.handle, other, value, detail, nullptr}, subject.presence);
}

void Events::call_subscribers(Object& subject, const steeple_event& event, Presence sender) {
    // The overflow holds until the outermost delivery ends, or listeners that emit twice would take 2^512 calls.
    if (depth_ >= nesting_limit && !std::exchange(overflowed_, true))
        store_.report(fmt::format("event '{}' about '{}' is nested more than {} deep, so the rest were dropped. A "
                                  "listener probably emits what it listens to.",
                                  event.name.text, subject.name, nesting_limit));
    if (overflowed_) return;

    ++depth_;
    const std::size_t first = delivering_.size();
    delivering_.insert(delivering_.end(), subject.subscribers.begin(), subject.subscribers.end());
    for (std::size_t i = first, end = delivering_.size(); i < end; ++i) call(*delivering_[i], event, sender);
    delivering_.resize(first);
    if (--depth_ == 0) overflowed_ = false;
}

void Events::call(Object& subscription, const steeple_event& event, Presence sender) {
    const Subscription& wanted = *subscription.as<Subscription>();
    if (!subscription.alive || !subscription.enabled || !wanted.hears(event.name.id)) return;
    const Object& listener = *wanted.listener;
    if (sender == Presence::observed && listener.hashed()) return;
    if (!listener.enabled && listener.role() == STEEPLE_ROLE_LISTENER) return;
    call_hook(listener, listener.kind.recipe->code.on_event, &event, wanted.tag);
}

steeple_name Events::keep(steeple_name name) {
    if (name.text == nullptr) throw Error{"an event or a cue needs the text of its name"};
    return {name.id, names_.try_emplace(name.id, name.text).first->second.c_str()};
}

void Events::emit(const steeple_event& event, Presence sender) {
    const steeple_name name = keep(event.name);
    if (emitted_.size() < log_limit)
        emitted_.push_back({name, event.subject, event.other, event.value, event.detail, nullptr});
    if (Object* subject = store_.find(event.subject)) {
        if (subject->presence != Presence::simulated) sender = Presence::observed;
        if (!subject->subscribers.empty()) deliver(*subject, event, sender);
    }
    if (!everything_.subscribers.empty()) deliver(everything_, event, sender);
}

void Events::cue(const steeple_cue& cue) {
    if (cues_.size() < log_limit) cues_.push_back({keep(cue.name), cue.subject, cue.position, cue.strength});
}

void Events::notify(Object& subject) {
    if (!subject.subscribers.empty())
        deliver(subject, {event::data_changed, subject.handle, {}, 0, 0, subject.data()}, subject.presence);
}

void Events::notify_observers() {
    delivering_.assign(observers_.begin(), observers_.end());
    for (std::size_t i = 0, end = delivering_.size(); i < end; ++i) {
        const Object& subject = *delivering_[i]->parent;
        if (&subject != &everything_)
            call(*delivering_[i], {event::data_changed, subject.handle, {}, 0, 0, subject.data()}, subject.presence);
    }
    delivering_.clear();
}

} // namespace steeple::host
