// What call_stack.cpp needs of each operating system.
#pragma once

#include "crash/call_stack.hpp"

namespace steeple::host {

/// A damaged stack can lead in a circle.
inline constexpr int frame_limit = 4096;

struct Registers {
    std::uintptr_t instruction = 0;
    /// Where the function returns to, if it has only just been called.
    const std::uintptr_t* return_address = nullptr;
};

Registers registers_of(const void* context);

/// The range with the innermost call, by the unwinding tables. It may fault.
std::optional<CodePlace> unwind_to(std::span<const CodeRange> ranges, const void* context);

} // namespace steeple::host
