// The text that sprites, the font, themes and sounds are written in: `[sections]` of lines, and `;` comments.
#pragma once

#include "frontend/draw/canvas.hpp"

#include <string>

namespace steeple::host {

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

} // namespace steeple::host
