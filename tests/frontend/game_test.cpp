// What commands and buttons do to a session, tick by tick and with no window.
#include "frontend/window/gameplay.hpp"
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/reading.hpp"
#include "tower.hpp"

#include <steeple/mod_code.hpp>
#include <steeple/paths.hpp>

#include <catch2/catch.hpp>

namespace steeple::test::game_test {
using host::Button;
using host::Command;

namespace {

/// Two screens, and a goal a short walk to the right of the start.
Level short_level() {
    Level level = parse_level_text(floors_map(2));
    level.title = "Short";
    level.goals = {{0, {400, 0, 80, 360}}};
    return level;
}

class FailsOnTickTen : public Mod {
    void setup() override {
        world().player()->get<BodyComp>()->append("flaky.step", [](BehaviourContext& context) {
            if (context.world().ticks() == 9) throw Error{"out of rope"};
        });
    }
};

struct Played {
    explicit Played(const WorldOptions& options = {}) : session{short_level(), {options, folder.path()}} {}

    TempFolder folder;
    Session session;
    host::Gameplay game{tower::game(), session, {.muted = true}};

    void wait(int ticks) {
        while (ticks-- > 0) game.advance();
    }
    void hold(Button button, int ticks) {
        game.set_button(button, 0, true);
        wait(ticks);
        game.set_button(button, 0, false);
    }
    [[nodiscard]] std::int64_t now() const { return session.world().ticks(); }
    [[nodiscard]] const Body& body() const { return session.world().player()->body(); }
    [[nodiscard]] const steeple_progress& progress() const { return session.world().player()->progress(); }
};

} // namespace

TEST_CASE_METHOD(Played, "the devices' buttons are recorded, and the front end leaves no trace in the hash") {
    hold(Button::right, 12);
    hold(Button::jump, 20);
    wait(60);
    REQUIRE(session.flush());

    World bare{short_level()};
    std::string script;
    for (const InputSpan& span : load_inputs(session.replay_path()).spans) {
        for (std::int64_t tick = 0; tick < span.ticks; ++tick) apply(bare, span.input);
        script += std::string(span.ticks, span.input.buttons.jump ? 'J' : span.input.buttons.right ? 'R' : '.');
    }
    CHECK(script == std::string(12, 'R') + std::string(20, 'J') + std::string(60, '.'));
    CHECK(bare.hash() == session.world().hash());
    CHECK(!session.marks().any());
}

TEST_CASE_METHOD(Played, "a pause or a loss of focus keeps a charge until the next press") {
    game.set_button(Button::jump, 0, true);
    wait(10);
    SECTION("focus") { game.lose_input(); }
    SECTION("pause") {
        game.run(Command::pause);
        game.set_button(Button::jump, 0, false);
        game.run(Command::pause);
    }
    wait(100);
    CHECK(now() == 10);
    hold(Button::jump, 10);
    wait(1);

    World unbroken{short_level()};
    for (int tick = 0; tick < 21; ++tick) unbroken.tick({.jump = tick < 20});
    CHECK(session.world().hash() == unbroken.hash());
    CHECK(!session.marks().any());
}

TEST_CASE_METHOD(Played, "the keys that move in time do nothing outside practice mode") {
    hold(Button::right, 30);
    for (const Command command : {Command::step_back, Command::seek_start, Command::screen_up, Command::load_slot})
        game.run(command);
    game.set_rewinding(true);
    wait(5);
    CHECK(now() == 35);
    CHECK(!session.marks().any());
}

TEST_CASE_METHOD(Played, "practice mode rewinds, keeps savestates and goes to screens") {
    game.run(Command::practice);
    hold(Button::right, 10);
    const std::uint64_t at_ten = session.world().hash();
    game.choose_slot(3);
    game.run(Command::save_slot);
    hold(Button::left, 30);
    CHECK(!session.marks().any());

    SECTION("a held key does not leak into the ticks that a rewind runs again") {
        game.set_rewinding(true);
        hold(Button::jump, 15);
        CHECK(session.world().hash() == at_ten);
    }
    SECTION("slots") {
        game.choose_slot(4);
        game.run(Command::load_slot);
        CHECK(now() == 40);
        game.choose_slot(3);
        game.run(Command::load_slot);
        CHECK(session.world().hash() == at_ten);
    }
    SECTION("screens") {
        game.run(Command::screen_up);
        game.run(Command::screen_up);
        wait(5);
        CHECK((body().screen == 1 && body().grounded));
    }
    CHECK(session.marks().practised);
}

TEST_CASE_METHOD(Played,
                 "whatever moves in time or place does so in a copy, and leaving practice returns to the climb") {
    hold(Button::left, 100);
    const std::uint64_t climb = session.world().hash();
    game.run(Command::practice);
    game.run(Command::save_slot);
    game.run(ONE_OF(Command::seek_start, Command::seek_back, Command::step_back, Command::step_forward,
                    Command::screen_up, Command::load_slot));
    session.set_paused(false);
    hold(Button::right, 300);
    game.run(Command::new_run); // which must ask, even if the copy has won
    REQUIRE(session.flush());
    CHECK(Session{short_level(), {.data = folder.path()}}.world().hash() == climb);

    game.run(Command::practice);
    wait(10);
    CHECK((session.world().hash() == climb && !session.marks().any()));
    hold(Button::right, 300);
    CHECK(session.best_ticks() == progress().won_at);
}

TEST_CASE_METHOD(Played, "playback pauses, steps, changes speed and seeks, and ignores the buttons") {
    session.play(write_file(folder / "file.tas", "60,L\n940\n"));
    hold(Button::right, 11);
    CHECK(body().position.x == 231 - 15);
    game.run(Command::pause);
    wait(5);
    CHECK(now() == 11);
    game.run(Command::step_forward);
    CHECK(now() == 12);
    game.run(Command::step_back);
    game.run(Command::step_back);
    CHECK(now() == 10);
    game.run(Command::pause);
    game.run(Command::faster);
    game.run(Command::faster);
    wait(10);
    CHECK(now() == 50);
    game.run(Command::seek_forward);
    CHECK(now() == 350);
    game.run(Command::seek_end);
    CHECK(now() == 1000);
    game.run(Command::seek_back);
    game.run(Command::take_over);
    const float x = body().position.x;
    hold(Button::right, 11);
    CHECK(body().position.x == x + 15);
}

TEST_CASE_METHOD(Played, "a new run must be asked for twice, and the keys and the hero go on working in it") {
    hold(Button::right, 20);
    game.run(Command::new_run);
    wait(400);
    game.run(Command::new_run);
    CHECK(now() == 420);
    game.run(Command::new_run);
    CHECK(now() == 0);
    const int standing = Picture::of(game.draw()).hero().value().y;
    hold(Button::jump, 20);
    CHECK(Picture::of(game.draw()).hero().value().y >= standing + 6);
}

TEST_CASE("a mod that fails in mid-charge is named on screen, and the charge and the keys go on") {
    Played played{{.mods = {mod_from_class<FailsOnTickTen>({.id = "flaky", .version = "1.0.0"})}}};
    const auto shows_message = [&] { return shows(Picture::of(played.game.draw()), "flaky"); };
    CHECK(!shows_message());
    played.hold(Button::jump, 20);
    played.wait(1);
    CHECK(played.session.world().mods().empty());
    CHECK(shows_message());
    CHECK(played.body().velocity.y == Approx(-8.742858 * 21 / 36));
}

} // namespace steeple::test::game_test
