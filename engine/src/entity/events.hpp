// Delivers events to the objects that listen, and keeps the tick's events and cues for the program.
#pragma once

#include "state/store.hpp"

#include <unordered_map>

namespace steeple::host {

class Events final : public System {
public:
    explicit Events(Store& store);

    /// The subscription is a child of the subject, which keeps the order of subscribing.
    Object& listen(Object& listener, Id event, Object* subject, std::uint32_t tag);
    /// Ends the subscriptions that an object listens through and, if `to_it`, those to it.
    void end_subscriptions(Object& object, bool to_it);

    /// Tells the subject's own listeners. Costs one test when there are none.
    [[gnu::always_inline]] void fire(Object& subject, const Name& name, Handle other = {}, double value = 0,
                                     double detail = 0) {
        if (!subject.subscribers.empty()) [[unlikely]]
            deliver(subject, name, other, value, detail);
    }
    /// The same for the world's listeners, with no subject.
    void announce(const Name& name) {
        if ((ever_wanted_ & bit_of(name.id)) != 0) [[unlikely]]
            deliver(everything_, {name, {}, {}, 0, 0, nullptr}, Presence::simulated);
    }
    /// Tells the subject's listeners and the world's, but none more present than `sender`.
    void emit(const steeple_event& event, Presence sender);
    void cue(const steeple_cue& cue);
    void notify(Object& subject);
    /// Notifies each observer that cannot change the simulation: what follows a restore.
    void notify_observers();

    void clear_log() {
        emitted_.clear();
        cues_.clear();
    }
    [[nodiscard]] std::span<const steeple_event> emitted() const { return emitted_; }
    [[nodiscard]] std::span<const steeple_cue> cues() const { return cues_; }

    void unlink_all() override { observers_.clear(); }

private:
    friend class Subscription;

    static constexpr std::uint64_t bit_of(Id event) { return event == 0 ? UINT64_MAX : std::uint64_t{1} << event % 64; }

    void deliver(Object& subject, const steeple_event& event, Presence sender);
    [[gnu::cold]] void deliver(Object& subject, const Name& name, Handle other, double value, double detail);
    [[gnu::noinline]] void call_subscribers(Object& subject, const steeple_event& event, Presence sender);
    void call(Object& subscription, const steeple_event& event, Presence sender);
    steeple_name keep(steeple_name name);

    Store& store_;
    /// Stands for "any subject".
    Object& everything_;
    /// The bits of the events that its subscribers have listened to, so that a mod that awaits one slows no tick.
    std::uint64_t ever_wanted_ = 0;
    std::vector<Object*> observers_;
    /// The subscriptions of each delivery in progress, copied so that listeners can add and end others.
    std::vector<Object*> delivering_;
    int depth_ = 0;
    bool overflowed_ = false;
    std::vector<steeple_event> emitted_;
    std::vector<steeple_cue> cues_;
    std::unordered_map<Id, std::string> names_;
};

} // namespace steeple::host
