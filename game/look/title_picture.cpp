#include "look/title_picture.hpp"

#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

constexpr Pixel see_through{0, 0, 0, 0};
constexpr Point moon{402, 112};
constexpr int moon_radius = 58;
constexpr int tower_x = 376;
constexpr Pixel stone = rgb(0x181430), lit_stone = rgb(0x282448), rim = rgb(0x6C6C9C), ground = rgb(0x0C0A18);
constexpr Pixel lamp = rgb(0xFFC860), ember = rgb(0xD8803C);

float distance(Point from, int x, int y) {
    return std::hypot(static_cast<float>(x - from.x), static_cast<float>(y - from.y));
}

void paint_sky(Canvas& canvas) {
    constexpr std::array bands{rgb(0x100C24), rgb(0x141230), rgb(0x1A183C), rgb(0x222048), rgb(0x2C2854),
                               rgb(0x383060), rgb(0x483C6C), rgb(0x5C4878), rgb(0x745880)};
    canvas.for_each_pixel(whole_screen, [&](int x, int y, Pixel& pixel) {
        const float glow = std::max(1 - (distance(moon, x, y) - moon_radius) / 110, 0.0F);
        const float height = static_cast<float>(y) / screen_height;
        const float light = 6.5F * height * height + 4 * glow * glow;
        pixel = bands[std::min(static_cast<std::size_t>(light + 0.4F * dither_threshold(x, y)), bands.size() - 1)];
    });
    canvas.disc(moon, moon_radius, rgb(0xE8E0BC));
    for (int crater = 0; crater < 26; ++crater) {
        const Point at{moon.x + noise_between(-48, 48, crater, 1), moon.y + noise_between(-48, 48, crater, 2)};
        const int radius = noise_between(2, 10, crater, 3);
        if (distance(moon, at.x, at.y) + static_cast<float>(radius) < moon_radius - 2)
            canvas.disc(at, radius, rgb(0xD4CCB0));
    }
}

/// Fills from a line of hills down.
void paint_ridge(Canvas& canvas, int top, int height, float wavelength, int seed, Pixel colour) {
    for (int x = 0; x < screen_width; ++x) {
        const float rise = 0.8F * smooth_noise(x, wavelength, seed) + 0.2F * smooth_noise(x, wavelength / 4, seed + 1);
        canvas.fill({x, top + static_cast<int>(rise * static_cast<float>(height)), 1, screen_height}, colour);
    }
}

/// One row of masonry, whose right side the moon catches.
void paint_course(Canvas& canvas, int centre, int y, int reach) {
    canvas.for_each_pixel({centre - reach, y, 2 * reach + 1, 1}, [&](int x, int /*y*/, Pixel& pixel) {
        const bool is_joint = y % 6 == 0 || wrap(x + y / 6 * 5, 10) == 0;
        const bool is_lit = x > centre + reach / 3 || noise((x + y / 6 * 5) / 10, y / 6) > 0.86F;
        pixel = x == centre + reach ? rim : is_lit && !is_joint ? lit_stone : stone;
    });
}

/// A wall or a roof, whose half-width goes evenly from its top to its foot.
void paint_taper(Canvas& canvas, int centre, int top, int foot, int top_reach, int foot_reach) {
    for (int y = top; y < foot; ++y)
        paint_course(canvas, centre, y, top_reach + (foot_reach - top_reach) * (y - top) / (foot - top));
}

void paint_lancet(Canvas& canvas, Point apex, int reach, int height) {
    for (int y = 0; y < height; ++y) {
        const int half = std::min(reach, static_cast<int>(std::sqrt(static_cast<float>(y * reach) * 0.7F)));
        canvas.fill({apex.x - half, apex.y + y, 2 * half + 1, 1}, y < height * 2 / 3 ? lamp : ember);
    }
}

void paint_church(Canvas& canvas) {
    for (int y = 262; y < 340; ++y) canvas.fill({tower_x, y, 110, 1}, y < 288 && y % 4 != 0 ? lit_stone : stone);
    canvas.fill({tower_x, 262, 110, 1}, rim);
    for (const int x : {428, 448, 468}) paint_lancet(canvas, {x, 296}, 3, 20);

    paint_taper(canvas, tower_x, 30, 140, 0, 19);
    canvas.fill({tower_x, 14, 1, 18}, rim);
    canvas.fill({tower_x - 4, 19, 9, 1}, rim);
    for (const int side : {-1, 1}) {
        paint_taper(canvas, tower_x + side * 22, 114, 142, 0, 4);
        paint_taper(canvas, tower_x + side * 27, 216, 232, 0, 5);
        paint_taper(canvas, tower_x + side * 27, 232, 345, 5, 10);
    }
    paint_taper(canvas, tower_x, 140, 345, 24, 27);
    for (const int y : {140, 196, 252}) {
        canvas.fill({tower_x - 28, y, 57, 4}, stone);
        canvas.fill({tower_x - 28, y, 57, 1}, rgb(0x444068));
    }

    paint_lancet(canvas, {tower_x, 150}, 12, 40);
    for (int y = 0; y < 17; ++y) { // the bell, against the lamp
        const int reach = y < 2 ? 2 + y : y < 11 ? 5 : 5 + (y - 9) / 2;
        canvas.fill({tower_x - reach, 165 + y, 2 * reach + 1, 1}, stone);
    }
    canvas.fill({tower_x - 1, 150, 3, 35}, stone);
    canvas.disc({tower_x, 223}, 11, rgb(0x444068));
    canvas.disc({tower_x, 223}, 9, rgb(0xC8BC98));
    canvas.fill({tower_x, 216, 1, 8}, stone);
    canvas.fill({tower_x - 4, 223, 5, 1}, stone);
    paint_lancet(canvas, {tower_x, 266}, 3, 18);
    paint_lancet(canvas, {tower_x, 304}, 7, 30);
}

void paint_churchyard(Canvas& canvas) {
    paint_ridge(canvas, 324, 10, 90, 7, ground);
    for (int grave = 0; grave < 9; ++grave) {
        const Point top{62 + 31 * grave + noise_between(-7, 7, grave, 4), noise_between(314, 321, grave, 5)};
        if (grave % 3 == 1) {
            canvas.fill({top.x - 1, top.y - 6, 3, 30}, ground);
            canvas.fill({top.x - 5, top.y - 2, 11, 3}, ground);
        } else {
            canvas.disc({top.x, top.y + 4}, 4, ground);
            canvas.fill({top.x - 4, top.y + 4, 9, 20}, ground);
        }
    }
    canvas.fill({14, 290, 6, 50}, ground);
    for (int bough = 0; bough < 40; ++bough) {
        const int y = noise_between(236, 302, bough, 6);
        canvas.disc({16 + noise_between(-100, 100, bough, 7) * (y - 226) / 260, y}, noise_between(5, 10, bough, 8),
                    ground);
    }
}

void draw_stars(Canvas& canvas, int frame) {
    for (int star = 0; star < 110; ++star) {
        const Point at{noise_between(0, screen_width - 1, star, 11),
                       noise_between(0, 150, star, 12) * noise_between(2, 3, star, 13) / 2};
        if (distance(moon, at.x, at.y) < moon_radius + 24) continue;
        const float brightness = smooth_noise(frame + 97 * star, 50, star) * noise(star, 14);
        canvas.plot(at.x, at.y, rgb(0xF0F0FF), 0.15F + 0.85F * brightness);
        if (brightness < 0.7F) continue;
        canvas.fill({at.x - 1, at.y, 3, 1}, rgb(0xF0F0FF), 0.4F);
        canvas.fill({at.x, at.y - 1, 1, 3}, rgb(0xF0F0FF), 0.4F);
    }
}

void draw_clouds(Canvas& canvas, int frame) {
    for (int cloud = 0; cloud < 5; ++cloud) {
        const int length = noise_between(90, 170, cloud, 21);
        const int left = wrap(330 + 151 * cloud + frame / (10 + 3 * cloud), screen_width + 200) - 180;
        const int foot = std::array{150, 28, 92, 196, 232}[cloud];
        for (int x = 0; x < length; ++x) {
            const float swell = std::min(static_cast<float>(std::min(x, length - x)) / 36, 1.0F);
            const int height = static_cast<int>(swell * (3 + 9 * smooth_noise(x, 16, cloud)));
            canvas.fill({left + x, foot - height, 1, height + 1}, rgb(0x585484), 0.3F);
        }
    }
}

void draw_rooks(Canvas& canvas, int frame) {
    for (int rook = 0; rook < 4; ++rook) {
        const float turn =
            static_cast<float>(frame) / static_cast<float>(130 + 20 * rook) + 0.9F * static_cast<float>(rook);
        const Point at{moon.x + static_cast<int>(44 * std::cos(turn)),
                       84 + 13 * rook + static_cast<int>(6 * std::sin(turn))};
        const int lift = (frame / 12 + rook) % 2;
        for (int wing = -3; wing <= 3; ++wing)
            canvas.plot(at.x + wing, at.y - std::min(std::abs(wing), 1 + lift), stone);
    }
}

} // namespace

TitlePicture::TitlePicture() {
    paint_sky(sky_);
    land_.fill(whole_screen, see_through);
    paint_ridge(land_, 268, 34, 120, 1, rgb(0x2E2852));
    paint_ridge(land_, 296, 24, 80, 3, rgb(0x221C40));
    paint_church(land_);
    paint_churchyard(land_);
}

void TitlePicture::draw(Canvas& canvas, int frame) const {
    canvas = sky_;
    draw_stars(canvas, frame);
    draw_clouds(canvas, frame);
    draw_rooks(canvas, frame);
    canvas.for_each_pixel(whole_screen, [&](int x, int y, Pixel& pixel) {
        if (const Pixel land = land_.at(x, y); land.alpha != 0) pixel = land;
    });
}

} // namespace steeple::tower
