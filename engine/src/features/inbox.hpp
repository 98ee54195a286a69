#pragma once

#include "features/input_names.hpp"

#include <mutex>
#include <utility>
#include <vector>

namespace steeple::host {

/// Outside events that wait for a tick. Any thread may use it.
class Inbox {
public:
    /// Throws for a malformed event, and gives false when full.
    bool post(OutsideEvent event) {
        check_outside_event(event);
        const std::scoped_lock lock{mutex_};
        if (waiting_.size() == outside_event_limit) return false;
        waiting_.push_back(std::move(event));
        return true;
    }
    /// Moves the oldest to the end of `events`, as many as one tick has room for.
    void move_to(std::vector<OutsideEvent>& events) {
        const std::scoped_lock lock{mutex_};
        auto next = waiting_.begin();
        while (next != waiting_.end() && events.size() < outside_event_limit) events.push_back(std::move(*next++));
        waiting_.erase(waiting_.begin(), next);
    }
    void clear() {
        const std::scoped_lock lock{mutex_};
        waiting_.clear();
    }

private:
    std::mutex mutex_;
    std::vector<OutsideEvent> waiting_;
};

} // namespace steeple::host
