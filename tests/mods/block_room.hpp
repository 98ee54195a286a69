// A room with the bundled mods that are on by default.
#pragma once

#include "support/paths.hpp"
#include "support/room.hpp"
#include "support/traces.hpp"

#include <catch2/catch.hpp>

namespace steeple::test {

inline WorldOptions with_block_mods() {
    static const WorldOptions options{.mods = load_mods({{binary_dir() / "mods", true}}).code};
    return options;
}

/// The player starts at x = 231, 18 wide, on a floor at y = 328.
struct BlockRoom : Room {
    static constexpr Box floor{0, 328, 480, 8}, air{0, 0, 480, 328};

    BlockRoom() : Room{2} {}
    World& start() {
        made.emplace(level, with_block_mods());
        REQUIRE(made->mod_failures().empty());
        return *made;
    }
    Body& play(const std::string& inputs) {
        play_trace(made ? *made : start(), parse_inputs(inputs));
        return made->player()->body();
    }
    /// How far one more tick takes the player.
    Vec2 step(const std::string& buttons = "") {
        const Vec2 before = play("").position;
        return play("1," + buttons).position - before;
    }
    Body& throw_from(Vec2 position, Vec2 velocity) { return launch(made ? *made : start(), position, velocity); }

    std::optional<World> made;
};

} // namespace steeple::test
