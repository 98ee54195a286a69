// Damaged files for the front end's parsers, which need no display.
#include "damage.hpp"
#include "support/files.hpp"
#include "support/paths.hpp"

#include "frontend/audio/loop_book.hpp"
#include "frontend/audio/synth.hpp"
#include "frontend/draw/font.hpp"
#include "look/menu_ornaments.hpp"
#include "look/sprite.hpp"
#include "look/theme.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::asset_formats_test {
namespace fs = std::filesystem;

namespace {

void check_asset(const std::string& good, const Callback<void, const fs::path&>& read) {
    const TempFolder folder;
    check_survives_damage(good, [&](const std::string& text) { read(write_file(folder / "asset.txt", text)); });
}

} // namespace

TEST_CASE("damaged sprites") {
    check_asset("; a note\n[palette]\noutline = 1a1020\nr = e8433f\ns = ffe2bd\n[idle]\n.rr.\nrssr\n[walk]\nrr\nss\n",
                [](const fs::path& file) {
                    tower::SpriteSheet{file, {"idle"}};
                });
}

TEST_CASE("damaged fonts") {
    check_asset(read_file(source_dir() / "assets" / "font.txt"),
                [](const fs::path& file) { (void)host::Font{file}.wrap("Any text, café included", 40); });
}

TEST_CASE("damaged themes") {
    const TempFolder folder;
    write_file(folder / "parts.txt", "[moon]\ndisc 10,10 5 : glow\n");
    check_survives_damage("[scenery]\nparts.txt\n[Moat]\nsky = 141a3c 1a2147 202c54 27385e 325070\nglow = f6e8a8\n"
                          "tones = 121c2c 1e3040 304c58 4c7074 7c9c90\nstone = 0b0f19 1a2430 2a3a42 425a56 6c8c7a\n"
                          "top = d2ec8e 72a852\nscreen = moon moon\n[Keep]\nlike = Moat\nmasonry = rubble\n"
                          "shadow = 30\nmotes = leaves\nabove = moon\n",
                          [&](const std::string& text) { tower::Themes{write_file(folder / "themes.txt", text)}; });
}

TEST_CASE("damaged scenery") {
    check_asset("[room]\nbox -9,-16 18,16 : glow lattice\ntwin 0,-30 ~12,-26 13,-16 : 3 round\nlamp 0,-8 70 : glow\n"
                "ring 1,2 9 2 : 4\narch 0,0 8,20 : 5\nline 8,1 0,0 ~5,5 9,30 : 2\nridge 20 90 : 6 far 20\n"
                "[tower]\nrepeat 3 0,60 box 90,170 60,24 : 4\nat 120,140 room\n"
                "at 120,132 spin 20 mirror poly 0,0 300,-24 300,24 : glow 12%\n",
                [](const fs::path& file) { tower::Scenery{}.read(file); });
}

TEST_CASE("damaged sound recipes") {
    check_asset("[jump]\npulse 180 420 0 9 0.22\nnoise 900 400 2 4 0.15\n[land]\nsine 110 50 0 8 0.6\n",
                [](const fs::path& file) {
                    for (const AssetSection& recipe : read_asset(file)) host::synthesise(recipe);
                });
}

TEST_CASE("damaged shapes of the menus") {
    check_asset("; a note\n[logo]\n.##.\n####\n[bell]\n.#.\n###\n", [](const fs::path& file) {
        tower::MenuOrnaments{file, "logo", 3};
    });
}

TEST_CASE("damaged loops") {
    const host::SoundLibrary sounds{Assets{{source_dir() / "assets"}}};
    check_asset(read_file(source_dir() / "assets" / "loops.txt"), [&](const fs::path& file) {
        host::LoopBook{file, sounds};
    });
}

} // namespace steeple::test::asset_formats_test
