#pragma once

#include <steeple/game.hpp>
#include <steeple/solver.hpp>

namespace steeple::host {

/// Zips the level at `path`, with a picture of `world` unless it has one, and with the route if that is solved.
void pack_with_proof(const Game& game, const std::filesystem::path& path, const World& world, const Solution& solution,
                     const std::filesystem::path& zip);

} // namespace steeple::host
