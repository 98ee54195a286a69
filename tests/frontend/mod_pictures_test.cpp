// What mods draw and say, as the front end shows it; and the samples, from their real libraries.
#include "frontend/window/gameplay.hpp"
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/pictures.hpp"
#include "support/room.hpp"
#include "support/says.hpp"
#include "tower.hpp"

#include <steeple/colliders.hpp>
#include <steeple/paths.hpp>

#include <stb_image_write.h>

namespace steeple::test::mod_pictures_test {

namespace {

using Corners = std::array<int, 4>;

constexpr Rgba ink{1, 2, 3};

Picture screenshot(const World& world) {
    const TempFolder folder;
    save_screenshot(world, folder / "shot.png");
    return Picture::load(folder / "shot.png");
}

Corners extent(const Picture& picture, std::uint32_t colour = 0x010203) {
    const Box box = picture.find(rgb(colour)).value_or(Box{});
    return {box.x, box.y, box.width, box.height};
}

Picture drawn(void (*draw)(const Frame&), const HookPlace& place = {"test"}, Space space = Space::world) {
    World world = Room{}.world();
    Drawing{world}.add_layer(place, space, draw);
    Picture picture = screenshot(world);
    CHECK(world.take_reports() == std::vector<std::string>{});
    return picture;
}

WorldOptions with_sample(const std::string& id) {
    const auto is_other = [&](const ModCode& mod) { return mod.id() != id; };
    LoadedMods at_first = load_mods({{bundled_mods_folder(), true}});
    CHECK(std::all_of(at_first.code.begin(), at_first.code.end(), is_other));
    LoadedMods mods = load_mods({{bundled_mods_folder(), true}}, {{id, true}});
    std::erase_if(mods.code, is_other);
    REQUIRE(mods.code.size() == 1);
    return {.mods = mods.code};
}

} // namespace

TEST_CASE("a C mod's folder gives it a sprite and a sound, and its drawing is in the screenshot") {
    const TempFolder mods;
    write_file(mods / "badge/badge.so", read_file(library_path("badge")));
    const std::string boing = write_file(mods / "badge/assets/boing.wav", "not a sound").string();
    const std::array<Rgba, 2> pixels{Rgba{250, 0, 250}, Rgba{0, 250, 0, 0}};
    stbi_write_png((mods / "badge/assets/badge.png").c_str(), 2, 1, 4, pixels.data(), 0);
    World world = Room{}.world({.mods = load_mods({{mods.path()}}).code});
    hold(world, {}, 5);

    const Picture picture = screenshot(world);
    CHECK(extent(picture, 0xFA00FA) == Corners{40, 50, 4, 4});
    CHECK_FALSE(picture.find(rgb(0x00FA00)));
    CHECK(extent(picture) == Corners{40, 70, 15, 2});
    CHECK_FALSE(filter_sound(world, {"splat"}));
    CHECK(filter_sound(world, {"jump"}) == Sound{"jump", boing});
    CHECK(take_lines(world) == std::vector<TextLine>{{"Boing!"}});

    host::Speaker speaker{Assets{{assets_folder()}}};
    speaker.request("jump");
    CHECK_THAT(speaker.play_requests(world).at(0), says({boing, "cannot be played"}));
    speaker.request("jump");
    CHECK(speaker.play_requests(world).empty());

    write_file(mods / "badge/assets/badge.png", "\x89PNG cut off");
    World damaged = Room{}.world({.mods = world.mods()});
    CHECK_FALSE(screenshot(damaged).find(rgb(0x010203)));
    CHECK_THAT(damaged.take_reports().at(0), says({"badge.png", "not a whole PNG"}));
}

TEST_CASE("each figure covers the pixels that it names") {
    const Picture box = drawn([](const Frame& frame) { frame.rectangle({10, 20, 30, 40}, ink, 2); });
    CHECK(extent(box) == Corners{10, 20, 30, 40});
    CHECK((box.at(11, 30) == rgb(0x010203) && box.at(12, 30) != rgb(0x010203)));
    CHECK(extent(drawn([](const Frame& frame) { frame.line({30, 90}, {10, 20}, ink); })) == Corners{10, 20, 21, 71});
    CHECK(extent(drawn([](const Frame& frame) { frame.line({-1e7, 9}, {1e7, 9}, ink, 3); })) == Corners{0, 8, 480, 3});
    CHECK(extent(drawn([](const Frame& frame) { frame.circle({50, 60}, 5, ink, 1); })) == Corners{45, 55, 11, 11});
    const Picture wedge = drawn([](const Frame& frame) { frame.polygon({{10, 10}, {50, 10}, {10, 30}}, ink); });
    CHECK((wedge.at(15, 15) == rgb(0x010203) && wedge.at(45, 25) != rgb(0x010203)));
    const Corners words = extent(drawn([](const Frame& frame) { frame.text({200, 40}, "H\nH", {ink, Align::right}); }));
    CHECK((words[0] + words[2] == 199 && words[1] == 40 && words[3] > 10));

    const Picture sprite = drawn([](const Frame& frame) {
        Drawing{frame.world()}.define_image("strip", 3, {{9, 9, 9}, {255, 255, 255}, {255, 0, 255}});
        frame.sprite({10, 10}, "strip", {.part = {1, 0, 2, 1}, .tint = ink, .flip = Flip::x, .scale = 2});
    });
    CHECK(extent(sprite, 0x010003) == Corners{10, 10, 2, 2});
    CHECK(extent(sprite) == Corners{12, 10, 2, 2});
}

TEST_CASE("a layer is covered by the stock layers after it, and can hide them") {
    constexpr auto flood = +[](const Frame& frame) { frame.rectangle(frame.view(), ink); };
    const Picture plain = screenshot(Room{}.world());
    const Picture behind = drawn(flood, {.name = "test", .before = "terrain"});
    CHECK((behind.hero() && behind.at(100, 200) == rgb(0x010203) && behind.at(100, 340) == plain.at(100, 340)));
    CHECK_FALSE(drawn(flood).hero());
    CHECK_FALSE(drawn([](const Frame& frame) { frame.hide_layer("player"); }).hero());
    CHECK(drawn([](const Frame& frame) { frame.hide_layer("backdrop"); }).at(100, 200) == rgb(0x000000));
}

TEST_CASE("a flipped view turns the world's layers and not the screen's") {
    constexpr auto mark = +[](const Frame& frame) {
        frame.rectangle({10, 20, 5, 5}, ink);
        frame.flip_view(Flip::y);
    };
    CHECK(extent(drawn(mark)) == Corners{10, 335, 5, 5});
    const Picture on_screen = drawn(mark, {"test"}, Space::screen);
    CHECK(extent(on_screen) == Corners{10, 20, 5, 5});
    CHECK(on_screen.hero().value().y < 60);
}

TEST_CASE("a body that is upside down hangs from the top of its hitbox") {
    World world = Room{}.world();
    const Box body = hitbox(world.player()->body());
    const Box upright = screenshot(world).hero().value();
    world.player()->body().upside_down = true;
    const Box hanging = screenshot(world).hero().value();
    CHECK(hanging.y - body.y == body.y + body.height - (upright.y + upright.height));
    CHECK(hanging.y != upright.y);
    CHECK(drawn([](const Frame& frame) { frame.flip_player(Flip::y); }).hero().value().y == hanging.y);
}

TEST_CASE("colliders are drawn where they are, and a block's tiles fade while it is off") {
    World world = Room{}.fill({80, 80, 32, 32}, paint::ice).world();
    host::Scene scene{tower::game()};
    scene.enter(world);
    const auto look = [&] {
        Canvas canvas;
        scene.draw(canvas, world);
        return Picture::of(canvas);
    };
    const Picture empty = screenshot(Room{}.world());
    const Picture before = look();
    const Colliders colliders{world};
    colliders.create(Shape::box(40, 16, trait::solid, {200, 0, 200}), {300, 100})->move_to({300, 150});
    colliders.switch_block(world.terrain().tile(10, 10).block, false);
    const Picture after = look();
    CHECK((after.at(300, 150) != empty.at(300, 150) && after.at(339, 165) != empty.at(339, 165)));
    CHECK((after.at(340, 165) == empty.at(340, 165) && after.at(310, 105) == empty.at(310, 105)));
    CHECK((before.at(96, 96) != empty.at(96, 96) && after.at(96, 96) == empty.at(96, 96)));
    CHECK(after.at(80, 80) != empty.at(80, 80));
}

TEST_CASE("jump_arc marks where the jump really ends, and changes nothing") {
    const int charge = ONE_OF(5, 20, 33);
    World world = Room{}.world(with_sample("jump_arc"));
    World plain = Room{}.world();
    const auto arc = [&] { return draw_frame(world, 0).layers.at(3).figures; };
    for (World* each : {&world, &plain}) hold(*each, {}, 5);
    CHECK(arc().empty());
    for (World* each : {&world, &plain}) hold(*each, {.right = true, .jump = true}, charge);
    const Box marked = std::get<figure::Rectangle>(arc().back()).box;
    CHECK(world.hash() == plain.hash());
    hold(world, {.right = true}, 1);
    do world.tick();
    while (!world.player()->body().grounded);
    CHECK(hitbox(world.player()->body()).x == marked.x);
    CHECK(hitbox(world.player()->body()).y == marked.y);
}

TEST_CASE("quiet_mode vetoes sounds, and the window's titles and dialogue") {
    Room room;
    room.level.areas = {{.name = "The Crypt"}};
    const auto shows_words = [&](const WorldOptions& options) {
        Session session{room.level, {options}};
        host::Gameplay game{tower::game(), session, {.muted = true}};
        Texts{session.world().local()}.say({"x" + std::string(8, '\n') + "x"});
        for (int i = 0; i < 10; ++i) game.advance();
        const Canvas& canvas = game.draw();
        const auto has_text = [&](Box box) {
            bool found = false;
            Canvas{canvas}.for_each_pixel(box, [&](int, int, Pixel pixel) { found |= pixel == rgb(0xF4ECDC); });
            return found;
        };
        return std::pair{has_text({20, 20, 100, 24}), has_text({236, 18, 8, 20})}; // above the hero
    };
    CHECK(shows_words({}) == std::pair{true, true});
    CHECK(shows_words(with_sample("quiet_mode")) == std::pair{false, false});
    CHECK_FALSE(filter_sound(room.world(with_sample("quiet_mode")), {"jump"}));
}

} // namespace steeple::test::mod_pictures_test
