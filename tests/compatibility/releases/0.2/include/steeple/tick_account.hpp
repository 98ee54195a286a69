// Who moved the player during one tick.
#pragma once

#include <steeple/world.hpp>

namespace steeple {

struct StepAccount {
    std::string name;
    /// The id of the mod that defined it, "steeple" or "program".
    std::string owner;
    bool enabled = true;
    /// False if it is switched off or an earlier step stopped the list. `before` and `after` are then equal.
    bool ran = false;
    /// It skipped the rest of the list.
    bool stopped = false;
    Body before{};
    Body after{};
    /// The context's flags that are set once it has run.
    std::vector<std::string> flags = {};
    std::int64_t nanoseconds = 0;

    [[nodiscard]] Vec2 position_change() const { return after.position - before.position; }
    [[nodiscard]] Vec2 velocity_change() const { return after.velocity - before.velocity; }
};

struct TickAccount {
    /// From 1.
    std::int64_t tick = 0;
    Buttons buttons;
    std::vector<std::string> mod_buttons;
    /// The player's body as the tick began, and as its first step found it. They differ if it was respawned, or moved
    /// by something that runs before the steps.
    Body start{};
    Body before_steps{};
    /// The player's steps in running order, including those that did not run.
    std::vector<StepAccount> steps;
    /// The body as its last step left it, and as the tick did. The difference is the work of the controls (the tree
    /// and its acts) and of other logic.
    Body after_steps{};
    Body end{};
    /// The poses before and after the tick, which show what the controls chose.
    Pose pose_before = Pose::idle;
    Pose pose_after = Pose::idle;
};

/// What differs between two bodies, as in "x +3.5, vy -0.257, grounded off". Empty if nothing does.
std::string describe_change(const Body& before, const Body& after);

/// A table for people, with a line for each step.
std::string format_account(const TickAccount& account);

} // namespace steeple
