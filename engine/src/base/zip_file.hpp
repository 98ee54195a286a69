// Reads zips that strangers have made, and writes ours. Each Error gives the cause and the cure; the caller knows the
// file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct zip;

namespace steeple::host {

struct ZipEntry {
    std::uint64_t index;
    /// Relative, with no "." or "..".
    std::filesystem::path path;
    std::uint64_t size;
    std::uint32_t checksum;
};

class ZipReader {
public:
    /// Refuses the whole zip if it is past a limit, or if any entry is a link or could lead out of a folder.
    explicit ZipReader(const std::filesystem::path& path);

    /// Without the folders, and without what macOS adds.
    [[nodiscard]] const std::vector<ZipEntry>& files() const { return files_; }
    /// Writes no more than the entry's stated size, and checks its checksum.
    void extract(const ZipEntry& entry, const std::filesystem::path& folder) const;

private:
    std::shared_ptr<zip> archive_;
    std::vector<ZipEntry> files_;
};

/// `files` are contents by path.
void write_zip(const std::filesystem::path& path, const std::map<std::string, std::string>& files);

} // namespace steeple::host
