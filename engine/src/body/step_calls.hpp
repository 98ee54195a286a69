// Turns a body's steps into the calls that a tick makes.
#pragma once

#include "state/hook_call.hpp"

#include <forward_list>

namespace steeple::host {

using Execute = decltype(steeple_step_hooks::execute);

/// One function that does the work of several steps.
struct Fusion {
    std::vector<Id> types;
    Execute execute;
    std::string owner;
};

class StepCalls {
public:
    struct Call : BoundHook<Execute> {
        /// The step, or the first of those that are fused.
        const Object* step;
    };

    /// `fusions` has the longest first.
    void rebuild(std::span<const Object* const> steps, std::span<const Fusion> fusions);
    /// Ends a run that is in progress, and makes later ones do nothing.
    void cut_short();
    [[nodiscard]] std::span<const Call> all() const { return calls_; }

private:
    struct Stretch {
        const Object& first;
        Execute execute;
        std::vector<void*> selves;
    };

    void add(std::span<const Object* const> steps, Execute execute);

    std::vector<Call> calls_;
    std::forward_list<Stretch> stretches_;
};

} // namespace steeple::host
