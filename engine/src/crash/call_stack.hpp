// Tells whose code is running. A context is a signal handler's third argument, or on Windows a CONTEXT.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace steeple::host {

/// The addresses of one library's instructions.
struct CodeRange {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
    /// Where the library begins: what tools such as addr2line count from.
    std::uintptr_t base = 0;

    [[nodiscard]] bool empty() const { return begin == end; }
    [[nodiscard]] bool holds(std::uintptr_t address) const { return begin <= address && address < end; }
};

/// Of the shared library that holds an address of code or data. Empty for the program itself and for the heap.
CodeRange library_code_around(const void* address);

/// The name that a library exports for the function around an address. Empty if it has none.
std::string function_around(std::uintptr_t address);

/// A call into a library that is in progress.
struct RunningHook {
    const CodeRange& library;
    /// Of the object that it is for.
    const std::string& name;
};
/// This thread's innermost. A hook that ends in a call leaves nothing of its own on the stack, and is known by this.
/// It is part of the crash handler, which can be given nothing but through a global.
inline constinit thread_local const RunningHook* running_hook = nullptr;

/// A place in one of a list of libraries.
struct CodePlace {
    std::size_t library = 0;
    /// 0 if the library is known only by its running hook.
    std::uintptr_t address = 0;
};

/// The instruction that a signal or a fault interrupted.
std::uintptr_t interrupted_instruction(const void* context);

std::optional<CodePlace> place_among(std::span<const CodeRange> ranges, std::uintptr_t address);

/// The innermost call on this thread's stack from any of the ranges. In a handler, give its context. It takes
/// no lock and no memory. On a damaged stack it may fault, and the handler must then call `abandon_stack_walk`.
std::optional<CodePlace> innermost_caller(std::span<const CodeRange> ranges, const void* context = nullptr);
/// Returns only if this thread is not in `innermost_caller`.
void abandon_stack_walk();

} // namespace steeple::host
