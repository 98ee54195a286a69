#include "look/outline.hpp"

#include <numbers>

#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

Vec2 between(Vec2 from, Vec2 to, float part) { return {std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)}; }

/// How many straight pieces make a curve of this length look round.
int pieces_for(float length) { return std::clamp(static_cast<int>(std::sqrt(length) * 1.2F), 3, 16); }

/// Adds both ends of an arc of an ellipse, and the points between them.
void add_arc(Outline& outline, Vec2 centre, Vec2 radii, float from, float to) {
    const int quarters = static_cast<int>(std::ceil(std::abs(to - from) / pi * 2 - 0.01F));
    const int pieces = quarters * pieces_for(std::max(radii.x, radii.y));
    for (int i = 0; i <= pieces; ++i) {
        const float angle = std::lerp(from, to, static_cast<float>(i) / static_cast<float>(pieces));
        outline.push_back({centre.x + radii.x * std::cos(angle), centre.y + radii.y * std::sin(angle)});
    }
}

Vec2 direction(Vec2 from, Vec2 to) {
    const float length = std::max(std::hypot(to.x - from.x, to.y - from.y), 1e-3F);
    return {(to.x - from.x) / length, (to.y - from.y) / length};
}

} // namespace

std::vector<Vec2> flatten(const std::vector<Knot>& knots) {
    std::vector<Vec2> path{knots.front().at};
    for (std::size_t i = 1; i < knots.size(); ++i) {
        const Vec2 from = path.back();
        const Vec2 at = knots[i].at;
        if (!knots[i].bend || i + 1 == knots.size()) {
            if (at.x != from.x || at.y != from.y) path.push_back(at);
            continue;
        }
        // Between two bends the path goes through the point half way.
        const Vec2 to = between(knots[i + 1].at, at, knots[i + 1].bend && i + 2 < knots.size() ? 0.5F : 0);
        const int pieces = pieces_for(std::hypot(to.x - from.x, to.y - from.y));
        for (int piece = 1; piece <= pieces; ++piece) {
            const float part = static_cast<float>(piece) / static_cast<float>(pieces);
            path.push_back(between(between(from, at, part), between(at, to, part), part));
        }
    }
    return path;
}

Outline box_outline(Vec2 corner, Vec2 size) {
    return {corner, {corner.x + size.x, corner.y}, corner + size, {corner.x, corner.y + size.y}};
}

Outline ellipse_outline(Vec2 centre, Vec2 radii) {
    Outline outline;
    add_arc(outline, centre, radii, 0, 2 * pi);
    outline.back() = outline.front();
    return outline;
}

Outline ring_outline(Vec2 centre, Vec2 radii, float thickness) {
    Outline outline = ellipse_outline(centre, radii);
    const Outline hole =
        ellipse_outline(centre, {std::max(radii.x - thickness, 0.0F), std::max(radii.y - thickness, 0.0F)});
    outline.insert(outline.end(), hole.begin(), hole.end());
    return outline;
}

Outline arch_outline(Vec2 apex, Vec2 size, bool pointed) {
    const float half = size.x / 2;
    const float rise = std::min(size.x * (pointed ? 0.866F : 0.5F), size.y);
    const float spring = apex.y + rise;
    Outline outline{{apex.x - half, apex.y + size.y}};
    if (pointed) {
        // Each side is an arc about the other side's foot.
        add_arc(outline, {apex.x + half, spring}, {size.x, rise / 0.866F}, pi, pi * 4 / 3);
        add_arc(outline, {apex.x - half, spring}, {size.x, rise / 0.866F}, pi * 5 / 3, 2 * pi);
    } else {
        add_arc(outline, {apex.x, spring}, {half, rise}, pi, 2 * pi);
    }
    outline.push_back({apex.x + half, apex.y + size.y});
    return outline;
}

Outline stroke_outline(const std::vector<Vec2>& path, Vec2 widths) {
    const std::size_t last = path.size() - 1;
    Outline outline(2 * path.size());
    for (std::size_t i = 0; i <= last; ++i) {
        const std::size_t before = std::max<std::size_t>(i, 1);
        const std::size_t after = std::min(i + 1, last);
        const Vec2 in = direction(path[before - 1], path[before]);
        const Vec2 along = direction({}, in + direction(path[after - 1], path[after]));
        const float mitre = 1 / std::max(along.x * in.x + along.y * in.y, 0.5F);
        const float half = std::lerp(widths.x, widths.y, static_cast<float>(i) / static_cast<float>(last)) / 2 * mitre;
        outline[i] = path[i] + Vec2{-along.y * half, along.x * half};
        outline[2 * last + 1 - i] = path[i] + Vec2{along.y * half, -along.x * half};
    }
    return outline;
}

Outline ridge_outline(float height, float wavelength, int seed) {
    Outline outline{{screen_width, 2 * screen_height}, {0, 2 * screen_height}};
    for (int x = 0; x <= screen_width; x += 6)
        outline.push_back({static_cast<float>(x), -height * (0.82F * smooth_noise(x, wavelength, seed) +
                                                             0.18F * smooth_noise(x, wavelength / 4, seed + 1))});
    return outline;
}

} // namespace steeple::tower
