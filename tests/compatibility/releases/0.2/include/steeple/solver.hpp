// Searches for a route through a level by playing it, with whatever mods the world has. See docs/solver.md.
#pragma once

#include <steeple/input_file.hpp>

#include <chrono>

namespace steeple {

/// Where the player is: the top-left corner of the hitbox, and the camera's screen, from 0.
struct Spot {
    Vec2 position{};
    int screen = 0;
};

struct SolveProgress {
    std::chrono::duration<double> elapsed{};
    /// How many resting states have been tried, and how many ticks that took.
    std::int64_t states = 0;
    std::int64_t ticks = 0;
    /// The highest at which the player has come to rest.
    Spot highest;
    /// The nearest to the goal, by way of open space and exits. It differs where a map has side rooms.
    Spot nearest;
    /// The route is found, and the survey is under way.
    bool has_route = false;
};

inline constexpr int solver_thread_limit = 256;
inline constexpr int solver_resolution_limit = 64;

struct SolveOptions {
    /// Start from a fresh player here. The route begins by making it.
    std::optional<Vec2> from = {};
    /// End on first standing on this screen, from 0, instead of at the goal.
    std::optional<int> to_screen = {};
    /// Jumps with a narrower window are not made.
    int least_window = 1;
    /// In pixels: resting places that are closer may be taken for one.
    int resolution = 1;
    /// Go on after a route is found, to list every ledge within reach and the dead ends.
    bool survey = false;
    std::optional<std::chrono::duration<double>> time_limit = {};
    /// 0 for one on each core. It changes no result of a search that finishes.
    int threads = 0;
    /// Called often, on the caller's thread.
    std::function<void(const SolveProgress&)> on_progress = {};
};

enum class SolveVerdict {
    solved,
    /// Every state that the search tells apart was tried.
    no_route,
    out_of_time,
};

/// A stretch that the player can walk along, in world pixels. On a collider, or where the player hangs between slopes,
/// it is only the place where they were first seen.
struct Ledge {
    /// From 0.
    int screen = 0;
    int left = 0;
    int right = 0;
    /// Where the feet are.
    int y = 0;

    auto operator<=>(const Ledge&) const = default;
};

/// The charge lengths, in ticks of holding jump, that land on the same ledge as a jump does.
struct JumpWindow {
    int shortest = 0;
    int longest = 0;
    /// `longest` is a full charge, so holding on does the same.
    bool reaches_full = false;

    [[nodiscard]] int size() const { return shortest == 0 ? 0 : longest - shortest + 1; }
};

struct RouteJump {
    /// How many ticks of the route come before its charge.
    std::int64_t tick = 0;
    Spot from;
    Spot to;
    /// -1 for left, 0 for straight up and 1 for right.
    int direction = 0;
    int hold = 0;
    JumpWindow window;
    /// From the start of the charge until the player is at rest.
    std::int64_t ticks = 0;
};

/// Ledges that lead to each other and nowhere else, the lowest first.
using DeadEnd = std::vector<Ledge>;

struct Solution {
    SolveVerdict verdict = SolveVerdict::no_route;
    /// To the end if it is solved, and otherwise to `effort.nearest`. It has been replayed.
    InputFile route;
    std::vector<RouteJump> jumps;
    /// The centre of the hitbox after each tick of the route.
    std::vector<Vec2> path;
    /// Those that the search came to rest on, the lowest first.
    std::vector<Ledge> ledges;
    /// Whether the search ran to its end with `SolveOptions::survey`. If not, `ledges` is partial and `dead_ends`
    /// empty.
    bool surveyed = false;
    std::vector<DeadEnd> dead_ends;
    SolveProgress effort;
    /// What the user should know, such as a mod's fault that ruled out some moves.
    std::vector<std::string> notes;

    /// The first of the jumps with the narrowest window. Null if there are no jumps.
    [[nodiscard]] const RouteJump* tightest_jump() const;
};

/// Searches on forks, from the state that `world` is in. Throws an Error for a bad option, a world with no player, a
/// mod that crashes, or one whose state outside the world makes the route play differently a second time.
Solution solve(const World& world, const SolveOptions& options = {});

/// The lowest place on a screen, from 0, where a fresh player can stand: a value for `SolveOptions::from`.
/// Throws an Error if there is none.
Vec2 standing_place_on(const World& world, int screen);

/// Writes the route as an input file. An earlier file is replaced only by a whole new one.
void save_route(const Solution& solution, const std::filesystem::path& file);

/// Draws the level with the route, the ledges within reach, the dead ends and the tightest jumps, as a PNG. Needs
/// steeple::frontend, and no display.
void save_route_map(const World& world, const Solution& solution, const std::filesystem::path& file);

} // namespace steeple
