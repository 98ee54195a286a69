// Scenery under the open sky.
#include "frontend/art/noise.hpp"
#include "frontend/scene/backdrop.hpp"

#include <numbers>

namespace steeple::host {
namespace {

void stars(const Backdrop& back) {
    for (int i = 0; i < 110; ++i) {
        const Point at{back.vary(0, screen_width, i), back.vary(0, 200, i + 500)};
        const float brightness = (0.25F + 0.6F * chance(i)) * static_cast<float>(220 - at.y) / 220;
        back.canvas.plot(at.x, at.y, back.theme.glow, brightness);
        if (i % 14 != 0) continue;
        back.canvas.fill({at.x - 1, at.y, 3, 1}, back.theme.glow, brightness / 2);
        back.canvas.fill({at.x, at.y - 1, 1, 3}, back.theme.glow, brightness / 2);
    }
}

void moon(const Backdrop& back) {
    const Point at{back.vary(350, 400, 1), back.vary(70, 100, 2)};
    back.halo(at, 76);
    back.canvas.disc(at, 24, back.theme.glow, 0.8F);
    for (int i = 0; i < 7; ++i)
        back.canvas.disc({at.x + pick(-14, 14, i, 3), at.y + pick(-14, 14, i, 4)}, pick(2, 6, i), back.theme.sky[2],
                         0.14F);
}

void sun(const Backdrop& back) {
    const Point at{back.vary(330, 370, 1), 232};
    back.halo(at, 150);
    back.canvas.disc(at, 38, back.theme.glow, 0.75F);
}

void clouds(const Backdrop& back) {
    for (int i = 0; i < 7; ++i) {
        const Box box{back.vary(-60, 420, i + 20), 24 + i * 28 + back.vary(0, 14, i + 40), back.vary(90, 190, i), 20};
        back.canvas.each(box, [&](int x, int y, Pixel& pixel) {
            const float along = static_cast<float>(x - box.x) / static_cast<float>(box.width);
            const float thickness = std::sin(along * std::numbers::pi_v<float>) * (7 + 11 * wave(x, 13, i));
            if (static_cast<float>(box.y + box.height - y) < thickness) pixel = mix(pixel, back.theme.sky[4], 0.22F);
        });
    }
}

void aurora(const Backdrop& back) {
    for (int x = 0; x < screen_width; x += 2) {
        const int hem = 50 + static_cast<int>(70 * wave(x, 110, back.screen) + 10 * wave(x, 23, 1));
        const int height = 20 + static_cast<int>(44 * wave(x, 7, 2));
        for (const int thirds : {1, 2, 3})
            back.canvas.fill({x, hem - height * thirds / 3, 2, height * thirds / 3}, rgb(0x70F0C0), 0.06F);
    }
}

void hills(const Backdrop& back) {
    for (int range = 0; range < 2; ++range)
        for (int x = 0; x < screen_width; ++x) {
            const int seed = back.screen * 2 + range;
            const int top = 228 + range * 30 + static_cast<int>(44 * wave(x, 120, seed) + 9 * wave(x, 27, seed));
            back.canvas.fill({x, top, 1, screen_height}, back.depth(0.12F + 0.16F * static_cast<float>(range)));
        }
}

void peaks(const Backdrop& back) {
    for (int i = 0; i < 7; ++i) {
        const Point tip{i * 3 % 7 * 76 + back.vary(-10, 30, i), back.vary(190, 250, i + 9)};
        back.canvas.each({tip.x - 200, tip.y, 400, 200}, [&](int x, int y, Pixel& pixel) {
            const int down = y - tip.y;
            if (std::abs(x - tip.x) > down + static_cast<int>(wave(y, 9, i) * static_cast<float>(std::min(down, 9))))
                return;
            const bool lit = x - tip.x < static_cast<int>(wave(y, 7, i + 9) * 12) - 6 + down / 4;
            const bool snowy = down < 16 + static_cast<int>(wave(x, 5, i) * 18);
            pixel = mix(back.depth(lit ? 0.12F : 0.26F), back.theme.glow, snowy ? 0.14F : 0);
        });
    }
}

void cloud_sea(const Backdrop& back) {
    for (int bank = 0; bank < 3; ++bank) {
        const Pixel colour = mix(back.theme.sky[4], back.depth(0.35F), 0.15F + 0.3F * static_cast<float>(bank));
        const int level = 300 + bank * 26;
        for (int x = 0; x < screen_width + 20; x += 21)
            back.canvas.disc({x, level + pick(-4, 8, x, bank)}, pick(11, 22, x, bank + 3), colour);
        back.canvas.fill({0, level, screen_width, screen_height}, colour);
    }
}

void town(const Backdrop& back) {
    for (int street = 0; street < 2; ++street) {
        const Pixel colour = back.depth(0.42F + 0.2F * static_cast<float>(street));
        for (int x = -10; x < screen_width;) {
            const int seed = x * 2 + street;
            const int half = back.vary(9, 17, seed);
            const int eaves = 296 + street * 34 + back.vary(0, 20, seed + 1000);
            const int pitch = chance(seed) < 0.15F ? half * 4 : half;
            back.canvas.fill({x, eaves, 2 * half, screen_height}, colour);
            back.gable({x + half, eaves - pitch}, half + 1, pitch, colour);
            back.canvas.fill({x + 3, eaves - half, 3, half}, colour);
            if (chance(seed, 1) < 0.6F) back.canvas.fill({x + half - 1, eaves + 3, 2, 4}, back.theme.glow, 0.45F);
            x += 2 * half;
        }
    }
}

/// A tower with a spire and pinnacles, whose walls start at `top`.
void tower(const Backdrop& back, Point top, int half, Pixel colour) {
    back.canvas.fill({top.x - half, top.y, 2 * half, screen_height}, colour);
    back.canvas.fill({top.x - half - 2, top.y, 2 * half + 4, 4}, colour);
    back.gable({top.x, top.y - 4 * half}, half - 4, 4 * half, colour);
    for (const int side : {-1, 1}) back.gable({top.x + side * (half - 2), top.y - half}, 4, half, colour);
}

void church(const Backdrop& back) {
    const Pixel colour = back.depth(0.42F);
    const int x = back.vary(140, 160, 3);
    tower(back, {x, 150}, 22, colour);
    back.canvas.fill({x, 262, 150, screen_height}, colour);
    for (int along = 20; along <= 126; along += 2) back.gable({x + along, 232}, 28, 30, colour);
    for (const int across : {-11, 3}) back.arch({x + across, 166, 8, 24}, back.depth(0.62F));
    for (int bay = 0; bay < 5; ++bay) back.arch({x + 32 + bay * 23, 272, 8, 22}, back.theme.glow, 0.3F);
}

void clock_tower(const Backdrop& back) {
    const Point face{back.vary(250, 280, 3), 160};
    const Pixel colour = back.depth(0.4F);
    tower(back, {face.x, face.y - 42}, 34, colour);
    back.canvas.disc(face, 26, back.depth(0.6F));
    back.canvas.disc(face, 23, rgb(0xE8D8A8), 0.4F);
    for (int hour = 0; hour < 12; ++hour) {
        const double angle = hour * std::numbers::pi / 6;
        back.canvas.disc(
            {face.x + static_cast<int>(19 * std::cos(angle)), face.y + static_cast<int>(19 * std::sin(angle))}, 1,
            colour);
    }
    back.canvas.fill({face.x - 1, face.y - 16, 2, 17}, back.depth(0.7F));
    back.canvas.fill({face.x - 11, face.y - 1, 12, 2}, back.depth(0.7F));
    for (int floor = 0; floor < 3; ++floor) back.arch({face.x - 6, face.y + 44 + floor * 46, 12, 28}, back.depth(0.6F));
}

void spire(const Backdrop& back) {
    constexpr int middle = screen_width / 2;
    back.canvas.each({0, 170, screen_width, screen_height}, [&](int x, int y, Pixel& pixel) {
        const int half = 62 + (y - 170) / 4;
        if (std::abs(x - middle) > half) return;
        const float facet = x - middle < -half / 2 ? 0.62F : x - middle < half / 2 ? 0.76F : 0.9F;
        const bool joint = y % 7 == 0 || (x + y / 7 * 5) % 10 == 0;
        pixel = back.depth(facet + (joint ? 0.08F : 0));
    });
    back.arch({middle - 13, 196, 26, 56}, back.depth(1));
    back.arch({middle - 9, 201, 18, 48}, back.theme.glow, 0.3F);
    back.canvas.fill({middle - 1, 200, 2, 50}, back.depth(1));
}

void trees(const Backdrop& back) {
    const Pixel colour = back.depth(0.62F);
    for (const int x : {30, 84, 338, 400, 452}) {
        const int crown = back.vary(225, 275, x);
        back.gable({x, crown}, 6, 350 - crown, colour);
        for (int i = 0; i < 26; ++i)
            back.canvas.disc({x + pick(-24, 24, i, x), crown + pick(-20, 26, i + 30, x)}, pick(4, 11, i + 60, x),
                             colour);
    }
}

void graves(const Backdrop& back) {
    const Pixel colour = back.depth(0.78F);
    for (int x = 0; x < screen_width; ++x)
        back.canvas.fill({x, 316 + static_cast<int>(8 * wave(x, 30, 5)), 1, 50}, colour);
    for (int x = 12; x < screen_width; x += back.vary(20, 44, x)) {
        const int top = back.vary(298, 308, x + 1);
        if (chance(x) < 0.4F) {
            back.canvas.fill({x - 1, top - 4, 3, 34}, colour);
            back.canvas.fill({x - 5, top, 11, 3}, colour);
        } else {
            back.arch({x - 5, top + 2, 11, 30}, colour);
        }
    }
}

constexpr auto layers = std::to_array<Layer>({{"stars", stars},
                                              {"moon", moon},
                                              {"sun", sun},
                                              {"clouds", clouds},
                                              {"aurora", aurora},
                                              {"hills", hills},
                                              {"peaks", peaks},
                                              {"cloud_sea", cloud_sea},
                                              {"town", town},
                                              {"church", church},
                                              {"clock_tower", clock_tower},
                                              {"spire", spire},
                                              {"trees", trees},
                                              {"graves", graves}});

} // namespace

std::span<const Layer> outdoor_layers() { return layers; }

} // namespace steeple::host
