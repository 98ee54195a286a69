#include "mods/file_watch.hpp"

#include "mods/discovery.hpp"

#include <utility>

namespace steeple::host {
namespace fs = std::filesystem;

FileWatch::FileWatch(std::vector<ModFolder> folders)
    : folders_{std::move(folders)}, last_seen_{scan()}, reported_{last_seen_} {}

FileWatch::Stamps FileWatch::scan() const {
    Stamps stamps;
    for (const ModFolder& folder : folders_)
        for (const fs::path& file : list_mod_files(folder.path))
            if (const auto stamp = FileStamp::of(file)) stamps[file] = *stamp;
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
