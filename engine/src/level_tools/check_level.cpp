#include "level/formats/picture.hpp"
#include "level_tools/level_checks.hpp"

#include <fmt/format.h>

namespace steeple {
namespace fs = std::filesystem;
namespace host {
namespace {

constexpr std::size_t listed_per_kind = 200;

void check_mods(const World& world, Mistakes& mistakes) {
    for (const ModFailure& failure : world.mod_failures())
        mistakes.add("mod", {}, fmt::format("mod '{}' cannot be set up: {}", failure.id, failure.reason));
    for (const std::string& id : world.level()->required_mods)
        if (std::none_of(world.mods().begin(), world.mods().end(), [&](const ModCode& mod) { return mod.id() == id; }))
            mistakes.add("mod", {},
                         fmt::format("the level needs the mod '{0}', which is not on. Install it, or run `steeple mods "
                                     "enable {0}`.",
                                     id));
}

void check_art(const Level& level, Mistakes& mistakes) {
    for (const auto& [screen, art] : level.art) {
        for (const fs::path& file : {art.background, art.midground, art.foreground}) {
            if (file.empty()) continue;
            try {
                const Image image = load_screen_art(file);
                if (image.width == screen_width && image.height == screen_height) continue;
                mistakes.add("art", {},
                             fmt::format("{}: the picture is {} x {} pixels. Make it 480 x 360, to fit screen {}.",
                                         file.string(), image.width, image.height, screen + 1));
            } catch (const Error& error) {
                mistakes.add("art", {}, error.what());
            }
        }
    }
}

/// Whether the two are the same but for empty screens at the top.
bool have_same_tiles(const Level& one, const Level& other) {
    const auto [rest, other_rest] =
        std::mismatch(one.tiles.rbegin(), one.tiles.rend(), other.tiles.rbegin(), other.tiles.rend());
    const auto is_empty = [](MapTile tile) { return tile.empty(); };
    return std::all_of(rest, one.tiles.rend(), is_empty) && std::all_of(other_rest, other.tiles.rend(), is_empty);
}

/// An enlarged grid is a grid too, of scrambled screens.
void note_enlargement(const Level& level, PictureLayout layout, std::vector<std::string>& notes) {
    const auto at = [&](int x, int y) {
        return level.tiles[tile_index(
            level, {x / screen_columns * layout.down + y / screen_rows, x % screen_columns, y % screen_rows})];
    };
    for (int times = layout.across; times > 1; --times) {
        bool is_enlarged = layout.across % times == 0;
        for (int y = 0; is_enlarged && y < layout.down * screen_rows; ++y)
            for (int x = 0; x < layout.across * screen_columns; ++x)
                is_enlarged &= at(x, y) == at(x - x % times, y - y % times);
        if (is_enlarged)
            return notes.push_back(fmt::format("{}: the picture seems to be enlarged {} times, and is read as {} "
                                               "screens. Export it with one pixel to a tile.",
                                               level.source.string(), times, level.screen_count()));
    }
}

void note_stale_maps(const LevelFiles& files, const Level& level, std::vector<std::string>& notes) {
    for (const fs::path& map : files.maps) {
        if (map == level.source) continue;
        try {
            if (!have_same_tiles(read_map_picture(map, level.is_free()).level, level))
                notes.push_back(fmt::format("{} differs from {}, which is the one that is played.", map.string(),
                                            level.source.filename().string()));
        } catch (const Error&) { // it is not played, so its faults do not matter
        }
    }
}

} // namespace

bool Mistakes::skip(const std::string& kind) {
    std::size_t& count = counts_[kind];
    if (count < listed_per_kind) return false;
    ++count;
    return true;
}

void Mistakes::add(const std::string& kind, std::optional<TilePlace> place, std::string message) {
    if (skip(kind)) return;
    ++counts_[kind];
    if (place && layout_)
        message += fmt::format(" (Pixel {},{} of the picture.)", layout_->x(*place), layout_->y(*place));
    listed_.push_back({kind, place, std::move(message)});
}

std::vector<LevelMistake> Mistakes::take() {
    for (const auto& [kind, count] : counts_)
        if (count > listed_per_kind)
            listed_.push_back({kind, std::nullopt,
                               fmt::format("{} more mistakes of the kind '{}' are not listed. Mend the first {}, and "
                                           "check again.",
                                           count - listed_per_kind, kind, listed_per_kind)});
    std::stable_sort(listed_.begin(), listed_.end(), [](const auto& a, const auto& b) { return a.place < b.place; });
    return std::move(listed_);
}

LevelReport check_reading(LevelReading reading, const WorldOptions& options, const ModFinder& find_mods) {
    World world{std::move(reading.level), options};
    Mistakes mistakes{reading.layout};

    check_mods(world, mistakes);
    for (const std::string& line : reading.ignored_settings) mistakes.add("setting", {}, line);
    for (const auto& [place, count] : reading.translucent)
        mistakes.add("colour", place,
                     fmt::format("this pixel is only partly opaque, so it is empty{}. Paint at full opacity, with no "
                                 "anti-aliasing, or erase it.",
                                 count > 1 ? fmt::format(", as are {} more on this screen", count - 1) : ""));
    check_colours(world, find_mods, mistakes);
    check_geometry(world, mistakes);
    check_art(*world.level(), mistakes);
    if (world.level()->dressing) check_dressing(*world.level(), mistakes);

    LevelReport report{mistakes.take(), world.take_reports()};
    // The world reports clashing colours too, without their places.
    std::erase_if(report.notes, [&](const std::string& note) {
        return std::any_of(report.mistakes.begin(), report.mistakes.end(),
                           [&](const LevelMistake& mistake) { return mistake.message.starts_with(note); });
    });
    if (world.level()->goals.empty())
        report.notes.emplace_back("The level has no goal, so it cannot be won. Give one in level.json.");
    if (reading.layout) note_enlargement(*world.level(), *reading.layout, report.notes);
    return report;
}

} // namespace host

LevelReport check_level(const fs::path& level, const WorldOptions& options, const ModFinder& find_mods) {
    const host::LevelReading reading = host::read_level(level);
    LevelReport report = host::check_reading(reading, options, find_mods);
    const host::LevelFiles files{level};
    host::note_unused_files(files, reading.level, report.notes);
    host::note_stale_maps(files, reading.level, report.notes);
    return report;
}

} // namespace steeple
