#include "mods/library_system.hpp"
#include "support/text_file.hpp"
#include "support/windows.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <random>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view scratch_prefix = "steeple-mod-";

/// A loaded library's file cannot be deleted, so a process that ends abruptly leaves its copies behind.
bool remove_leftovers(const fs::path& temporary) {
    // Another game may be about to load a newer one.
    const fs::file_time_type newest = fs::file_time_type::clock::now() - std::chrono::minutes{1};
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry{temporary, error}; entry != fs::directory_iterator{}; entry.increment(error))
        if (entry->path().filename().native().starts_with(fs::path{scratch_prefix}.native()) &&
            entry->last_write_time(ignored) < newest)
            fs::remove_all(entry->path(), ignored);
    return true;
}

/// It goes with its last owner.
std::shared_ptr<const fs::path> make_scratch_folder() {
    std::error_code error;
    const fs::path temporary = fs::temp_directory_path(error);
    const fs::path folder =
        temporary / fmt::format("{}{}-{:08x}", scratch_prefix, GetCurrentProcessId(), std::random_device{}());
    if (error || !fs::create_directory(folder, error))
        throw Error{"there is nowhere to put a working copy of it. Set TMP to a folder that you can write to."};
    [[maybe_unused]] static const bool is_swept = remove_leftovers(temporary);
    return {new fs::path{folder}, [](const fs::path* made) {
                std::error_code ignored;
                fs::remove_all(*made, ignored);
                delete made;
            }};
}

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
    const std::shared_ptr<const fs::path> scratch = make_scratch_folder();
    const fs::path copy = *scratch / original.filename();
    write_atomically(copy, bytes);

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
