#include "props/edges.hpp"

#include "props/geometry.hpp"

#include <map>

namespace steeple::host::physics {
namespace {

/// Clockwise from the top left. Side `i` runs from corner `i` to the next, and faces `outward[i]`.
constexpr std::array<std::array<int, 2>, 4> tile_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr std::array<std::array<int, 2>, 4> outward{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// A side or the slant of one tile.
struct Stroke {
    Vec2 from;
    Vec2 to;
    bool slippery;
    bool on_screen;

    [[nodiscard]] Vec2 way() const { return to - from; }
};

bool fills_side(const Tile& tile, int side) {
    if (!has(tile, trait::slope)) return has(tile, trait::solid | trait::sinking);
    return tile.normal_x != 0 && outward[side][0] * tile.normal_x + outward[side][1] * tile.normal_y < 0;
}

/// With a row more at each end, for the neighbours of the screen's own.
std::vector<Stroke> strokes_of(int screen, int columns, const TileSource& tile_at) {
    const auto walled = [&](int column, int row) {
        return column >= 0 && column < columns ? tile_at(column, row)
                                               : Tile{column, row, nullptr, trait::solid, {}, 0, 0};
    };
    std::vector<Stroke> strokes;
    const int top = -screen * screen_rows;
    for (int row = top - 1; row <= top + screen_rows; ++row) {
        for (int column = -1; column <= columns; ++column) {
            const Tile tile = walled(column, row);
            const auto add = [&](int first, int second) {
                const auto corner = [&](int i) {
                    return Vec2{static_cast<float>((column + tile_corners[i % 4][0]) * tile_size),
                                static_cast<float>((row + tile_corners[i % 4][1]) * tile_size)};
                };
                strokes.push_back(
                    {corner(first), corner(second), has(tile, trait::slippery), row >= top && row < top + screen_rows});
            };
            for (int side = 0; side < 4; ++side) {
                if (!fills_side(tile, side)) continue;
                if (!fills_side(walled(column + outward[side][0], row + outward[side][1]), (side + 2) % 4))
                    add(side, side + 1);
                if (!fills_side(tile, (side + 1) % 4)) add(side + 1, side + 3); // a slope's slant follows its back
            }
        }
    }
    return strokes;
}

class Links {
public:
    explicit Links(const std::vector<Stroke>& strokes) {
        for (const Stroke& stroke : strokes) {
            leaving_.emplace(std::pair{stroke.from.x, stroke.from.y}, &stroke);
            arriving_.emplace(std::pair{stroke.to.x, stroke.to.y}, &stroke);
        }
    }
    [[nodiscard]] const Stroke& next(const Stroke& stroke) const { return pick(leaving_, stroke.to, stroke, 1); }
    [[nodiscard]] const Stroke& previous(const Stroke& stroke) const {
        return pick(arriving_, stroke.from, stroke, -1);
    }
    /// Whether one edge can stand for both.
    [[nodiscard]] bool runs_on(const Stroke& first, const Stroke& second) const {
        return &first != &second && &next(first) == &second && &previous(second) == &first && first.on_screen &&
               second.on_screen && first.way() == second.way() && first.slippery == second.slippery;
    }

private:
    using Index = std::multimap<std::pair<float, float>, const Stroke*>;

    /// Where tiles meet only at a corner, the turn that closes the gap is taken. Without a neighbour, it is `stroke`.
    static const Stroke& pick(const Index& index, Vec2 corner, const Stroke& stroke, float sense) {
        const auto turn = [&](const Stroke* other) {
            return std::atan2(sense * cross(stroke.way(), other->way()), dot(stroke.way(), other->way()));
        };
        const Stroke* best = nullptr;
        for (auto [it, end] = index.equal_range({corner.x, corner.y}); it != end; ++it)
            if (best == nullptr || turn(it->second) < turn(best)) best = it->second;
        return best != nullptr ? *best : stroke;
    }

    Index leaving_;
    Index arriving_;
};

} // namespace

Box Edge::bounds() const {
    const int left = to_pixel(std::min(from.x, to.x)) - 1;
    const int top = to_pixel(std::min(from.y, to.y)) - 1;
    return {left, top, to_pixel(std::max(from.x, to.x)) + 2 - left, to_pixel(std::max(from.y, to.y)) + 2 - top};
}

std::vector<Edge> trace_screen(int screen, int columns, const TileSource& tile_at) {
    const std::vector<Stroke> strokes = strokes_of(screen, columns, tile_at);
    const Links links{strokes};
    std::vector<Edge> edges;
    for (const Stroke& first : strokes) {
        if (!first.on_screen || links.runs_on(links.previous(first), first)) continue;
        const Stroke* last = &first;
        while (links.runs_on(*last, links.next(*last))) last = &links.next(*last);
        edges.push_back({first.from - links.previous(first).way(),
                         first.from,
                         last->to,
                         last->to + links.next(*last).way(),
                         first.slippery,
                         {}});
    }
    return edges;
}

void trace_collider(Handle collider, const steeple_shape& shape, Vec2 position, std::vector<Edge>& edges) {
    std::vector<Vec2> corners;
    for (const Vec2 corner : std::span{shape.corners}.first(std::min<std::size_t>(shape.corner_count, 16)))
        if (std::isfinite(length_of(corner + position)) &&
            (corners.empty() || (corner + position != corners.back() && corner + position != corners.front())))
            corners.push_back(corner + position);
    const auto corner = [&](std::size_t i) { return corners[i % corners.size()]; };
    float area = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) area += cross(corner(i) - corner(0), corner(i + 1) - corner(0));
    if (area < 0) std::reverse(corners.begin(), corners.end());
    for (std::size_t i = 0; area != 0 && i < corners.size(); ++i)
        if (length_of(corner(i + 2) - corner(i + 1)) > 0.1F)
            edges.push_back(
                {corner(i), corner(i + 1), corner(i + 2), corner(i + 3), has(shape, trait::slippery), collider});
}

} // namespace steeple::host::physics
