// The one way in which the engine calls an object's hook.
#pragma once

#include "crash/cleanup.hpp"
#include "crash/float_mode.hpp"
#include "state/store.hpp"

#include <cstring>

#ifdef __SSE2__
#include <xmmintrin.h>
#else
#include <cmath>
#endif

namespace steeple::host {

/// A body's position and velocity.
using Motion = std::array<float, 4>;

/// 0 if all four are finite. It follows every step, so it is worth a version of four instructions.
inline std::uint32_t non_finite(const Motion& numbers) {
#ifdef __SSE2__
    const __m128 four = _mm_loadu_ps(numbers.data());
    const __m128 zero_or_nan = _mm_sub_ps(four, four);
    return static_cast<std::uint32_t>(_mm_movemask_ps(_mm_cmpunord_ps(zero_or_nan, zero_or_nan)));
#else
    return std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); }) ? 0 : 1;
#endif
}

/// Surrounds a hook that is not the engine's own: says whose code is running, and puts right what it leaves wrong.
class ForeignCall {
public:
    explicit ForeignCall(const Object& object)
        : object_{object}, hook_{object.kind.owner->code, object.name}, outer_{std::exchange(running_hook, &hook_)},
          before_{motion()} {}
    ForeignCall(const ForeignCall&) = delete;
    [[gnu::always_inline]] ~ForeignCall() {
        running_hook = outer_;
        if (non_finite(motion()) != 0) [[unlikely]]
            undo_motion();
    }

    /// Contains a crash, if nothing further out will.
    void run_between_ticks(const std::function<void()>& call) const;

private:
    [[nodiscard]] Motion motion() const {
        Motion now;
        std::memcpy(now.data(), object_.store.players_motion, sizeof now);
        return now;
    }
    void undo_motion() const;

    const Object& object_;
    const RunningHook hook_;
    const RunningHook* const outer_;
    const Motion before_;
    const KeptFloatMode float_mode_;
};

/// Whatever goes wrong in `call` is a fault of the object's: an exception, a NaN in the player or, between ticks, a
/// crash. A tick's crash is for the guard round the whole tick.
template <class Call>
[[gnu::always_inline]] inline void run_foreign(const Object& object, const Call& call) {
    const ForeignCall scope{object};
    try {
        if (object.store.ticking) [[likely]]
            call();
        else
            scope.run_between_ticks(std::cref(call));
    } catch (...) {
        object.store.fail(object, describe_exception());
    }
}

/// A hook that fails gives zero, and so does one that a look-ahead leaves out.
template <class Result, class... Parameters>
[[gnu::noinline]] Result call_foreign_hook(const Object& object, Result (*hook)(void*, Parameters...),
                                           std::type_identity_t<Parameters>... arguments) {
    if (object.store.is_copy && !object.hashed()) [[unlikely]]
        return Result();
    if constexpr (std::is_void_v<Result>) {
        run_foreign(object, [&] { hook(object.self, arguments...); });
    } else {
        Result result{};
        run_foreign(object, [&] { result = hook(object.self, arguments...); });
        return result;
    }
}

template <class Result, class... Parameters>
Result call_hook(const Object& object, Result (*hook)(void*, Parameters...),
                 std::type_identity_t<Parameters>... arguments) {
    return object.foreign ? call_foreign_hook(object, hook, arguments...) : hook(object.self, arguments...);
}

/// A hook with what to give it first, for the lists that a tick runs through. They pay nothing for the engine's own.
template <class Function>
struct BoundHook {
    auto operator()(auto... arguments) const { return function(self, arguments...); }

    Function function = nullptr;
    void* self = nullptr;
};

/// `member` is such as `&steeple_step_hooks::execute`. The function is null if the object lacks that hook.
template <auto member>
auto bind_hook(const Object& object) {
    static constexpr auto hook_of = []<class Hooks, class Function>(const Object& it, Function Hooks::*in_table) {
        return it.hooks<Hooks>().*in_table;
    };
    BoundHook<decltype(hook_of(object, member))> bound{hook_of(object, member), object.self};
    if (bound.function == nullptr || !object.foreign) return bound;
    bound.function = [](void* address, auto... arguments) {
        const auto& it = *static_cast<const Object*>(address);
        return call_foreign_hook(it, hook_of(it, member), arguments...);
    };
    bound.self = const_cast<Object*>(&object);
    return bound;
}

} // namespace steeple::host
