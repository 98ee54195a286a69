// Turns real time into ticks, whatever the frame rate.
#pragma once

#include <steeple/session.hpp>

#include <algorithm>

#include "base/run_time.hpp"

namespace steeple::host {

class Pacer {
public:
    /// After a stall, such as a suspended laptop, the game drops the time beyond this instead of racing through it.
    static constexpr int catch_up_limit = 15;

    /// Gives the number of ticks that are due now that more time has passed, and keeps the remainder.
    int advance(std::chrono::nanoseconds elapsed) {
        owed_ += elapsed * speed_ / 100;
        const std::int64_t due = owed_ / tick_length;
        owed_ %= tick_length;
        return static_cast<int>(std::min<std::int64_t>(due, catch_up_limit));
    }
    [[nodiscard]] std::chrono::nanoseconds until_next_tick() const { return (tick_length - owed_) * 100 / speed_; }
    /// In percent. A slower game has fewer frames, and still one tick to each, so that it moves evenly.
    void set_speed(int speed) { speed_ = speed; }

private:
    std::chrono::nanoseconds owed_{0};
    int speed_ = 100;
};

} // namespace steeple::host
