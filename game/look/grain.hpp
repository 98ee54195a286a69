// The textures of stone, wood and foliage, as steps along whatever ramp of colours they are painted in.
#pragma once

#include <array>
#include <optional>

#include <steeple/canvas.hpp>

namespace steeple::tower {

enum class Grain : std::uint8_t {
    plain,
    brick,
    ashlar,
    rubble,
    slate,
    timber,
    plank,
    ribs,
    lattice,
    leaf,
    ice,
    streaks
};

/// In the order of `Grain`.
inline constexpr auto grain_names = std::to_array<std::string_view>(
    {"plain", "brick", "ashlar", "rubble", "slate", "timber", "plank", "ribs", "lattice", "leaf", "ice", "streaks"});

std::optional<Grain> grain_named(std::string_view name);

/// In pixels. It divides the height of a screen, so screens join.
inline constexpr int grain_period = 120;

/// A screen's width of steps: -2 in a joint, -1 or 0 on a face and 1 on a highlight. Any `y` will do.
const std::int8_t* grain_row(Grain grain, int y);

} // namespace steeple::tower
