#include "base/run_time.hpp"

#include <fmt/format.h>

namespace steeple::host {

std::string format_time(std::int64_t ticks) {
    const std::int64_t hundredths = ticks * tick_length.count() / 10;
    const std::int64_t minutes = hundredths / 6000;
    const std::string seconds = fmt::format("{:02}.{:02}", hundredths / 100 % 60, hundredths % 100);
    return minutes < 60 ? fmt::format("{}:{}", minutes, seconds)
                        : fmt::format("{}:{:02}:{}", minutes / 60, minutes % 60, seconds);
}

} // namespace steeple::host
