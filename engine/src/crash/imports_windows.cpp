#include "crash/imports.hpp"

#include "base/windows.hpp"

namespace steeple::host {
namespace {

void overwrite(ULONGLONG& slot, void* stand_in) {
    DWORD protection = 0;
    if (VirtualProtect(&slot, sizeof slot, PAGE_EXECUTE_READWRITE, &protection) == 0) return;
    slot = reinterpret_cast<ULONGLONG>(stand_in);
    VirtualProtect(&slot, sizeof slot, protection, &protection);
}

} // namespace

void redirect_import(CodeRange library, std::string_view function, void* stand_in) {
    if (library.empty()) return;
    auto* const base = reinterpret_cast<char*>(module_around(reinterpret_cast<const void*>(library.begin)));
    const DWORD table = headers_of(base).OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    if (table == 0) return;
    for (const auto* from = reinterpret_cast<const IMAGE_IMPORT_DESCRIPTOR*>(base + table); from->Name != 0; ++from) {
        if (from->OriginalFirstThunk == 0) continue; // the loader has written over its only list of names
        const auto* names = reinterpret_cast<const ULONGLONG*>(base + from->OriginalFirstThunk);
        auto* slots = reinterpret_cast<ULONGLONG*>(base + from->FirstThunk);
        for (std::size_t i = 0; names[i] != 0; ++i)
            if (!IMAGE_SNAP_BY_ORDINAL64(names[i]) &&
                base + names[i] + offsetof(IMAGE_IMPORT_BY_NAME, Name) == function)
                overwrite(slots[i], stand_in);
    }
}

} // namespace steeple::host
