// What happens to a tick's input once it has been recorded: outside events are delivered, and then the filters run.
#pragma once

#include "features/inbox.hpp"
#include "state/store.hpp"

#include <atomic>

#include <steeple/c/input.h>

namespace steeple::host {

class InputStage final : public System {
public:
    explicit InputStage(Store& store);

    Object& add_filter(Object& listener, std::int32_t priority);
    void use_pointer(Owner& user);
    /// Null unless it is used.
    [[nodiscard]] steeple_pointer* pointer() const;
    /// The event that moves it there.
    static OutsideEvent pointer_event(const steeple_pointer& pointer);

    /// Any thread may call this one.
    bool post(OutsideEvent event);
    /// Gives the next tick these events. A live tick adds those that were posted; a recorded one drops them.
    void supply(const std::vector<OutsideEvent>& events, bool live) {
        if (!events.empty() || !supplied_.empty()) [[unlikely]]
            replace_supplied(events);
        live_ = live;
    }

    /// Costs one test when there is nothing to do.
    void run() {
        const bool live = std::exchange(live_, true);
        if (wanted_.load(std::memory_order_relaxed)) [[unlikely]]
            run_in_full(live);
    }
    /// Those of the last tick.
    [[nodiscard]] const std::vector<OutsideEvent>& delivered() const { return delivered_; }
    [[nodiscard]] const char* event_text() const { return text_; }

    void unlink_all() override { filters_.clear(); }

    /// Called as `event::restart` is about to be delivered.
    std::function<void()> on_restart;

private:
    class Filter;
    class Pointer;
    void move_pointer(const OutsideEvent& event) const;

    void replace_supplied(std::span<const OutsideEvent> events);
    void run_in_full(bool live);

    Store& store_;
    std::atomic<bool> wanted_ = false;
    Inbox inbox_;
    std::vector<OutsideEvent> supplied_;
    bool live_ = true;
    std::vector<OutsideEvent> delivered_;
    const char* text_ = "";
    /// In running order.
    std::vector<Object*> filters_;
    /// A copy, so that filters can add and destroy others.
    std::vector<Object*> running_;
};

} // namespace steeple::host
