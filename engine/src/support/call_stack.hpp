// Tells whose code is running. A context is a signal handler's third argument, or on Windows a CONTEXT.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace steeple::host {

/// The addresses of one library's instructions.
struct CodeRange {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;

    [[nodiscard]] bool empty() const { return begin == end; }
    [[nodiscard]] bool holds(std::uintptr_t address) const { return begin <= address && address < end; }
};

/// Of the shared library that holds an address of code or data. Empty for the program itself and for the heap.
CodeRange library_code_around(const void* address);

/// The instruction that a signal or a fault interrupted.
std::uintptr_t interrupted_instruction(const void* context);

std::optional<std::size_t> range_holding(std::span<const CodeRange> ranges, std::uintptr_t address);

/// The range with the innermost call on this thread's stack. In a handler, give its context. It takes
/// no lock and no memory. On a damaged stack it may fault, and the handler must then call `abandon_stack_walk`.
std::optional<std::size_t> innermost_caller(std::span<const CodeRange> ranges, const void* context = nullptr);
/// Returns only if this thread is not in `innermost_caller`.
void abandon_stack_walk();

} // namespace steeple::host
