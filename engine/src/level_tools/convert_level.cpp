// Writes levels: one that was read, in another format, or a new one.
#include "base/durable_file.hpp"
#include "base/text_file.hpp"
#include "level/dressing.hpp"
#include "level/formats/level_formats.hpp"
#include "level_tools/starter_level.hpp"
#include "level_tools/world_blocks.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace steeple {
namespace fs = std::filesystem;
namespace host {
namespace {

constexpr std::size_t tiles_per_screen = std::size_t{screen_columns} * screen_rows;

const char* map_name(MapFormat format) { return format == MapFormat::text ? "level.txt" : "level.png"; }

/// Up to the highest that has a tile, a goal or the start.
int screens_in_use(const Level& level) {
    const auto first = std::find_if(level.tiles.begin(), level.tiles.end(), [](MapTile tile) { return !tile.empty(); });
    int used = level.screen_count() - static_cast<int>((first - level.tiles.begin()) / tiles_per_screen);
    for (const Goal& goal : level.goals) used = std::max(used, goal.screen + 1);
    return std::max(used, screen_at(to_pixel(level.start.y), level.screen_count()) + 1);
}

void require_screen_count(int screens) {
    if (screens < 1 || screens > screen_limit)
        throw Error{fmt::format("a level cannot have {} screens. Ask for 1 to {}.", screens, screen_limit)};
}

/// Gives the level the screens that the format needs, and says where they go in a picture.
PictureLayout resize(Level& level, int screens, MapFormat format) {
    if (level.is_free() && (screens != 1 || format == MapFormat::grid))
        throw Error{fmt::format(
            "{}: a free level has no screens to add or to lay out in a grid. Convert it to text or to a strip.",
            level.source.string())};
    if (level.is_free()) return {};
    require_screen_count(screens);
    if (const int used = screens_in_use(level); screens < used)
        throw Error{fmt::format("{}: screen {} is in use, so the level cannot be cut to {}. Ask for {} or more.",
                                level.source.string(), used, screens, used)};
    const int side = static_cast<int>(std::ceil(std::sqrt(screens)));
    const PictureLayout layout = format == MapFormat::grid ? PictureLayout{side, side} : PictureLayout{1, screens};
    screens = layout.across * layout.down;

    std::reverse(level.tiles.begin(), level.tiles.end()); // the top is at the front
    level.tiles.resize(screens * tiles_per_screen);
    std::reverse(level.tiles.begin(), level.tiles.end());
    std::erase_if(level.areas, [&](const Area& area) { return area.first_screen >= screens; });
    for (Area& area : level.areas) area.last_screen = std::min(area.last_screen, screens - 1);
    return layout;
}

/// A picture can name no block, so each named tile takes its block's colour, and the settings keep the name.
void paint_named_tiles(Level& level, const ModFinder& find_mods) {
    const std::set<std::uint32_t> keys = [&] {
        std::set<std::uint32_t> all;
        for (const MapTile tile : level.tiles) all.insert(tile.key());
        return all;
    }();
    std::optional<Blocks> blocks;
    for (std::uint32_t index = 0; index < level.named_blocks.size(); ++index) {
        if (index > UINT16_MAX) break; // only level.json names so many, and its tiles have colours
        const MapTile named = MapTile::named(static_cast<std::uint16_t>(index));
        if (!keys.contains(named.key())) continue;
        if (!blocks) blocks = all_blocks(std::make_shared<const Level>(level), find_mods);
        const std::string& id = level.named_blocks[index];
        const BlockDefinition* block = blocks->find(id);
        if (block == nullptr)
            throw Error{fmt::format("{}: no mod provides the block '{}', so its colour is not known. Check its "
                                    "spelling, install its mod, or give its R,G,B in the legend.",
                                    level.source.string(), id)};
        const MapTile painted{block->first};
        std::vector<std::string> clashes;
        const BlockDefinition* by_colour = blocks->resolve(painted, level, clashes);
        if (by_colour != block && (keys.contains(painted.key()) || level.named_colours.contains(painted.key())))
            throw Error{fmt::format("{}: the block '{}' has the colour {}, which this map uses for another. Give it "
                                    "an R,G,B of its own in the legend, and name that in level.json's colours.",
                                    level.source.string(), id, describe_colour(block->first))};
        if (by_colour != block || block->owner != "steeple") level.named_colours[painted.key()] = index;
        std::replace(level.tiles.begin(), level.tiles.end(), named, painted);
    }
}

std::string format_map(const Level& level, PictureLayout layout, MapFormat format) {
    return format == MapFormat::text ? format_map_text(level) : format_map_png(level, layout);
}

/// Files to write, none of which is written until all are known to be allowed.
class Delivery {
public:
    explicit Delivery(bool overwrite) : overwrite_{overwrite} {}

    void add(const fs::path& folder, const fs::path& name, std::string bytes) {
        const std::optional<fs::path> existing = find_ignoring_case(folder, name);
        if (existing && read_bytes(*existing) == bytes) return;
        files_.emplace_back(claim(existing, folder / name), std::move(bytes));
    }
    /// It is not held in memory, since a map's art and sound may come to gigabytes.
    void add_copy(const fs::path& folder, const fs::path& name, const fs::path& from) {
        const std::optional<fs::path> existing = find_ignoring_case(folder, name);
        if (existing && read_bytes(*existing, copy_limit) == read_bytes(from, copy_limit)) return;
        copies_.emplace_back(claim(existing, folder / name), from);
    }
    void write() const {
        for (const auto& [path, from] : copies_) write_durably(path, read_bytes(from, copy_limit));
        for (const auto& [path, bytes] : files_) write_durably(path, bytes);
    }

private:
    static constexpr std::size_t copy_limit = 1024 * mebibyte;

    /// Gives the path to write.
    [[nodiscard]] fs::path claim(const std::optional<fs::path>& existing, const fs::path& fresh) const {
        if (existing && !overwrite_)
            throw Error{fmt::format("{}: the file exists, and holds something else. Convert into another folder, or "
                                    "replace it with --force.",
                                    existing->string())};
        return existing.value_or(fresh);
    }

    bool overwrite_;
    std::vector<std::pair<fs::path, std::string>> files_;
    std::vector<std::pair<fs::path, fs::path>> copies_;
};

/// Whether `to` names a map, and not a folder. Throws if it names a map of another format.
bool is_map_path(const fs::path& to, MapFormat format) {
    const std::string extension = extension_of(to);
    if (std::error_code ignored; fs::is_directory(to, ignored)) return false;
    if (extension == extension_of(map_name(format))) return true;
    for (const std::string_view other : {".txt", ".png", ".xnb", ".json", ".xml", ".bmp", ".jpg", ".gif"})
        if (extension == other)
            throw Error{fmt::format("{}: a map is written as text in a .txt file, or as a strip or a grid in a .png "
                                    "file. Name one that suits the format, or a folder.",
                                    to.string())};
    return false;
}

void note_rival_maps(WrittenLevel& written, const fs::path& folder) {
    const std::vector<fs::path> maps = LevelFiles{folder}.maps;
    const auto is_written = [&](const fs::path& map) { return map.filename() == written.map.filename(); };
    if (maps.size() > 1 && std::any_of(maps.begin(), maps.end(), is_written))
        written.notes.push_back(fmt::format("{} now holds {} maps. Name the one to play, or remove the rest.",
                                            folder.string(), maps.size()));
}

} // namespace
} // namespace host

WrittenLevel convert_level(const fs::path& from, const fs::path& to, const ConvertOptions& options) {
    using namespace host;
    const bool to_file = is_map_path(to, options.format);
    const fs::path folder = !to_file ? to : to.has_parent_path() ? to.parent_path() : ".";
    WrittenLevel written{to_file ? to : to / map_name(options.format), 0, {}};

    LevelReading reading = read_level(from);
    Level& level = reading.level;
    if (level.tile_art)
        throw Error{fmt::format("{}: a map from Tiled would lose its art and its objects. Play it as it is.",
                                level.source.string())};
    const LevelFiles files{from};
    const auto settings =
        extension_of(files.settings) == ".json" ? std::optional{read_bytes(files.settings)} : std::nullopt;
    const PictureLayout layout = resize(level, options.screens.value_or(level.screen_count()), options.format);
    written.screens = level.screen_count();

    std::error_code ignored;
    const bool stays = fs::equivalent(folder, files.folder, ignored);
    if (stays && settings && files.locations.empty() && format_level_json(level, settings) != *settings)
        throw Error{fmt::format("{}: its goal or areas would change with the number of screens. Give the goal's "
                                "screen there, or convert into another folder.",
                                files.settings.string())};
    if (options.format != MapFormat::text) paint_named_tiles(level, options.find_mods);

    Delivery delivery{options.overwrite};
    delivery.add(folder, written.map.filename(), format_map(level, layout, options.format));
    const bool has_settings = !files.settings.empty() || !level.areas.empty() || !level.named_colours.empty();
    if (!stays && (has_settings || !to_file)) delivery.add(folder, "level.json", format_level_json(level, settings));
    std::vector<fs::path> art = files.art_files();
    if (level.dressing) art.insert(art.end(), level.dressing->files.begin(), level.dressing->files.end());
    if (!stays && !to_file)
        for (const fs::path& file : art) delivery.add_copy(folder, file.lexically_relative(files.folder), file);
    delivery.write();

    if (!stays && to_file && !art.empty())
        written.notes.emplace_back("The art was not copied. Convert into a folder to take it along.");
    if (!reading.translucent.empty())
        written.notes.emplace_back("Pixels that are only partly opaque were written as empty, which is how they play.");
    if (const int used = screens_in_use(level);
        !options.screens && options.format != MapFormat::grid && used < written.screens)
        written.notes.push_back(fmt::format("The screens above {0} are empty; --screens {0} drops them.", used));
    written.notes.insert(written.notes.end(), reading.ignored_settings.begin(), reading.ignored_settings.end());
    note_rival_maps(written, folder);
    return written;
}

WrittenLevel create_level(const fs::path& folder, MapFormat format, int screens) {
    using namespace host;
    require_screen_count(screens);
    std::error_code ignored;
    if (fs::exists(folder, ignored) && !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored)))
        throw Error{fmt::format("{}: something is there already. Name a new or empty folder.", folder.string())};
    Level level = make_starter_level(screens);
    level.title = fs::absolute(folder / "map", ignored).lexically_normal().parent_path().filename().string();
    const PictureLayout layout = resize(level, screens, format);

    Delivery delivery{false};
    delivery.add(folder, map_name(format), format_map(level, layout, format));
    delivery.add(folder, "level.json", format_level_json(level, std::nullopt));
    delivery.write();
    return {folder / map_name(format), level.screen_count(), {}};
}

} // namespace steeple
