#include "mods/library_system.hpp"
#include "support/strings.hpp"
#include "support/text_file.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <cstdlib>

#include <dlfcn.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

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

} // namespace

std::shared_ptr<void> load_copy(const fs::path& original, std::string_view bytes, bool siblings) {
    const ScratchFolder scratch;
    const fs::path copy = scratch.path() / original.filename();
    write_atomically(copy, bytes);
    if (siblings) link_siblings(original, scratch.path());
    void* handle = dlopen(copy.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) throw Error{explain_loader_error(dlerror(), copy)};
    return {handle, dlclose};
}

void* find_export(void* library, const char* name) { return dlsym(library, name); }

} // namespace steeple::host
