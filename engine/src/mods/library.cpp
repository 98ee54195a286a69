#include "mods/library.hpp"

#include "mods/library_check.hpp"
#include "support/strings.hpp"
#include "support/text_file.hpp"
#include "world/mod_manifest.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include <dlfcn.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t library_size_limit = 512 * mebibyte;

/// A folder with a name of its own that only this user can enter. A loaded library outlives its file.
class ScratchFolder {
public:
    ScratchFolder() {
        std::error_code error;
        const fs::path parent = fs::temp_directory_path(error);
        std::string name = ((error ? "/tmp" : parent) / "steeple-mod-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr)
            throw Error{"there is nowhere to put a working copy of it. Set TMPDIR to a folder that you can write to."};
        path_ = name;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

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

std::shared_ptr<void> load_copy(const fs::path& path, bool siblings) {
    const std::string bytes = read_bytes(path, library_size_limit);
    check_library(bytes);
    const ScratchFolder scratch;
    const fs::path copy = scratch.path() / path.filename();
    write_atomically(copy, bytes);
    if (siblings) link_siblings(path, scratch.path());
    void* handle = dlopen(copy.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) throw Error{explain_loader_error(dlerror(), copy)};
    return {handle, dlclose};
}

const steeple_mod* call_entry(void* library) {
    const auto entry = reinterpret_cast<const steeple_mod* (*)()>(dlsym(library, "steeple_mod_entry"));
    if (entry == nullptr)
        throw ForeignLibrary{"it does not export steeple_mod_entry, so it is not a Steeple mod. If it is yours, add "
                             "STEEPLE_MOD (C++) or STEEPLE_MOD_ENTRY (C)."};
    // The exception's code may be in the library, so it must end here, while that is still loaded.
    try {
        return entry();
    } catch (const std::exception& error) {
        throw Error{fmt::format("its entry function threw: {}. Tell its author.", error.what())};
    } catch (...) {
        throw Error{"its entry function threw something that is not a std::exception. Tell its author."};
    }
}

} // namespace

ModCode open_mod_library(const fs::path& path, bool siblings) {
    const std::shared_ptr<void> library = load_copy(path, siblings);
    const steeple_mod* description = call_entry(library.get());
    if (description == nullptr) throw Error{"its entry function returned null. It must return a steeple_mod."};
    read_manifest(*description);
    return {description, library};
}

} // namespace steeple::host
