// Times the loading of a full map of 169 screens in each format, and the refusal of files that are past a limit.
#include "support/files.hpp"
#include "support/picture_files.hpp"

#include <steeple/level_tools.hpp>
#include <steeple/level_watcher.hpp>

#include <fmt/format.h>

#include <ctime>
#include <random>
#include <thread>

using namespace steeple;
using namespace steeple::test;
namespace fs = std::filesystem;

namespace {

constexpr int screens = 169;

/// Prints the median processor time, which other work on the machine disturbs less than the wall's.
void measure(const std::string& title, const std::function<void()>& work) {
    std::array<double, 9> times{};
    for (double& time : times) {
        const std::clock_t start = std::clock();
        work();
        time = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::sort(times.begin(), times.end());
    fmt::print("{:<64} {:>8.2f} ms\n", title, times[times.size() / 2]);
}

void measure_refusal(const std::string& title, const std::function<void()>& work) {
    measure("refusing " + title, [&] {
        try {
            work();
        } catch (const Error&) {
            return;
        }
        throw std::logic_error{title + " was not refused"};
    });
}

/// About half of the tiles are filled, in short runs of stock blocks.
Image crowded_grid() {
    const std::vector<Rgba> colours{{0, 0, 0}, {0, 0, 0}, {255, 0, 0}, {0, 255, 255}, {255, 255, 0}, {0, 170, 170}};
    Image grid = clear_image(13 * screen_columns, 13 * screen_rows);
    std::mt19937 random{7};
    for (std::size_t at = 0; at + 8 < grid.pixels.size(); at += 1 + random() % 12)
        std::fill_n(&grid.pixels[at], 1 + random() % 8, colours[random() % colours.size()]);
    return grid;
}

/// The art's files are empty, since a screen's are read only when it is shown.
void publish(const fs::path& folder, const Image& grid) {
    write_file(folder / "level.xnb", xnb_of(grid));
    write_file(folder / "level_settings.xml",
               "<LevelSettings><About><title>Full</title><ending_screen>169</ending_screen></About></LevelSettings>");
    std::string locations;
    for (int screen = 1; screen <= screens; ++screen) {
        locations += fmt::format("<Location><start>{0}</start><end>{0}</end><name>{0}</name></Location>", screen);
        for (const char* layer : {"background/bg", "midground/", "foreground/fg"})
            write_file(folder / fmt::format("screens/{}{}.xnb", layer, screen), "");
    }
    write_file(folder / "gui/location_settings.xml", "<LocationSettings>" + locations + "</LocationSettings>");
}

void measure_loading(const TempFolder& folder) {
    const Image grid = crowded_grid();
    publish(folder / "published", grid);
    write_file(folder / "grid/level.png", png_of(grid));
    convert_level(folder / "grid", folder / "strip", {.format = MapFormat::strip});
    convert_level(folder / "grid", folder / "text", {.format = MapFormat::text});
    for (const std::string format : {"published", "grid", "strip", "text"})
        measure("169 screens, from the files to a world: " + format, [&] { World{load_level(folder / format)}; });

    Session session{load_level(folder / "published")};
    LevelWatcher watcher{folder / "published"};
    measure("169 screens, reloaded in a session", [&] {
        if (!watcher.reload(session)) throw std::logic_error{watcher.error()};
    });
    measure("169 screens, one look at 510 files for a change", [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{110}); // until the watcher's next look
        watcher.update(session);
    });
    measure("169 screens, checked", [&] { check_level(folder / "grid"); });

    write_file(folder / "padded/level.png", png_of_rows(60, 45, std::string(64 << 20, '\0')));
    measure("one screen, in a PNG that inflates to 64 MiB", [&] { load_level(folder / "padded"); });
}

void measure_refusals(const TempFolder& folder) {
    const auto map = [&](const std::string& title, const fs::path& name, std::string_view bytes) {
        const fs::path file = write_file(folder / title / name, bytes);
        measure_refusal(title, [&] { load_level(file); });
    };
    map("a PNG that states a billion screens", "level.png", png_of_rows(60 << 15, 45 << 15, ""));
    map("an XNB that states a billion screens", "level.xnb", xnb_of({60 << 15, 45 << 15, {}}));
    map("a map of 17 MiB", "level.txt", std::string(17 << 20, '#'));
    std::string rows;
    for (int row = 0; row < 2000 * screen_rows; ++row) rows += std::string(screen_columns, '.') + '\n';
    map("a text map of 2,000 screens", "level.txt", rows);

    write_file(folder / "deep/level.png", png_of(clear_image(60, 45)));
    write_file(folder / "deep/level.json", std::string(1 << 20, '['));
    measure_refusal("JSON nested a million deep", [&] { load_level(folder / "deep"); });
    write_file(folder / "loop.tas", "Read,loop.tas");
    measure_refusal("an input file that reads itself", [&] { load_inputs(folder / "loop.tas"); });
    measure_refusal("an input file of 10^18 ticks", [] { parse_inputs("1000000000000000000,J"); });
}

} // namespace

int main() {
    const TempFolder folder;
    measure_loading(folder);
    measure_refusals(folder);
}
