#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace steeple::host {

/// What a tick counts for, on the timer and in the window.
inline constexpr std::chrono::milliseconds tick_length{17};

/// The length of a run as its timer shows it: "1:02.05", or "1:00:02.05" from an hour on.
std::string format_time(std::int64_t ticks);

} // namespace steeple::host
