#include "frontend/scene/props_view_painters.hpp"

#include <steeple/canvas.hpp>
#include <steeple/noise.hpp>

namespace steeple::host {
namespace {

using physics::length_of;

/// Calls `visit(place, way, distance)` at each pixel along a line through the points.
template <class Visit>
void follow(std::span<const Vec2> points, const Visit& visit) {
    constexpr float longest = 2000;
    int distance = 0;
    float along = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const float length = length_of(points[i] - points[i - 1]);
        if (!(length > 0 && length < longest)) continue;
        const Vec2 way = (points[i] - points[i - 1]) * (1 / length);
        for (; along < length; ++along) visit(points[i - 1] + way * along, way, distance++);
        along -= length;
    }
}

/// One pixel to the right of an upright line, or below a level one.
Point beside(Vec2 way) { return std::abs(way.y) > std::abs(way.x) ? Point{1, 0} : Point{0, 1}; }

void paint_lamp(const PropsCanvas& target, Vec2 place, Vec2 way, Colour colour) {
    // h: the hood and frame, H: their lit edge, g: glass, f: flame, F: its heart
    constexpr std::array<std::string_view, 14> rows{"....H....", "...Hhh...", "..Hhhhh..", ".HHhhhhh.", "HHHhhhhhh",
                                                    ".hgggggh.", ".hggfggh.", ".hgfffgh.", ".hgfFfgh.", ".hgfFfgh.",
                                                    ".hggfggh.", ".Hhhhhhh.", "..hhhhh..", "....h...."};
    const auto iron = shades_of(iron_colour);
    const auto light = shades_of(colour);
    const Point centre = target.pixel_of(place);
    const float flicker = smooth_noise(static_cast<int>(target.clock % 100000), 9, centre.y / 64);
    shine(target.canvas, {centre, 44, light[2]}, target.clock);

    // A slight tilt would only make its edges ragged.
    const float tilt = std::atan2(-way.x, way.y);
    const Vec2 middle = target.origin + Vec2{static_cast<float>(centre.x) + 0.5F, static_cast<float>(centre.y)};
    target.around(middle, 9, std::abs(tilt) < 0.12F ? 0 : tilt, [&](Vec2 offset, Pixel& pixel) {
        if (std::abs(offset.x) >= 4.5F || offset.y < -8 || offset.y >= 6) return;
        switch (rows[std::min(to_pixel(offset.y + 8), 13)][std::min(to_pixel(offset.x + 4.5F), 8)]) {
        case 'h': pixel = iron[0]; break;
        case 'H': pixel = iron[2]; break;
        case 'g': pixel = flicker > 0.3F ? light[2] : mix(light[2], light[1], 0.4F); break;
        case 'f': pixel = light[4]; break;
        case 'F': pixel = rgb(0xFFFCEC); break;
        default: break;
        }
    });
}

/// The cloth is drawn in rows that stay level with its pole, each about the line that Box2D moves.
void paint_banner(const PropsCanvas& target, const steeple_scenery& plan, std::span<const Vec2> points) {
    const auto cloth = shades_of(plan.coloured ? plan.colour : Colour{118, 62, 140});
    const Pixel thread = mix(rgb(0xD8B060), cloth[2], 0.25F);
    const int width = to_pixel(plan.width);
    const int length = to_pixel(plan.length);
    const int drift = static_cast<int>(target.clock / 4 % 100000);
    follow(points, [&](Vec2 place, Vec2 way, int down) {
        const Point left = target.pixel_of(place - Vec2{plan.width / 2 - 0.5F, 0});
        target.canvas.for_each_pixel({left.x, left.y, width, 1}, [&](int x, int, Pixel& pixel) {
            const int across = x - left.x;
            const int from_middle = std::abs(2 * across + 1 - width) / 2;
            const int from_side = std::min(across, width - 1 - across);
            const int from_hem = length - down - std::min(from_side, length / 4);
            if (from_hem <= 0) return;
            const int from_badge = from_middle + std::abs(down - length * 2 / 5) * 2 / 3;
            const float fold = smooth_noise(across * 8 + down + drift, 34, to_pixel(plan.at.x)) + way.x * 0.5F;
            if (from_side == 0 || from_hem == 1 || down < 3)
                pixel = cloth[from_side == 0 && across > 0 ? 0 : 1];
            else if (down == 4 || from_hem == 3 || from_badge == width / 4 || from_badge == 0)
                pixel = thread;
            else
                pixel = fold < 0.33F ? mix(cloth[1], cloth[2], 0.5F) : cloth[2];
        });
    });
    const auto iron = shades_of(iron_colour);
    const Point pole = target.pixel_of(plan.at - Vec2{plan.width / 2 + 1.5F, 0});
    target.canvas.fill({pole.x, pole.y, width + 4, 1}, iron[2]);
    target.canvas.fill({pole.x, pole.y + 1, width + 4, 1}, iron[0]);
    for (const int x : {pole.x - 2, pole.x + width + 4}) target.canvas.fill({x, pole.y - 1, 2, 3}, thread);
}

void paint_debris(const PropsCanvas& target, const physics::SceneryItem& item) {
    const auto stone = shades_of(item.plan.coloured ? item.plan.colour : Colour{138, 132, 144});
    int index = 0;
    for (const physics::SceneryPiece& piece : item.pieces) {
        const int tone = index++ % 3 == 0 ? 1 : 2;
        const Vec2 down = physics::turned({0, 1}, -piece.angle);
        target.around(piece.position, 5, piece.angle, [&](Vec2 offset, Pixel& pixel) {
            const Vec2 inset = piece.size * 0.5F - Vec2{std::abs(offset.x), std::abs(offset.y)};
            const float depth = physics::dot(offset, down);
            if (inset.x < 0 || inset.y < 0 || (inset.x + inset.y < 1.3F && depth < 0)) return;
            pixel = stone[depth < -0.6F ? tone + 1 : depth > 0.9F ? tone - 1 : tone];
        });
    }
}

} // namespace

std::array<Pixel, 5> shades_of(Colour colour) {
    const Pixel base{colour.red, colour.green, colour.blue};
    const Pixel shadow = rgb(0x140E24);
    const Pixel light = rgb(0xFFF2C4);
    return {mix(base, shadow, 0.72F), mix(base, shadow, 0.38F), base, mix(base, light, 0.28F), mix(base, light, 0.62F)};
}

void paint_chain(const PropsCanvas& target, std::span<const Vec2> points, Colour colour) {
    const auto iron = shades_of(colour);
    // Links show their ring and their edge by turns.
    follow(points, [&](Vec2 place, Vec2 way, int distance) {
        const auto [x, y] = target.pixel_of(place);
        const Point side = beside(way);
        const int part = distance % 6;
        if (part >= 3) return target.canvas.plot(x, y, iron[part == 4 ? 3 : 1]);
        target.canvas.plot(x - side.x, y - side.y, iron[2]);
        target.canvas.plot(x + side.x, y + side.y, iron[1]);
        if (part != 1) target.canvas.plot(x, y, iron[0]);
    });
}

void paint_rope(const PropsCanvas& target, std::span<const Vec2> points, Colour colour) {
    const auto hemp = shades_of(colour);
    follow(points, [&](Vec2 place, Vec2 way, int distance) {
        const auto [x, y] = target.pixel_of(place);
        const Point side = beside(way);
        target.canvas.plot(x - side.x, y - side.y, hemp[distance % 3 == 0 ? 1 : 2]);
        target.canvas.plot(x, y, hemp[distance % 3 == 1 ? 0 : 1]);
    });
}

void paint_eye(const PropsCanvas& target, Vec2 place) {
    const auto iron = shades_of(iron_colour);
    const Point centre = target.pixel_of(place);
    target.canvas.disc(centre, 2, iron[0]);
    target.canvas.disc(centre, 1, iron[2]);
    target.canvas.plot(centre.x - 1, centre.y - 1, iron[3]);
}

void paint_scenery(const PropsCanvas& target, const physics::SceneryItem& item) {
    const steeple_scenery& plan = item.plan;
    if (item.pieces.empty()) return;
    if (plan.kind == STEEPLE_SCENERY_DEBRIS) return paint_debris(target, item);

    // Hanging from the middle of a pixel, it does not flicker between two columns as it comes to rest.
    const Vec2 nudge{plan.kind == STEEPLE_SCENERY_BANNER && to_pixel(plan.width) % 2 == 0 ? 0 : 0.5F, 0.25F};
    std::vector<Vec2> points;
    for (const physics::SceneryPiece& piece : item.pieces) points.push_back(piece.position + nudge);
    switch (plan.kind) {
    case STEEPLE_SCENERY_BANNER: return paint_banner(target, plan, points);
    case STEEPLE_SCENERY_ROPE: paint_rope(target, points, plan.coloured ? plan.colour : hemp_colour); break;
    case STEEPLE_SCENERY_CHAIN: paint_chain(target, points, plan.coloured ? plan.colour : iron_colour); break;
    default:
        paint_chain(target, points, iron_colour);
        paint_lamp(target, points.back(), points.back() - points[points.size() - 3],
                   plan.coloured ? plan.colour : Colour{255, 184, 84});
    }
    paint_eye(target, plan.at);
    if (plan.tied) paint_eye(target, plan.to);
}

} // namespace steeple::host
