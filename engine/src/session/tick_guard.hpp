#pragma once

#include "world/mod_guard.hpp"
#include "world/outside.hpp"

#include <steeple/input_file.hpp>

namespace steeple::host {

/// A mod crashed in a tick, or never ended it.
class CrashFault : public Fault {
public:
    CrashFault(const std::string& message, const std::string& culprit, TickInput given)
        : Fault{message, culprit}, input{std::move(given)} {}

    /// What `last_tick_input` would have said.
    TickInput input;
};

/// Runs the ticks of a world and of its forks, and turns crashes into faults. With no mod from a library it only runs
/// them.
class TickGuard {
public:
    explicit TickGuard(const World& world);

    /// After a CrashFault `world` is another world with the same kinds, in some earlier state, with no local objects.
    void run(World& world, const TickInput& input) {
        run_with(world, [&] { apply(world, input); });
    }
    /// The same for any way of running one tick.
    template <class Tick>
    void run_with(World& world, const Tick& tick) {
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

} // namespace steeple::host
