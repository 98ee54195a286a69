// Finding a game's assets, and reading those that are text: `[sections]` of lines, and comment lines after `;`.
#pragma once

#include <optional>
#include <string>

#include <steeple/canvas.hpp>

namespace steeple {

/// Folders that stand in for one another. The game's have its level's first, then its mods', and then its own.
struct Assets {
    std::vector<std::filesystem::path> folders;

    /// In the first folder that has it, in any letter case.
    [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& relative) const;
    /// The same for a file that is needed. If none has it, that is Steeple's own.
    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& relative) const;
    bool operator==(const Assets&) const = default;
};

struct AssetLine {
    /// The file and the line, for errors.
    std::string place;
    std::string text;

    [[nodiscard]] std::vector<std::string> words() const;
    /// Throws an Error that names this line.
    [[noreturn]] void reject(const std::string& cause) const;
    /// These read one of its words, and reject the line if they cannot.
    [[nodiscard]] Pixel colour(const std::string& word) const;
    [[nodiscard]] float number(const std::string& word, float minimum, float maximum) const;
};

struct AssetSection {
    /// Its text is the section's name.
    AssetLine heading;
    std::vector<AssetLine> lines;

    /// What follows `key =`. Throws if no line sets the key, or if `count` is not 0 and it has not that many words.
    [[nodiscard]] AssetLine value(const std::string& key, std::size_t count = 0) const;
};

/// Gives at least one section. Throws an Error for a file that is missing, empty or over 1 MiB.
std::vector<AssetSection> read_asset(const std::filesystem::path& path);

} // namespace steeple
