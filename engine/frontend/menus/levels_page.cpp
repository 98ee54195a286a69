// The choice of level, with a small map of each.
#include "base/run_time.hpp"
#include "base/strings.hpp"
#include "base/text_file.hpp"
#include "frontend/hud/run_words.hpp"
#include "frontend/levels.hpp"
#include "frontend/menus/pages.hpp"
#include "inputs/hashes.hpp"
#include "inputs/replay.hpp"
#include "level/dressing.hpp"
#include "level/formats/picture.hpp"
#include "level/level_files.hpp"
#include "level_tools/level_copies.hpp"
#include "saves/level_identity.hpp"

#include <fmt/format.h>

#include <steeple/level.hpp>
#include <steeple/level_tools.hpp>

namespace steeple::host {
namespace {

namespace fs = std::filesystem;

/// Of one folder. Each is read when the page opens.
constexpr std::size_t level_limit = 200;

std::vector<fs::path> levels_in(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{}; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (std::error_code ignored;
            (entry->is_directory(ignored) || is_tiled_map(entry->path()) || is_zip(entry->path())) &&
            !name.starts_with('.') && name != "__MACOSX")
            paths.push_back(entry->path());
    }
    std::ranges::sort(paths, {}, [](const fs::path& path) { return lower_case(path.filename().string()); });
    return paths;
}

/// The lowest rows of the first 60 columns.
std::vector<MapTile> corner_of(const Level& level) {
    const int rows = level.screen_count() * level.rows(), shown = std::min(rows, screen_height);
    std::vector<MapTile> tiles(static_cast<std::size_t>(shown) * screen_columns);
    for (int row = 0; row < shown; ++row)
        std::copy_n(&level.tiles[static_cast<std::size_t>(rows - shown + row) * level.columns()],
                    std::min(level.columns(), screen_columns), &tiles[static_cast<std::size_t>(row) * screen_columns]);
    return tiles;
}

/// A pixel to a tile.
void draw_map(Canvas& canvas, Box box, const std::vector<MapTile>& tiles) {
    const int rows = static_cast<int>(tiles.size()) / screen_columns;
    const auto tile_at = [&](int x, int row) { return row >= 0 ? tiles[row * screen_columns + x] : MapTile{}; };
    canvas.for_each_pixel({box.x, box.y, screen_columns, box.height}, [&](int x, int y, Pixel& pixel) {
        const int row = rows - (box.y + box.height - y);
        if (row < 0) return;
        const MapTile tile = tile_at(x - box.x, row);
        const Pixel plain = tile_at(x - box.x, row - 1).empty() ? faint : slate;
        const Pixel own{tile.colour().red, tile.colour().green, tile.colour().blue};
        pixel = tile.empty() ? rgb(0x1C1838) : tile.has_colour() && own != Pixel{} ? mix(plain, own, 0.35F) : plain;
    });
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

/// As in "From The Churchyard to The Spire". Empty unless the level begins and ends in different areas.
std::string describe_climb(const Level& level) {
    const Area* first = level.area_of(0);
    const Area* last = level.goals.empty() ? nullptr : level.area_of(level.goals.front().screen);
    return first != nullptr && last != nullptr && first != last
               ? fmt::format("From {} to {}", title_of(level, first->name), title_of(level, last->name))
               : "";
}

constexpr Point thumbnail_size{120, 90};

/// Of the level's own picture, if it has one that can be read.
std::shared_ptr<const Canvas> thumbnail_of(const Level& level) try {
    const auto file = find_ignoring_case(level.source.parent_path(), picture_name);
    if (!file) return nullptr;
    const Image image = load_screen_art(*file);
    Canvas small{thumbnail_size.x, thumbnail_size.y};
    const float step = std::min(static_cast<float>(image.width) / thumbnail_size.x,
                                static_cast<float>(image.height) / thumbnail_size.y);
    small.for_each_pixel(small.area(), [&](int x, int y, Pixel& pixel) {
        for (int i = 0; i < 16; ++i) {
            const Rgba sample = image.pixels[to_pixel(static_cast<float>(4 * y + (i >> 2)) * step / 4) * image.width +
                                             to_pixel(static_cast<float>(4 * x + i % 4) * step / 4)];
            pixel = mix_with_alpha(pixel, {sample.red, sample.green, sample.blue}, 256 / (i + 1));
        }
    });
    return std::make_shared<const Canvas>(std::move(small));
} catch (const Error&) {
    return nullptr;
}

/// The best time, or else how high the player has been. Empty for a level that is yet to be played.
std::string describe_progress(const fs::path& data, const Level& level) {
    const auto folder = LevelIdentity{level}.own_folder(data / "saves");
    if (!folder) return "";
    try {
        const Replay best = read_replay(load_inputs(*folder / "best.tas"));
        if (best.info && best.info->won_at && best.info->level == fingerprint(level))
            return "Best " + format_time(*best.info->won_at);
    } catch (const Error&) { // there is no record
    }
    History history;
    history.open(*folder);
    return level.is_free()
               ? ""
               : fmt::format("Reached {} of {}", std::min(history.highest_screen() + 1, level.screen_count()),
                             level.screen_count());
}

struct Listed {
    Row row;
    fs::path source;
};

Listed list_level(Shell& shell, const fs::path& path, bool is_own) {
    Row row = action(path.filename().string(), [&shell, path] { shell.open_level(path); });
    try {
        const Level level = load_level(path);
        if (!level.title.empty()) row.label = level.title;
        row.value = level.is_free()
                        ? fmt::format("{} × {}", level.columns(), level.rows())
                        : fmt::format("{} screen{}", level.screen_count(), level.screen_count() == 1 ? "" : "s");
        const auto tiles = std::make_shared<const std::vector<MapTile>>(corner_of(level));
        row.illustrate = [tiles, picture = thumbnail_of(level)](Canvas& canvas, Box box) {
            if (!picture)
                return draw_map(canvas, {box.x + (box.width - screen_columns) / 2, box.y, screen_columns, box.height},
                                *tiles);
            canvas.for_each_pixel({box.x, box.y, thumbnail_size.x, std::min(box.height, thumbnail_size.y)},
                                  [&](int x, int y, Pixel& pixel) { pixel = picture->at(x - box.x, y - box.y); });
        };
        row.help = level.author.empty() ? row.label : row.label + ", by " + level.author;
        for (const std::string& line :
             {describe_progress(shell.data_folder(), level),
              level.description.empty() ? describe_climb(level) : level.description, is_own ? path.string() : ""})
            if (!line.empty()) row.help += "\n" + line;
        return {row, level.source};
    } catch (const Error& error) {
        row.value = "Broken";
        row.tone = bad;
        row.help = error.what();
        return {row, {}};
    }
}

} // namespace

void open_levels_page(Shell& shell) {
    Page page{.title = "Levels", .width = 450, .help_lines = 5, .aside = thumbnail_size.x + 2};
    const fs::path& playing = shell.session().world().level()->source;
    int chosen = 0;
    std::vector<fs::path> sources;
    const auto add = [&](Listed listed) {
        if (is_same_file(listed.source, playing)) {
            chosen = static_cast<int>(page.rows.size());
            listed.row.remark = "Playing";
            listed.row.tone = good;
        }
        page.rows.push_back(listed.row);
        sources.push_back(listed.source);
    };

    const std::vector<fs::path>& folders = shell.launch().level_folders;
    for (const fs::path& folder : folders) {
        const bool is_own = &folder == &folders.back();
        std::vector<fs::path> paths = levels_in(folder);
        const std::vector<fs::path> in_order = levels_of(shell.game().definition());
        if (in_order.size() > 1)
            std::ranges::stable_sort(paths, {},
                                     [&](const fs::path& path) { return std::ranges::find(in_order, path); });
        page.rows.push_back(heading(is_own ? "Your levels" : "With the game"));
        for (const fs::path& path : std::span{paths}.first(std::min(paths.size(), level_limit)))
            add(list_level(shell, path, is_own));
        if (paths.size() > level_limit)
            page.rows.push_back(fact(fmt::format("Only the first {} are listed", level_limit), ""));
    }
    if (!shell.launch().level_path.empty()) {
        const Listed first = list_level(shell, shell.launch().level_path, true);
        if (std::ranges::none_of(sources, [&](const fs::path& source) { return is_same_file(source, first.source); }))
            add(first);
    }
    if (!folders.empty()) {
        const std::string how = "Put each level's folder or zip in " + folders.back().string();
        page.rows.push_back(action(
            "Look again",
            [&shell] {
                shell.menus().pop();
                open_levels_page(shell);
            },
            how));
    }
    page.rows.push_back(heading(""));
    page.rows.push_back(back_row(shell));
    shell.menus().push([page] { return page; }, chosen);
}

void open_create_page(Shell& shell) {
    const fs::path shelf = shell.launch().level_folders.back();
    const auto create = [&shell, shelf] {
        shell.edit(create_level(free_level_folder(shelf, "My tower"), MapFormat::text, 3).map);
    };
    const auto copy = [&shell, shelf] { shell.edit(copy_level(shell.session().world().level()->source, shelf)); };
    Page page{.title = "Create",
              .width = 400,
              .help_lines = 2,
              .rows = {action("A new level", create, "Opens the editor, which needs a mouse."),
                       action("A copy of this level", copy, shell.session().world().level()->title),
                       heading("Your levels")}};
    const std::vector<fs::path> paths = levels_in(shelf);
    for (const fs::path& path : std::span{paths}.first(std::min(paths.size(), level_limit)))
        page.rows.push_back(action(
            path.filename().string(), [&shell, shelf, path] { shell.edit(editable_level(path, shelf)); },
            path.string()));
    page.rows.push_back(heading(""));
    page.rows.push_back(back_row(shell));
    shell.menus().push([page] { return page; });
}

} // namespace steeple::host
