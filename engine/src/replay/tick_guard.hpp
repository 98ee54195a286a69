#pragma once

#include "world/mod_guard.hpp"
#include "world/outside.hpp"

#include <steeple/input_file.hpp>

namespace steeple::host {

/// A tick crashed or never ended. The owner is "steeple" if no mod's code was on the stack.
class CrashFault : public Fault {
public:
    CrashFault(const std::string& culprit, std::string what_it_did, TickInput given);

    std::string deed;
    /// What `last_tick_input` would have said.
    TickInput input;
};

/// Runs the ticks of a world and of its forks, and turns crashes into faults. With no mod from a library it only runs
/// them.
class TickGuard {
public:
    explicit TickGuard(const World& world);

    /// After a CrashFault `world` is another world with the same kinds, in some earlier state, with no local objects.
    /// A live tick has no spawn, and takes the outside events that were posted.
    void run(World& world, const TickInput& input, bool live = false) {
        const auto tick = [&] { live ? tick_with(world, input, true) : apply(world, input); };
        if (guard_ == nullptr)
            tick();
        else if (!guard_->run(tick)) [[unlikely]]
            replace(world);
    }

private:
    [[noreturn]] void replace(World& wreck);

    std::unique_ptr<CrashGuard> guard_;
    /// It never ticks. Unlike a new world, its forks know the kinds that were defined during play.
    std::optional<World> spare_;
};

/// Runs the tick that follows `before` again on a fork, and names the step in which it crashes, if it does.
Fault locate(const CrashFault& fault, const World& before, const TickInput& input);

} // namespace steeple::host
