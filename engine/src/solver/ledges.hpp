// Says which ledge a body is on.
#pragma once

#include "solver/moves.hpp"

#include <steeple/body.hpp>

#include <unordered_map>

namespace steeple::solver {

/// A ledge is a row of tiles, unbroken by a wall or by a gap that the body could fall into; or one collider.
class Ledges {
public:
    explicit Ledges(const WorldView& world) : terrain_{world.terrain()} {}

    [[nodiscard]] Footing under(const Body& body);

private:
    /// `up` is the step from a row to the one over the body's head: -1, or 1 for a body that is upside down.
    [[nodiscard]] Footing trace(Tile tile, const Body& body, int up) const;

    Terrain terrain_;
    /// By the tile that was stood on, and the body's size and way up.
    std::unordered_map<std::uint64_t, Footing> known_;
};

} // namespace steeple::solver
