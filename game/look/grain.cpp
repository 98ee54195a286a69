#include "look/grain.hpp"

#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

constexpr int period = grain_period;

/// Courses of blocks whose joints never line up, each block lit along its top.
int coursed(int x, int y, int width, int height) {
    const int course = y / height;
    const int down = y % height;
    const int along = x + course % 2 * width / 2 + noise_between(0, width / 4, course);
    const int across = along % width;
    if (down == height - 1 || across == 0) return -2;
    const float wear = noise(along / width, course);
    const int face = wear < 0.25F ? -1 : wear < 0.85F ? 0 : 1;
    const bool is_large = height > 6;
    if (is_large && across == 1 && down % (height - 2) == 0) return -1;
    if (is_large && down > 1 && noise(along / 3, y) < 0.05F) return face - 1;
    return down == 0 ? std::min(face + 1, 1) : face;
}

/// Voronoi cells, shaded as rounded stones.
int rubble(int x, int y) {
    constexpr Point cell{12, 8};
    int nearest = 9999, second = 9999, below = 0, stone = 0;
    for (int row = y / cell.y - 1; row <= y / cell.y + 1; ++row)
        for (int column = x / cell.x - 1; column <= x / cell.x + 1; ++column) {
            const int site = noise_between(0, 4095, column, wrap(row, period / cell.y));
            const int across = x - column * cell.x - site % 11;
            const int down = y - row * cell.y - 1 - site / 11 % 6;
            const int distance = across * across + 2 * down * down;
            second = std::min(second, std::max(distance, nearest));
            if (distance >= nearest) continue;
            nearest = distance;
            below = down + across / 3;
            stone = site;
        }
    if (second - nearest < 14) return -2;
    return std::clamp((below < -1 ? 1 : below > 1 ? -1 : 0) - (stone % 5 == 0 ? 1 : 0), -1, 1);
}

/// Overlapping rounded tiles.
int slate(int x, int y) {
    constexpr std::array hem{2, 4, 5, 5, 5, 5, 5, 4};
    const int along = x + y / 6 % 2 * 4;
    const int down = y % 6;
    if (down >= hem[along % 8]) return down == hem[along % 8] ? -2 : -1;
    const float wear = noise(along / 8, y / 6);
    if (down == 0 || wear < 0.2F) return -1;
    return wear > 0.8F || (down == 4 && along % 8 < 5) ? 1 : 0;
}

/// Boards 8 pixels across, with a long grain and a peg at each end.
int boards(int along, int across) {
    const int board = across / 8;
    const int joint = (along + noise_between(0, 59, board)) % 60;
    if (across % 8 == 7 || joint == 0) return -2;
    if ((joint == 3 || joint == 57) && across % 8 == 3) return -2;
    if (across % 8 == 0) return 1;
    const float fibre = noise((along + noise_between(0, 9, across)) / 10, across);
    return fibre < 0.25F ? -1 : fibre > 0.93F ? 1 : 0;
}

/// Sheets of metal with rolled seams.
int ribs(int x, int y) {
    if (x % 10 < 2) return x % 10 == 0 ? 1 : -2;
    const int lap = (y + x / 10 % 2 * 12) % 24;
    if (lap < 2) return lap == 0 ? -2 : 1;
    return lap < noise_between(0, 16, x / 2, (y + x / 10 % 2 * 12) / 24 % 5) - 4 ? -1 : 0;
}

int lattice(int x, int y) {
    if ((x + y) % 8 == 0 || (x - y + period) % 8 == 0) return -2;
    return noise_between(-1, 1, (x + y) / 8, (x - y + period) / 8);
}

int leaf(int x, int y) {
    const int along = x + y / 3 % 2 * 2;
    const float clump = noise(along / 4, y / 3);
    if (y % 3 == 2 || along % 4 == y % 3 * 3) return 0;
    return clump < 0.25F ? -1 : clump > 0.7F ? 1 : 0;
}

/// Slanting facets with a glint along some.
int ice_grain(int x, int y) {
    const int slant = (x + y) % period;
    if (slant % 40 < 3 || slant % 60 == 6) return 1;
    return wrap(x - y / 2, 60) < 17 || slant % 30 > 25 ? -1 : 0;
}

int streaks(int x, int y) { return noise_between(-1, 1, x / 2, (y + noise_between(0, period, x / 2)) % period / 15); }

int step_of(Grain grain, int x, int y) {
    switch (grain) {
    case Grain::brick: return coursed(x, y, 12, 5);
    case Grain::ashlar: return coursed(x, y, 22, 10);
    case Grain::rubble: return rubble(x, y);
    case Grain::slate: return slate(x, y);
    case Grain::timber: return boards(x, y);
    case Grain::plank: return boards(y, x);
    case Grain::ribs: return ribs(x, y);
    case Grain::lattice: return lattice(x, y);
    case Grain::leaf: return leaf(x, y);
    case Grain::ice: return ice_grain(x, y);
    case Grain::streaks: return streaks(x, y);
    default: return 0;
    }
}

std::vector<std::int8_t> steps_of_every_grain() {
    std::vector<std::int8_t> steps(grain_names.size() * period * screen_width);
    auto step = steps.begin();
    for (std::size_t grain = 0; grain < grain_names.size(); ++grain)
        for (int y = 0; y < period; ++y)
            for (int x = 0; x < screen_width; ++x)
                *step++ = static_cast<std::int8_t>(step_of(static_cast<Grain>(grain), x, y));
    return steps;
}

} // namespace

std::optional<Grain> grain_named(std::string_view name) {
    const auto found = std::ranges::find(grain_names, name);
    if (found == grain_names.end()) return {};
    return static_cast<Grain>(found - grain_names.begin());
}

const std::int8_t* grain_row(Grain grain, int y) {
    static const std::vector<std::int8_t> steps = steps_of_every_grain();
    return &steps[(static_cast<std::size_t>(grain) * period + wrap(y, period)) * screen_width];
}

} // namespace steeple::tower
