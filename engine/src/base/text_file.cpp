#include "base/text_file.hpp"

#include "base/strings.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr char32_t replacement_character = 0xFFFD;

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        if (at + 1 >= bytes.size()) return replacement_character;
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? first << 8U | second : second << 8U | first;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if ((code & 0xFC00U) == 0xD800 && (unit(at + 2) & 0xFC00U) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
        } else if ((code & 0xF800U) == 0xD800) {
            code = replacement_character;
        }
        append_utf8(text, code);
    }
    return text;
}

/// Keeps what is valid UTF-8, and takes each other byte as Windows-1252.
std::string from_bytes(std::string_view bytes) {
    constexpr std::u32string_view from_0x80 =
        U"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\uFFFD\u017D\uFFFD"
        U"\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178";
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    std::string text{bytes.begin(), std::find_if_not(bytes.begin(), bytes.end(), is_ascii)};
    bytes.remove_prefix(text.size());
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        const auto byte = static_cast<unsigned char>(bytes.front());
        if (length != 0)
            text += bytes.substr(0, length);
        else
            append_utf8(text, byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
        bytes.remove_prefix(length != 0 ? length : 1);
    }
    return text;
}

std::string to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes, false);
    if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes, true);
    // Each of our formats begins with ASCII, so UTF-16 without a mark shows in the first two bytes.
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) return from_utf16(bytes, bytes[0] == '\0');
    return from_bytes(bytes);
}

std::string last_system_error() { return std::generic_category().message(errno); }

} // namespace

void append_utf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(leads[more] | code >> (6 * more));
    for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

std::string read_bytes(const fs::path& path, std::size_t size_limit) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored))
        throw Error{fmt::format("{}: this is a folder. Name a file in it.", path.string())};
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        const std::string cause = last_system_error();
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

std::string decode_text(std::string_view bytes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string utf8 = to_utf8(bytes);
    std::string_view rest = utf8;
    while (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
    if (rest.ends_with('\x1A')) rest.remove_suffix(1); // the end-of-file mark of DOS tools
    if (rest.find('\r') == std::string_view::npos) return std::string{rest};

    std::string text;
    text.reserve(rest.size());
    char previous = '\0';
    for (const char letter : rest) {
        if (letter != '\n' || previous != '\r') text += letter == '\r' ? '\n' : letter;
        previous = letter;
    }
    return text;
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
