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

/// Every grain, worked out once so that painting only looks it up.
class Grains {
public:
    /// It divides the height of a screen, so screens join.
    static constexpr int period = 120;

    Grains();

    /// A screen's width of steps: -2 in a joint, -1 or 0 on a face and 1 on a highlight. Any `y` will do.
    [[nodiscard]] const std::int8_t* row(Grain grain, int y) const;

private:
    std::vector<std::int8_t> steps_;
};

} // namespace steeple::tower
