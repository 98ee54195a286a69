// The parts of `check_level`.
#pragma once

#include "level/formats/level_formats.hpp"

namespace steeple::host {

/// Gathers mistakes, and keeps a map that is all mistakes from burying the reader.
class Mistakes {
public:
    /// For a picture, the messages say which pixel they are about.
    explicit Mistakes(std::optional<PictureLayout> layout) : layout_{layout} {}

    void add(const std::string& kind, std::optional<TilePlace> place, std::string message);
    /// Counts one more of a kind that has been listed enough. False, and counts nothing, if there is still room.
    bool skip(const std::string& kind);
    std::vector<LevelMistake> take();

private:
    std::optional<PictureLayout> layout_;
    std::vector<LevelMistake> listed_;
    std::map<std::string, std::size_t> counts_;
};

/// `check_level`, for a level that need not be in files.
LevelReport check_reading(LevelReading reading, const WorldOptions& options, const ModFinder& find_mods);

/// Colours and blocks that nothing claims, or that two mods do.
void check_colours(const World& world, const ModFinder& find_mods, Mistakes& mistakes);
/// The pictures and sounds of a level that has a dressing.
void check_dressing(const Level& level, Mistakes& mistakes);
/// Those of a published map that nothing reads, and those that it names and lacks.
void note_unused_files(const LevelFiles& files, const Level& level, std::vector<std::string>& notes);
/// Slopes, teleports, the floor, the start, the goals and the characters.
void check_geometry(const World& world, Mistakes& mistakes);

} // namespace steeple::host
