#pragma once

#include <steeple/mod_loader.hpp>

#include <chrono>

namespace steeple::host {

/// Whether some process has the file open for writing. False where the system will not say.
bool is_being_written(const std::filesystem::path& file);

struct FileStamp {
    /// None if there is no such file.
    static std::optional<FileStamp> of(const std::filesystem::path& file);

    std::uint64_t inode;
    std::int64_t size;
    std::chrono::nanoseconds changed;

    bool operator==(const FileStamp&) const = default;
};

/// Notices libraries and zips that come, go or change in mods folders.
class FileWatch {
public:
    explicit FileWatch(std::vector<ModFolder> folders);

    /// Whether a file has changed and then been the same at two looks in a row, with no writer.
    bool look();

private:
    using Stamps = std::map<std::filesystem::path, FileStamp>;

    [[nodiscard]] Stamps scan() const;

    std::vector<ModFolder> folders_;
    Stamps last_seen_;
    Stamps reported_;
};

} // namespace steeple::host
