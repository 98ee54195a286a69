#include "session/tick_guard.hpp"

#include <fmt/format.h>

namespace steeple::host {

TickGuard::TickGuard(const World& world) : guard_{guard_for(world.mods(), tick_patience())} {
    if (guard_ != nullptr) spare_ = world.fork();
}

void TickGuard::replace(World& wreck) {
    const Crash crash = guard_->crash();
    TickInput input = last_tick_input(wreck);
    abandon(std::move(wreck));
    wreck = spare_->fork();
    const std::string id = spare_->mods()[crash.library].id();
    throw CrashFault{fmt::format("mod '{}': {} {}", id, crash.hook, crash.what), id, std::move(input)};
}

} // namespace steeple::host
