#include "base/strings.hpp"
#include "crash/cleanup.hpp"
#include "crash/imports.hpp"
#include "loader/library_system.hpp"
#include "loader/scratch_folder.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

void link_siblings(const fs::path& library, const fs::path& into) {
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry{fs::absolute(library, error).parent_path(), error};
         entry != fs::directory_iterator{}; entry.increment(error))
        fs::create_symlink(entry->path(), into / entry->path().filename(), ignored);
}

std::string explain_loader_error(std::string_view message, const fs::path& copy) {
    if (const std::string prefix = copy.string() + ": "; message.starts_with(prefix))
        message.remove_prefix(prefix.size());
    if (const std::size_t end = message.find(": cannot open shared object"); end != std::string_view::npos)
        return fmt::format("it needs the library {}, which is not installed. Install that, or get a build of the mod "
                           "that does not need it.",
                           excerpt(message.substr(0, end)));
    if (message.starts_with("failed to map segment"))
        return "the system would not run its working copy. Set TMPDIR to a folder that is not mounted noexec.";
    return fmt::format("the system cannot load it: {}. Build it again on this machine.", message);
}

/// The loader holds a lock while it runs a library's destructors, so they are taken from it and run first. A library
/// whose destructor fails stays loaded.
void unload(void* handle, const fs::path& original) {
    link_map* loaded = nullptr;
    dlinfo(handle, RTLD_DI_LINKMAP, &loaded);
    const CodeRange code = library_code_around(loaded->l_ld);
    const std::vector<void (*)()> destructors = take_destructors(code);
    const auto run_all = [&] {
        for (const auto destructor : destructors) destructor();
    };
    if (run_cleanup(
            code,
            fmt::format("mod '{}' ({}): while it was being unloaded it", original.stem().string(), original.string()),
            run_all))
        dlclose(handle);
}

void* open_copy(const fs::path& copy) {
    void* handle = dlopen(copy.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) throw Error{explain_loader_error(dlerror(), copy)};
    return handle;
}

/// A file that has no place on any disk, and so cannot be left behind.
struct MemoryFile {
    explicit MemoryFile(const fs::path& name) : descriptor{memfd_create(name.c_str(), MFD_CLOEXEC)} {
        std::error_code error;
        const fs::path process = fs::canonical("/proc/self", error); // a debugger would take "self" for its own
        if (!error && descriptor >= 0) path = process / "fd" / std::to_string(descriptor);
    }
    MemoryFile(const MemoryFile&) = delete;
    ~MemoryFile() {
        // The loader knows a library by its path, which another must not get while that one stays loaded.
        if (path.empty() || dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD) == nullptr) close(descriptor);
    }

    int descriptor;
    /// Empty if the system has no such files.
    fs::path path;
};

} // namespace

std::shared_ptr<void> load_copy(const fs::path& original, std::string_view bytes, bool siblings) {
    const bool looks_around = siblings && (bytes.find("ORIGIN") != bytes.npos || bytes.find("dladdr") != bytes.npos);
    if (auto file = looks_around ? nullptr : std::make_shared<MemoryFile>(original.filename());
        file && !file->path.empty()) {
        write_copy(file->path, bytes);
        return {open_copy(file->path), [original, file](void* handle) mutable {
                    unload(handle, original);
                    file.reset(); // a weak pointer would keep this function object alive
                }};
    }
    const ScratchFolder scratch;
    const fs::path copy = scratch.path() / original.filename();
    write_copy(copy, bytes);
    if (siblings) link_siblings(original, scratch.path());
    return {open_copy(copy), [original](void* handle) { unload(handle, original); }};
}

void* find_export(void* library, const char* name) { return dlsym(library, name); }

} // namespace steeple::host
