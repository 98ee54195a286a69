#include "crash/call_stack_system.hpp"
#include "crash/jump.hpp"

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

std::optional<CodePlace> place_among(std::span<const CodeRange> ranges, std::uintptr_t address) {
    for (std::size_t i = 0; i < ranges.size(); ++i)
        if (ranges[i].holds(address)) return CodePlace{i, address};
    return std::nullopt;
}

std::optional<CodePlace> innermost_caller(std::span<const CodeRange> ranges, const void* context) {
    const Registers registers = context != nullptr ? registers_of(context) : Registers{};
    if (const auto running = place_among(ranges, registers.instruction)) return running;

    std::optional<CodePlace> found;
    // The unwinder faults after a call through a bad pointer, which has left its return address in plain sight.
    if (!completes([&] { found = unwind_to(ranges, context); }) && registers.return_address != nullptr)
        completes([&] { found = place_among(ranges, *registers.return_address - 1); });
    if (found || running_hook == nullptr) return found;
    found = place_among(ranges, running_hook->library.begin);
    if (found) found->address = 0;
    return found;
}

void abandon_stack_walk() {
    if (walk_in_progress != nullptr) STEEPLE_JUMP(*walk_in_progress);
}

} // namespace steeple::host
