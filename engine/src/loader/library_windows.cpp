#include "base/windows.hpp"
#include "loader/library_system.hpp"
#include "loader/scratch_folder.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

std::string explain_loader_error(DWORD error) {
    switch (error) {
    case ERROR_MOD_NOT_FOUND:
    case ERROR_PROC_NOT_FOUND:
        return "it needs a DLL that is missing or too old, such as its compiler's runtime. Put the mod in a folder "
               "together with that, or get a build of the mod that does not need it.";
    case ERROR_NOACCESS:
    case ERROR_DLL_INIT_FAILED: return "it crashes or fails while it is being loaded. Look at its static constructors.";
    default:
        return fmt::format("the system cannot load it: {} (error {}). Build it again on this machine.",
                           std::system_category().message(static_cast<int>(error)), error);
    }
}

} // namespace

std::shared_ptr<void> load_copy(const fs::path& original, std::string_view bytes, bool siblings) {
    // A loaded library's file cannot be deleted, so the folder lasts as long as it does.
    const auto scratch = std::make_shared<const ScratchFolder>();
    const fs::path copy = scratch->path() / original.filename();
    write_copy(copy, bytes);

    const DLL_DIRECTORY_COOKIE beside =
        siblings ? AddDllDirectory(fs::absolute(original).parent_path().make_preferred().c_str()) : nullptr;
    DWORD earlier_mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &earlier_mode); // or a failure would open a message box
    const HMODULE library = LoadLibraryExW(copy.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    const DWORD error = GetLastError();
    SetThreadErrorMode(earlier_mode, nullptr);
    if (beside != nullptr) RemoveDllDirectory(beside);

    if (library == nullptr) throw Error{explain_loader_error(error)};
    return {library, [kept = scratch](HMODULE loaded) mutable {
                FreeLibrary(loaded);
                kept.reset(); // a weak pointer would keep this function object alive
            }};
}

void* find_export(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

} // namespace steeple::host
