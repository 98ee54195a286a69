#include "base/text_file.hpp"

#include "base/strings.hpp"
#include "base/text_encoding.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace steeple::host {
namespace fs = std::filesystem;

std::string read_bytes(const fs::path& path, std::size_t size_limit) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored))
        throw Error{fmt::format("{}: this is a folder. Name a file in it.", path.string())};
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        const std::string cause = std::generic_category().message(errno);
        throw Error{fmt::format("{}: cannot be read: {}. Check the path and its permissions.", path.string(), cause)};
    }
    const auto refuse_past_limit = [&](std::uintmax_t size) {
        if (size > size_limit)
            throw Error{
                fmt::format("{}: the file is larger than the limit of {:g} MiB. Check that it is the right one.",
                            path.string(), static_cast<double>(size_limit) / mebibyte)};
    };
    if (fs::is_regular_file(path, ignored)) refuse_past_limit(fs::file_size(path, ignored));

    std::string bytes;
    std::array<char, 16384> chunk{};
    while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
        bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
        refuse_past_limit(bytes.size()); // a pipe does not tell its size
    }
    if (file.bad()) throw Error{fmt::format("{}: reading failed part of the way. Check the disk.", path.string())};
    return bytes;
}

std::string read_text(const fs::path& path, std::size_t size_limit) {
    return decode_text(read_bytes(path, size_limit));
}

std::vector<fs::path> sorted_entries(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{}; entry.increment(error))
        paths.push_back(entry->path());
    std::sort(paths.begin(), paths.end());
    return paths;
}

std::optional<fs::path> find_ignoring_case(const fs::path& folder, const fs::path& relative) {
    std::error_code error;
    fs::path found = folder;
    for (const fs::path& part : relative) {
        if (fs::exists(found / part, error)) {
            found /= part;
            continue;
        }
        std::optional<fs::path> match;
        for (fs::directory_iterator entry{found.empty() ? "." : found, error}; entry != fs::directory_iterator{};
             entry.increment(error)) {
            const fs::path name = entry->path().filename();
            if (lower_case(name.string()) == lower_case(part.string()) && (!match || name < *match)) match = name;
        }
        if (!match) return std::nullopt;
        found /= *match;
    }
    return found;
}

} // namespace steeple::host
