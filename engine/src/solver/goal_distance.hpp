// The guess that orders the search. It affects how soon a route is found, never whether.
#pragma once

#include <steeple/solver.hpp>

namespace steeple::solver {

/// How far each tile is from the goal, in pixels of climbing, for a body that could fly: around walls, and through
/// the screens' exits. With no goal it leads to the top screen.
class GoalDistance {
public:
    GoalDistance(const World& world, const SolveOptions& options);

    /// `position` is the corner of the player's hitbox.
    [[nodiscard]] int at(Vec2 position) const;

private:
    [[nodiscard]] int cell_at(int x, int y) const;

    int columns_, rows_;
    /// The row whose top is at y = 0.
    int origin_row_;
    Vec2 to_centre_{};
    /// Row by row from the top of the highest screen.
    std::vector<int> distances_;
};

} // namespace steeple::solver
