#include "base/windows.hpp"
#include "crash/call_stack_system.hpp"

namespace steeple::host {

Registers registers_of(const void* context) {
    const auto& machine = *static_cast<const CONTEXT*>(context);
    return {machine.Rip, reinterpret_cast<const std::uintptr_t*>(machine.Rsp)};
}

std::optional<CodePlace> unwind_to(std::span<const CodeRange> ranges, const void* context) {
    CONTEXT frame;
    if (context != nullptr)
        frame = *static_cast<const CONTEXT*>(context);
    else
        RtlCaptureContext(&frame);
    for (int count = 0; count < frame_limit; ++count) {
        DWORD64 module = 0;
        if (RUNTIME_FUNCTION* function = RtlLookupFunctionEntry(frame.Rip, &module, nullptr)) {
            void* handler_data = nullptr;
            DWORD64 establisher = 0;
            RtlVirtualUnwind(UNW_FLAG_NHANDLER, module, frame.Rip, function, &frame, &handler_data, &establisher,
                             nullptr);
        } else { // only a function that leaves the stack alone has no entry
            frame.Rip = *reinterpret_cast<const DWORD64*>(frame.Rsp);
            frame.Rsp += sizeof frame.Rip;
        }
        if (frame.Rip == 0) break;
        // A call that never returns may be a library's last instruction.
        if (const auto found = place_among(ranges, frame.Rip - 1)) return found;
    }
    return std::nullopt;
}

// Windows knows functions' names only from debugging files.
std::string function_around(std::uintptr_t /*address*/) { return ""; }

CodeRange library_code_around(const void* address) {
    const HMODULE module = module_around(address);
    if (module == nullptr || module == GetModuleHandleW(nullptr)) return {};
    const IMAGE_NT_HEADERS& headers = headers_of(module);
    CodeRange code;
    for (const auto& section : std::span{IMAGE_FIRST_SECTION(&headers), headers.FileHeader.NumberOfSections}) {
        if ((section.Characteristics & IMAGE_SCN_MEM_EXECUTE) == 0) continue;
        const auto base = reinterpret_cast<std::uintptr_t>(module);
        const std::uintptr_t begin = base + section.VirtualAddress;
        code = {code.empty() ? begin : code.begin, begin + section.Misc.VirtualSize, base};
    }
    return code;
}

} // namespace steeple::host
