#include "replay/tick_guard.hpp"

#include "body/body.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// Enough for a tick that is known not to end.
constexpr std::chrono::milliseconds second_try_patience{200};

std::string subject(const std::string& owner) { return owner == "steeple" ? owner : fmt::format("mod '{}'", owner); }

/// Null if the tick does not crash, or does so outside the steps.
Handle step_that_crashes(const World& before, const TickInput& input) {
    World trial = before.fork();
    trial.trace_steps([](const StepReport&) {});
    const Bodies& bodies = static_cast<Owner*>(trial.c_world())->store->system<Bodies>();
    const auto guard = guard_for(before.mods(), second_try_patience);
    try {
        if (guard->run([&] { apply(trial, input); })) return {};
    } catch (const Error&) {
        return {};
    }
    const Handle step = bodies.traced_step;
    abandon(std::move(trial));
    return step;
}

} // namespace

CrashFault::CrashFault(const std::string& culprit, std::string what_it_did, TickInput given)
    : Fault{fmt::format("{}: a hook {}", subject(culprit), what_it_did), culprit}, deed{std::move(what_it_did)},
      input{std::move(given)} {}

TickGuard::TickGuard(const World& world) : guard_{guard_for(world.mods(), tick_patience())} {
    if (guard_ != nullptr) spare_ = world.fork();
}

void TickGuard::replace(World& wreck) {
    const Crash crash = guard_->crash();
    TickInput input = last_tick_input(wreck);
    abandon(std::move(wreck));
    wreck = spare_->fork();
    throw CrashFault{crash.library ? spare_->mods()[*crash.library].id() : "steeple", crash.what, std::move(input)};
}

Fault locate(const CrashFault& fault, const World& before, const TickInput& input) {
    const steeple::Object step{before.c_world(), step_that_crashes(before, input)};
    if (!step.alive()) return fault;
    // A step that ends in a call leaves nothing of its own on the stack.
    const std::string owner = fault.owner == "steeple" ? step.owner() : fault.owner;
    const char* who = step.owner() == owner ? "" : "a hook called from ";
    return {fmt::format("{}: {}'{}' {}", subject(owner), who, step.name(), fault.deed), owner};
}

} // namespace steeple::host
