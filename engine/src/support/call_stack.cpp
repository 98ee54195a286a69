#include "support/call_stack_system.hpp"
#include "support/jump.hpp"

namespace steeple::host {
namespace {

/// Part of the crash handler, which can be given nothing but through a global.
thread_local JumpPlace* walk_in_progress = nullptr; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/// False if it faults.
template <class Walk>
bool completes(const Walk& walk) {
    JumpPlace way_out;
    walk_in_progress = &way_out;
    if (STEEPLE_SET_JUMP(way_out) == 0) {
        walk();
        walk_in_progress = nullptr;
        return true;
    }
    walk_in_progress = nullptr;
    return false;
}

} // namespace

std::uintptr_t interrupted_instruction(const void* context) { return registers_of(context).instruction; }

std::optional<std::size_t> range_holding(std::span<const CodeRange> ranges, std::uintptr_t address) {
    for (std::size_t i = 0; i < ranges.size(); ++i)
        if (ranges[i].holds(address)) return i;
    return std::nullopt;
}

std::optional<std::size_t> innermost_caller(std::span<const CodeRange> ranges, const void* context) {
    const Registers registers = context != nullptr ? registers_of(context) : Registers{};
    if (const auto running = range_holding(ranges, registers.instruction)) return running;

    std::optional<std::size_t> found;
    // The unwinder faults after a call through a bad pointer, which has left its return address in plain sight.
    if (!completes([&] { found = unwind_to(ranges, context); }) && registers.return_address != nullptr)
        completes([&] { found = range_holding(ranges, *registers.return_address); });
    return found;
}

void abandon_stack_walk() {
    if (walk_in_progress != nullptr) STEEPLE_JUMP(*walk_in_progress);
}

} // namespace steeple::host
