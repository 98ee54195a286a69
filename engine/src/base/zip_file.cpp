#include "base/zip_file.hpp"

#include "base/strings.hpp"
#include "base/text_file.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr std::uint64_t unpacked_size_limit = 512 * mebibyte;
constexpr std::int64_t entry_limit = 10'000;
constexpr std::ptrdiff_t depth_limit = 32;

Error damaged(std::string_view cause) {
    return Error{fmt::format("it cannot be read as a zip: {}. Download or pack it again.", cause)};
}

Error refused(std::string_view name, std::string_view fault) {
    return Error{fmt::format("the zip is refused, as its entry {} {}. Ask its author for a zip of plain files in one "
                             "folder.",
                             excerpt(name), fault)};
}

std::shared_ptr<zip> open_archive(const fs::path& path) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored))
        throw Error{"it is a broken link, or not a file. Replace it with the zip."};
    int code = 0;
    if (zip* archive = zip_open(path.string().c_str(), ZIP_RDONLY, &code)) return {archive, zip_discard};
    if (code == ZIP_ER_NOZIP) throw damaged("it is cut off, or is another kind of file");
#ifdef ZIP_ER_TRUNCATED_ZIP // since libzip 1.11
    if (code == ZIP_ER_TRUNCATED_ZIP) throw damaged("it is cut off");
#endif
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    throw damaged(cause);
}

/// Some Windows tools write backslashes. A folder's path ends in an empty part.
fs::path safe_path(std::string_view name) {
    std::string text{name};
    std::replace(text.begin(), text.end(), '\\', '/');
    const fs::path path{text};
    if (path.has_root_path() || text.find(":/") == 1) throw refused(name, "has an absolute path");
    if (std::find(path.begin(), path.end(), "..") != path.end()) throw refused(name, "leads out of its folder");
    if (std::distance(path.begin(), path.end()) > depth_limit)
        throw refused(name, fmt::format("is nested more than {} deep", depth_limit));
    return path.lexically_normal();
}

bool is_link(zip* archive, std::uint64_t index) {
    // The upper half of the attributes is a Unix mode.
    constexpr std::uint32_t type_mask = 0170000;
    constexpr std::uint32_t link_type = 0120000;
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive, index, 0, &system, &attributes);
    return (system == ZIP_OPSYS_UNIX || system == ZIP_OPSYS_OS_X) && (attributes >> 16U & type_mask) == link_type;
}

bool is_from_finder(const fs::path& path) {
    return std::any_of(path.begin(), path.end(), [](const fs::path& part) {
        return part == "__MACOSX" || part == ".DS_Store" || part.string().starts_with("._");
    });
}

} // namespace

ZipReader::ZipReader(const fs::path& path) : archive_{open_archive(path)} {
    const std::int64_t count = zip_get_num_entries(archive_.get(), 0);
    if (count > entry_limit)
        throw Error{fmt::format("the zip has {} entries, and the limit is {}. If you trust it, unpack it into the mods "
                                "folder yourself.",
                                count, entry_limit)};
    std::uint64_t room = unpacked_size_limit;
    std::set<fs::path> seen;
    for (std::uint64_t index = 0; index < static_cast<std::uint64_t>(count); ++index) {
        zip_stat_t entry;
        if (zip_stat_index(archive_.get(), index, 0, &entry) != 0) throw damaged(zip_strerror(archive_.get()));
        const fs::path inner = safe_path(entry.name);
        if (is_link(archive_.get(), index)) throw refused(entry.name, "is a symbolic link");
        if (entry.encryption_method != ZIP_EM_NONE) throw refused(entry.name, "needs a password");
        if (!inner.has_filename() || inner == "." || is_from_finder(inner)) continue;
        if (!seen.insert(inner).second) throw refused(entry.name, "occurs twice");
        if (entry.size > room)
            throw Error{fmt::format("the zip unpacks to more than the limit of {} MiB. If you trust it, unpack it into "
                                    "the mods folder yourself.",
                                    unpacked_size_limit / mebibyte)};
        room -= entry.size;
        files_.push_back({index, inner, entry.size, entry.crc});
    }
}

void ZipReader::extract(const ZipEntry& entry, const fs::path& folder) const {
    const std::string name = excerpt(entry.path.string());
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> source{zip_fopen_index(archive_.get(), entry.index, 0),
                                                                   zip_fclose};
    if (source == nullptr) throw damaged(fmt::format("{}: {}", name, zip_strerror(archive_.get())));

    const fs::path path = folder / entry.path;
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    std::ofstream file{path, std::ios::binary};
    std::array<char, 65536> chunk{};
    std::uint64_t size = 0;
    while (file) {
        const std::int64_t count = zip_fread(source.get(), chunk.data(), chunk.size());
        if (count < 0) throw damaged(fmt::format("{}: {}", name, zip_file_strerror(source.get())));
        size += static_cast<std::uint64_t>(count);
        if (size > entry.size || (count == 0 && size < entry.size))
            throw damaged(name + " is not of the size that it states");
        if (count == 0) break;
        file.write(chunk.data(), count);
    }
    if (file) file.close();
    if (file) return;
    if (!error) error.assign(errno, std::generic_category());
    throw Error{fmt::format("{} in the zip cannot be unpacked into {}: {}. Check that name, and the folder's "
                            "permissions and free space.",
                            name, folder.parent_path().string(), error.message())};
}

void write_zip(const std::filesystem::path& path, const std::map<std::string, std::string>& files) {
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive{
        zip_open(path.string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard};
    const auto require = [&](bool worked) {
        if (!worked)
            throw Error{fmt::format("it cannot be written{}{}. Name a file in a folder that you can write to.",
                                    archive ? ": " : "", archive ? zip_strerror(archive.get()) : "")};
    };
    require(archive != nullptr);
    for (const auto& [name, bytes] : files) {
        zip_source_t* source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
        const bool added =
            source != nullptr && zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_GUESS) >= 0;
        if (!added) zip_source_free(source);
        require(added);
    }
    require(zip_close(archive.get()) == 0);
    static_cast<void>(archive.release());
}

} // namespace steeple::host
