// Opens a published map of 169 screens, with three pictures for each and an hour of sound, and then visits them all.
// `published_benchmark write FOLDER` only writes the tests' small map there, to be looked at.
#include "frontend/audio/soundscape.hpp"
#include "frontend/scene/scene.hpp"
#include "support/paths.hpp"
#include "support/picture_files.hpp"
#include "support/process.hpp"
#include "support/published_map.hpp"
#include "tower.hpp"

#include <steeple/mod_loader.hpp>

#include <fmt/format.h>

#include <chrono>

namespace fs = std::filesystem;
using namespace steeple;
using namespace steeple::test;

namespace {

constexpr int screen_count = 169, song_count = 15;

void write_large_map(const fs::path& folder) {
    write_published_map(folder);
    std::vector<Box> floors;
    for (int i = 0; i < screen_count; ++i)
        floors.push_back({i / 13 * screen_columns, i % 13 * screen_rows + 41, screen_columns, 4});
    Image grid = painted(780, 585, rgb(0), floors);
    grid.pixels[0] = {238, 124, 10};
    write_file(folder / "level.xnb", xnb_of(grid));
    write_file(folder / "props/textures/lamp.xnb", xnb_of(painted(4000, 2000, salt_stair::flame, {{0, 0, 20, 20}})));
    const std::string art = xnb_of(painted(screen_width, screen_height, salt_stair::stone, {{0, 328, 480, 32}}));
    for (int screen = 1; screen <= screen_count; ++screen) {
        for (const char* layer : {"background/bg", "midground/", "foreground/fg"})
            write_file(folder / fmt::format("screens/{}{}.xnb", layer, screen), art);
        for (const char* kind : {"props/prop", "props/hidden_walls/hidden_wall", "screens/scrolling/scroll"})
            write_file(folder / fmt::format("{}{}.xml", kind, screen),
                       published_map_xml().at(kind + std::string{"1.xml"}));
    }
    // Every other song is packed, and so is held in memory.
    const std::string samples = sine_samples(440, 3600.0 / song_count, 2);
    std::string sections;
    for (int song = 0; song < song_count; ++song) {
        write_file(folder / fmt::format("audio/background/{}.xnb", song),
                   xnb_of_sound(samples, 2, 16, song % 2 == 0 ? 0x40 : 0));
        sections += fmt::format(
            "<a><ambience><b><name>{}</name><volume>1</volume></b></ambience><screens>12</screens></a>", song);
    }
    write_file(folder / "audio/background/data/values.xml", "<a><sections>" + sections + "</sections></a>");
}

void print_row(std::string_view title, std::chrono::steady_clock::duration time) {
    const std::string status = read_file("/proc/self/status");
    fmt::print("{:48} {:12.1f} {:12.0f}\n", title, std::chrono::duration<double, std::milli>{time}.count(),
               std::stod(status.substr(status.find("VmHWM:") + 6)) / 1000);
}

void visit(const fs::path& folder) {
    using Clock = std::chrono::steady_clock;
    const auto began = Clock::now();
    const Game game = tower::game();
    WorldOptions options{.mods = load_mods({{binary_dir() / "mods", true}}).code};
    options.mods.push_back(game.mods.front());
    World world{load_level(folder), options};
    host::Scene scene{game};
    host::SoundLibrary sounds{Assets{{game.assets}}};
    const host::LoopBook book;
    host::Mixer mixer;
    host::Soundscape soundscape{book, sounds, mixer};
    Canvas canvas;
    std::vector<std::int16_t> heard(1470);
    const auto show_frame = [&] {
        world.tick();
        scene.tick(world);
        scene.draw(canvas, world);
        soundscape.update(world, {});
        mixer.render(heard);
    };
    scene.enter(world);
    do show_frame();
    while (heard.back() == 0);
    fmt::print("{:48} {:>12} {:>12}\n", "A published map of 169 screens", "ms", "peak MB");
    print_row("opening, to its first frame with sound", Clock::now() - began);

    Clock::duration worst{};
    for (int frame = 0; frame < 10 * screen_count; ++frame) {
        const int screen = frame / 10;
        world.player()->respawn({231, static_cast<float>(302 - screen * screen_height)});
        const auto before = Clock::now();
        show_frame();
        worst = std::max(worst, Clock::now() - before);
    }
    print_row("the worst frame on a visit to every screen", worst);
}

} // namespace

int main(int count, char** arguments) {
    if (count == 3) return write_published_map(arguments[2]), 0;
    if (count == 2) return visit(arguments[1]), 0;
    // It is visited by a process of its own, whose memory has not held the files.
    const TempFolder folder;
    write_large_map(folder.path());
    const ProcessResult result = run_program({fs::absolute(arguments[0]), folder.path()});
    fmt::print("{}{}", result.out, result.err);
    return result.status;
}
