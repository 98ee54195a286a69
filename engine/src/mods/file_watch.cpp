#include "mods/file_watch.hpp"

#include "mods/discovery.hpp"

#include <csignal>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace steeple::host {
namespace fs = std::filesystem;

bool is_being_written(const fs::path& file) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    // A writer that comes during the lease is announced by a signal, which must be one that is ignored by default.
    fcntl(descriptor, F_SETSIG, SIGURG);
    const bool refused = fcntl(descriptor, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    close(descriptor);
    return refused;
}

FileWatch::FileWatch(std::vector<ModFolder> folders)
    : folders_{std::move(folders)}, last_seen_{scan()}, reported_{last_seen_} {}

FileWatch::Stamps FileWatch::scan() const {
    Stamps stamps;
    for (const ModFolder& folder : folders_)
        for (const fs::path& file : list_mod_files(folder.path))
            if (struct stat facts{}; stat(file.c_str(), &facts) == 0)
                stamps[file] = {facts.st_ino, facts.st_size,
                                std::chrono::seconds{facts.st_ctim.tv_sec} +
                                    std::chrono::nanoseconds{facts.st_ctim.tv_nsec}};
    return stamps;
}

bool FileWatch::look() {
    const Stamps earlier = std::exchange(last_seen_, scan());
    const auto holds = [](const Stamps& stamps, const Stamps::value_type& file) {
        const auto found = stamps.find(file.first);
        return found != stamps.end() && found->second == file.second;
    };
    const auto is_gone = [&](const auto& file) {
        return !last_seen_.contains(file.first) && !earlier.contains(file.first);
    };
    bool changed = std::erase_if(reported_, is_gone) > 0;
    for (const auto& file : last_seen_) {
        if (holds(reported_, file) || !holds(earlier, file) || is_being_written(file.first)) continue;
        reported_[file.first] = file.second;
        changed = true;
    }
    return changed;
}

} // namespace steeple::host
