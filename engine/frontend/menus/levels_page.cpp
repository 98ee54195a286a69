// The choice of level, with a small map of each.
#include "base/strings.hpp"
#include "frontend/levels.hpp"
#include "frontend/menus/pages.hpp"
#include "level/level_files.hpp"

#include <fmt/format.h>

#include <steeple/level.hpp>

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
        if (std::error_code ignored; (entry->is_directory(ignored) || is_tiled_map(entry->path())) &&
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
    canvas.each({box.x, box.y, screen_columns, box.height}, [&](int x, int y, Pixel& pixel) {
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
    return first != nullptr && last != nullptr && first != last ? fmt::format("From {} to {}", first->name, last->name)
                                                                : "";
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
        row.illustrate = [tiles](Canvas& canvas, Box box) { draw_map(canvas, box, *tiles); };
        row.help = row.label;
        for (const std::string& line : {describe_climb(level), is_own ? path.string() : ""})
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
    Page page{.title = "Levels", .width = 400, .help_lines = 4, .aside = screen_columns + 2};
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
        const std::string how = "Put each level's folder in " + folders.back().string();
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

} // namespace steeple::host
