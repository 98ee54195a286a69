// Notices files that come, go or change: mods, a level's files, and an input file with its includes.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace steeple::host {

/// Whether some process has the file open for writing. False where the system will not say.
bool is_being_written(const std::filesystem::path& file);

struct FileStamp {
    /// None if there is no such file or folder.
    static std::optional<FileStamp> of(const std::filesystem::path& file);

    std::uint64_t inode;
    std::int64_t size;
    std::chrono::nanoseconds changed;

    bool operator==(const FileStamp&) const = default;
};

using FileStamps = std::map<std::filesystem::path, FileStamp>;

/// Of those that exist.
FileStamps stamps_of(const std::vector<std::filesystem::path>& files);

/// Editors and linkers save in several steps, so a change counts once the file is the same at two looks in a row and
/// has no writer. Take the first stamps before reading the files, so that a write during the reading shows.
class FileWatch {
public:
    /// Whether a change counts while other files are still changing.
    enum class Files { independent, together };

    FileWatch(FileStamps first, Files files) : files_{files}, last_seen_{first}, reported_{std::move(first)} {}

    /// Whether it is time for another look: ten times a second.
    bool is_due();
    /// True once for each change.
    bool look(FileStamps now);

private:
    Files files_;
    FileStamps last_seen_;
    FileStamps reported_;
    std::chrono::steady_clock::time_point next_look_;
};

} // namespace steeple::host
