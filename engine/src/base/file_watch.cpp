#include "base/file_watch.hpp"

#include <utility>

namespace steeple::host {

FileStamps stamps_of(const std::vector<std::filesystem::path>& files) {
    FileStamps stamps;
    for (const auto& file : files)
        if (const auto stamp = FileStamp::of(file)) stamps[file] = *stamp;
    return stamps;
}

bool FileWatch::is_due() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + std::chrono::milliseconds{100};
    return true;
}

bool FileWatch::look(FileStamps now) {
    const FileStamps earlier = std::exchange(last_seen_, std::move(now));
    const auto holds = [](const FileStamps& stamps, const FileStamps::value_type& file) {
        const auto found = stamps.find(file.first);
        return found != stamps.end() && found->second == file.second;
    };
    FileStamps settled = reported_;
    std::erase_if(settled,
                  [&](auto& file) { return !last_seen_.contains(file.first) && !earlier.contains(file.first); });
    for (const auto& file : last_seen_)
        if (!holds(settled, file) && holds(earlier, file) && !is_being_written(file.first))
            settled[file.first] = file.second;
    if (files_ == Files::together && settled != last_seen_) return false;
    return std::exchange(reported_, settled) != settled;
}

} // namespace steeple::host
