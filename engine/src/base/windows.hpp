// The Windows API, for the sources whose names end in _windows.
#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <memory>

namespace steeple::host {

using SystemHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Null for both of the values that mean failure.
inline SystemHandle own_handle(HANDLE handle) {
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

/// Of a loaded program or library.
inline const IMAGE_NT_HEADERS& headers_of(const void* module) {
    const auto* start = static_cast<const char*>(module);
    return *reinterpret_cast<const IMAGE_NT_HEADERS*>(start + static_cast<const IMAGE_DOS_HEADER*>(module)->e_lfanew);
}

/// The loaded program or library that holds an address, or null.
inline HMODULE module_around(const void* address) {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       static_cast<const wchar_t*>(address), &module);
    return module;
}

} // namespace steeple::host
