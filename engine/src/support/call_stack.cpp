#include "support/call_stack.hpp"

#include <csetjmp>

#include <link.h>
#include <ucontext.h>
#include <unwind.h>

namespace steeple::host {
namespace {

/// Part of the crash handler, which can be given nothing but through a global.
thread_local sigjmp_buf* walk_in_progress = nullptr; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

struct Registers {
    std::uintptr_t instruction = 0;
    /// Where the function returns to, if it has only just been called.
    const std::uintptr_t* return_address = nullptr;
};

// NOLINTBEGIN(performance-no-int-to-ptr)
Registers registers_of(const void* context) {
    [[maybe_unused]] const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
    return {static_cast<std::uintptr_t>(machine.gregs[REG_RIP]),
            reinterpret_cast<const std::uintptr_t*>(machine.gregs[REG_RSP])};
#elif defined(__aarch64__)
    return {machine.pc, reinterpret_cast<const std::uintptr_t*>(&machine.regs[30])};
#else
    return {};
#endif
}
// NOLINTEND(performance-no-int-to-ptr)

std::optional<std::size_t> unwind_to(std::span<const CodeRange> ranges) {
    struct Search {
        std::span<const CodeRange> ranges;
        std::optional<std::size_t> found = {};
        /// A damaged stack can lead in a circle.
        int frames_left = 4096;
    } search{ranges};
    const auto visit = [](_Unwind_Context* frame, void* data) {
        auto& state = *static_cast<Search*>(data);
        // A call that never returns may be a library's last instruction.
        state.found = range_holding(state.ranges, _Unwind_GetIP(frame) - 1);
        return state.found || --state.frames_left == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
    };
    _Unwind_Backtrace(visit, &search);
    return search.found;
}

/// False if it faults.
template <class Walk>
bool completes(const Walk& walk) {
    sigjmp_buf way_out;
    walk_in_progress = &way_out;
    if (sigsetjmp(way_out, 0) == 0) {
        walk();
        walk_in_progress = nullptr;
        return true;
    }
    walk_in_progress = nullptr;
    return false;
}

} // namespace

CodeRange library_code_around(const void* address) {
    struct Search {
        std::uintptr_t address;
        CodeRange found = {};
    } search{reinterpret_cast<std::uintptr_t>(address)};
    const auto visit = [](dl_phdr_info* library, std::size_t, void* data) {
        auto& state = *static_cast<Search*>(data);
        CodeRange code;
        bool holds = false;
        for (const auto& segment : std::span{library->dlpi_phdr, library->dlpi_phnum}) {
            if (segment.p_type != PT_LOAD) continue;
            const std::uintptr_t begin = library->dlpi_addr + segment.p_vaddr;
            const CodeRange range{begin, begin + segment.p_memsz};
            holds |= range.holds(state.address);
            if ((segment.p_flags & PF_X) != 0) code = {code.empty() ? range.begin : code.begin, range.end};
        }
        if (holds && *library->dlpi_name != '\0') state.found = code;
        return holds ? 1 : 0;
    };
    dl_iterate_phdr(visit, &search);
    return search.found;
}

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
    if (!completes([&] { found = unwind_to(ranges); }) && registers.return_address != nullptr)
        completes([&] { found = range_holding(ranges, *registers.return_address); });
    return found;
}

void abandon_stack_walk() {
    if (walk_in_progress != nullptr) siglongjmp(*walk_in_progress, 1);
}

} // namespace steeple::host
