#include "crash/call_stack_system.hpp"

#include <dlfcn.h>
#include <link.h>
#include <ucontext.h>
#include <unwind.h>

namespace steeple::host {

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

// The unwinder finds its own way from a signal handler to what was interrupted.
std::optional<CodePlace> unwind_to(std::span<const CodeRange> ranges, const void* /*context*/) {
    struct Search {
        std::span<const CodeRange> ranges;
        std::optional<CodePlace> found = {};
        int frames_left = frame_limit;
    } search{ranges};
    const auto visit = [](_Unwind_Context* frame, void* data) {
        auto& state = *static_cast<Search*>(data);
        // A call that never returns may be a library's last instruction.
        state.found = place_among(state.ranges, _Unwind_GetIP(frame) - 1);
        return state.found || --state.frames_left == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
    };
    _Unwind_Backtrace(visit, &search);
    return search.found;
}

std::string function_around(std::uintptr_t address) {
    Dl_info found{};
    dladdr(reinterpret_cast<const void*>(address), &found); // NOLINT(performance-no-int-to-ptr)
    return found.dli_sname != nullptr ? found.dli_sname : "";
}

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
            if ((segment.p_flags & PF_X) != 0)
                code = {code.empty() ? range.begin : code.begin, range.end, library->dlpi_addr};
        }
        if (holds && *library->dlpi_name != '\0') state.found = code;
        return holds ? 1 : 0;
    };
    dl_iterate_phdr(visit, &search);
    return search.found;
}

} // namespace steeple::host
