#include "frontend/audio/soundscape.hpp"
#include "frontend/audio/synth.hpp"
#include "listening.hpp"
#include "on_screen.hpp"
#include "shell_fixture.hpp"
#include "support/one_of.hpp"
#include "support/picture_files.hpp"
#include "support/published_map.hpp"
#include "support/says.hpp"
#include "tower.hpp"

#include <steeple/colliders.hpp>
#include <steeple/items.hpp>
#include <steeple/level_tools.hpp>
#include <steeple/paths.hpp>
#include <steeple/steeple.hpp>

#include <catch2/catch.hpp>
#include <fmt/format.h>

namespace steeple::test::published_look_test {

namespace fs = std::filesystem;
using namespace salt_stair;
namespace {

struct Salt : ShellFixture {
    Salt() {
        level = write_published_map(folder / "levels" / "salt");
        own_mods = tower::game().mods;
        for (const char* mod : {"jk_items", "jk_switch_blocks"}) install(mod);
        start();
    }
    void go(Vec2 place, int frames = 2) {
        session->world().player()->respawn(place);
        wait(frames);
    }
    std::optional<Box> where(Pixel colour) { return picture().find(colour); }
    bool comes_to_read(const std::string& text, int frames = 400) {
        for (; frames > 0 && !reads(text); frames -= 20) wait(20);
        return frames > 0;
    }
};

/// The soundscape and its mixer, with no device.
struct SaltSounds {
    TempFolder folder;
    World world{load_level(write_published_map(folder.path()))};
    host::SoundLibrary sounds{Assets{{assets_folder()}}};
    host::LoopBook book{assets_folder() / "loops.txt", sounds};
    host::Mixer mixer;
    host::Soundscape soundscape{book, sounds, mixer};
    host::Soundscape::Volumes volumes;
    bool at_title = false;

    Samples listen(int frames) {
        Samples stereo(std::size_t{2} * host::sample_rate / 60), heard;
        while (frames-- > 0) {
            soundscape.update(world, volumes, at_title);
            mixer.render(stereo);
            std::ranges::copy(left_channel(stereo), std::back_inserter(heard));
        }
        return heard;
    }
    /// A packed file is unpacked on another thread.
    bool comes_to_hear(double hz) {
        return eventually([&] { return share_at(listen(6), hz) > 0.9; }, std::chrono::milliseconds{2});
    }
    void go(Vec2 place) {
        world.player()->respawn(place);
        world.tick();
    }
};

} // namespace

TEST_CASE_METHOD(Salt, "layers scroll at their speeds and depths, and props are mirrored and animated") {
    CHECK(where(cloud).value().x == 100);
    CHECK(where(flame).value().x == 306);
    CHECK(picture().at(445, 10) == mist);
    wait(50);
    CHECK(where(cloud).value().x == 100 - 17);
    CHECK(where(cloud).value().y == 40);
    CHECK((where(ember) && !where(flame)));
    CHECK((picture().at(445, 65) == vine && picture().at(445, 25) == mist));
}

TEST_CASE_METHOD(Salt, "a hidden wall and its props fade while the player is in its trigger") {
    CHECK((where(wall) && where(plaque) && !where(coin)));
    go({92, 302}, 20);
    CHECK(where(wall));
    go({70, 302}, 6);
    CHECK((!where(wall) && !where(coin)));
    wait(7);
    CHECK((where(coin) && !where(plaque) && picture().hero()));
    go({200, 302}, 13);
    CHECK((where(wall) && where(plaque)));
}

TEST_CASE_METHOD(Salt, "weather keeps within its mask, and an earthquake shakes its screen") {
    go({231, -58});
    const Picture rainy = picture();
    std::array<int, 2> drops{};
    for (int y = 70; y < 200; ++y)
        for (int x = 0; x < screen_width; ++x) drops[x / 240] += rainy.at(x, y) != sky ? 1 : 0;
    CHECK((drops[0] == 0 && drops[1] > 50));
    go({100, -418});
    const int x = picture().hero().value().x;
    wait(4);
    CHECK(std::abs(picture().hero().value().x - x) == 2);
}

TEST_CASE_METHOD(Salt, "a sign and a character speak, by what the player has done") {
    go({325, 302});
    CHECK(reads("Mind the gap."));
    go({231, 302});
    CHECK(comes_to_read("MESSAGE OF SALT"));
    go({200, -58});
    CHECK((where(hermit).value().x == 82 && !where(mouth)));
    go({105, -58});
    CHECK((reads("Up, is it?") && where(mouth)));
    CHECK(comes_to_read("Still here."));
    go({30, 302});
    CHECK(reads("Found: Silver"));
    go({100, -418});
    go({105, -58});
    CHECK((reads("You saw the top.") && comes_to_read("A coin!", 600)));
}

TEST_CASE_METHOD(Salt, "an area is announced on the screen that unlocks it") {
    wait(5);
    CHECK_FALSE(reads("The Flats", 2));
    go({231, -58});
    CHECK_FALSE(reads("LOCATION HIGH PANS", 2));
    go({100, -418});
    CHECK(reads("LOCATION HIGH PANS", 2));
}

TEST_CASE_METHOD(Salt, "the goal shows, and a win brings the pictures that were earned and the credits") {
    const bool has_coin = ONE_OF(false, true);
    if (has_coin) go({30, 302});
    go({322, -610});
    CHECK(picture().at(409, 113) == host::gold);
    go({322, -750}, 1);
    CHECK(where(stone)); // the empty screen above is not shown
    go({400, -610}, 200);
    REQUIRE(progress().won);
    CHECK(picture().at(9, 9) == dawn);
    wait(240);
    CHECK((picture().at(9, 9) == reward) == has_coin);
    CHECK(comes_to_read("its maker"));
    CHECK(comes_to_read("Look around"));
}

TEST_CASE_METHOD(Salt, "the blocks have the map's settings, and its files are read again when they change") {
    const auto is_there = [&](int column) { return Colliders{session->world()}.is_tile_on(column, -15); };
    wait(99);
    CHECK((is_there(20) && is_there(30) && !is_there(40)));
    wait(1);
    CHECK_FALSE(is_there(20));
    CHECK(session->world().level()->mod_data.at("community_blocks") == R"({"silent_warp":true})");

    start({.level_path = level});
    wait(20);
    write_file(level / "props/prop1.xml", "<PropCollection><Props><PropData>");
    CHECK(eventually([&] { return wait(6), !where(flame) && !where(ember); }));
    CHECK((where(cloud) && comes_to_read("valid", 40)));
}

TEST_CASE_METHOD(SaltSounds, "ambience and music follow the screen, and songs are played once") {
    at_title = true;
    CHECK(share_at(listen(60), overture) > 0.3);
    at_title = false;
    CHECK(comes_to_hear(drips));
    go({231, -58});
    CHECK(comes_to_hear(organ));
    volumes.music = 0;
    listen(20);
    CHECK(peak(listen(6)) == 0);
    volumes.music = 1;
    go({100, -418});
    CHECK((comes_to_hear(fanfare) && comes_to_hear(organ)));
    go({231, -58});
    listen(1);
    go({100, -418});
    CHECK(share_at(listen(60), fanfare) < 0.01);
    go({400, -610});
    CHECK(comes_to_hear(finale));
    CHECK(sounds.take_complaints().empty());
}

TEST_CASE("an XNB sound of 8 bits is read, and goes on from its bookmark") {
    const TempFolder folder;
    const std::string file =
        write_file(folder / "a.xnb", xnb_of_sound("\x80\xC0\x40\xA0", 1, 8, ONE_OF(0, 0x40, 0x80)));
    const host::Bookmark bookmark = std::make_shared<std::atomic<std::int64_t>>(5);
    Samples samples(3);
    CHECK(host::open_sound_file(file, host::AtEnd::stop, bookmark).value().read(samples) == 3);
    CHECK(samples == Samples{16384, -16384, 8192});
    CHECK(*bookmark == 8);
}

TEST_CASE("check lists what a map has and Steeple does not use, and what it names and lacks") {
    const TempFolder folder;
    const fs::path map = write_published_map(folder / "map");
    const auto said = [](const fs::path& level) { return run_steeple({"check", level}); };
    const ProcessResult result = said(map);
    CHECK(result.out == "No mistakes found.\n");
    CHECK(std::ranges::count(result.err, '\n') == 3);
    for (const char* part : {"king: not used: base.xnb", "raven: not used: raven.ravset", "the game's own"})
        CHECK_THAT(result.err, Catch::Contains(part));

    convert_level(map, folder / "copy");
    CHECK(load_level(folder / "copy").mod_data == load_level(map).mod_data);
    CHECK(std::ranges::count(said(folder / "copy").err, '\n') == 1);

    write_file(map / "props/textures/lamp.xnb", "XNB");
    write_file(map / "audio/background/drips.xnb", "RIFF");
    CHECK_THAT(said(map).out,
               Catch::Contains("lamp.xnb: the XNB is damaged") && Catch::Contains("drips.xnb: this is not an XNB"));
}

TEST_CASE_METHOD(OnScreen, "in the window, a published map's sound changes with the screen", "[window]") {
    level = write_published_map(folder / "salt");
    sound_driver = "disk";
    const auto hears = [&](double hz) {
        return eventually([&] {
            const Samples heard = read_recording(folder / "sound.raw");
            return heard.size() > 4410 && share_at(std::span{heard}.last(4410), hz) > 0.8;
        });
    };
    launch({"--practice"});
    CHECK(hears(drips));
    desktop.xdotool("key Prior");
    CHECK(hears(organ));
    desktop.close_window();
}

} // namespace steeple::test::published_look_test
