// Turns the moves that the search chose into an input file, by playing them once more from the start.
#pragma once

#include "solver/move_player.hpp"

namespace steeple::solver {

/// Plays `way` with no restore on the way, and fills in the solution's route, jumps and path. The player of moves is in
/// the state that the route starts from. Throws an Error if a move does not end where it did in the search.
void record_route(MovePlayer& move_player, std::optional<Vec2> from, const std::vector<Arrival>& way,
                  Solution& solution);

/// Makes a fresh player, as the route's first line does.
void begin_at(MovePlayer& move_player, std::optional<Vec2> from);

} // namespace steeple::solver
