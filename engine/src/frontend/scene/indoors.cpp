// Scenery inside the building.
#include "frontend/art/noise.hpp"
#include "frontend/scene/backdrop.hpp"

#include <numbers>

namespace steeple::host {
namespace {

/// Calls `shade(distance, turn, pixel)` for each pixel of a disc. `turn` runs from 0 to 1 around it.
template <class Shade>
void each_around(const Backdrop& back, Point centre, int radius, const Shade& shade) {
    back.canvas.each({centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, [&](int x, int y, Pixel& pixel) {
        const float across = static_cast<float>(x - centre.x) + 0.5F;
        const float down = static_cast<float>(y - centre.y) + 0.5F;
        const float distance = std::hypot(across, down);
        if (distance < static_cast<float>(radius))
            shade(distance, std::atan2(down, across) / (2 * std::numbers::pi_v<float>)+0.5F, pixel);
    });
}

/// How many pixels a point of a disc is from the nearest of its evenly set spokes.
float from_spoke(float distance, float turn, float spokes) {
    return std::abs(turn * spokes - std::round(turn * spokes)) / spokes * 2 * std::numbers::pi_v<float> * distance;
}

void wall(const Backdrop& back) {
    back.canvas.each(whole_screen, [&](int x, int y, Pixel& pixel) {
        const int course = y / 12;
        const int along = x + course % 2 * 14;
        const float wear = chance(along / 28, course + back.screen * 30);
        if (y % 12 == 0 || along % 28 == 0)
            pixel = mix(pixel, back.theme.haze, 0.22F);
        else if (wear < 0.25F)
            pixel = mix(pixel, back.theme.haze, 0.11F);
    });
}

void arcade(const Backdrop& back) {
    for (int x = 24; x < screen_width; x += 90) {
        back.arch({x - 4, 205, 80, 160}, back.theme.sky[4], 0.35F);
        back.arch({x, 212, 72, 160}, back.depth(0.62F));
        back.arch({x + 16, 246, 40, 120}, back.depth(0.8F));
        back.arch({x + 31, 270, 10, 34}, back.theme.glow, 0.22F);
        back.halo({x + 36, 288}, 30);
    }
}

void rose_window(const Backdrop& back) {
    constexpr std::array glass{rgb(0xD8A048), rgb(0x4868C0), rgb(0xB04870), rgb(0x48A090)};
    const Point centre{back.vary(362, 368, 1), 132};
    back.halo(centre, 130);
    each_around(back, centre, 70, [&](float distance, float turn, Pixel& pixel) {
        const float scallop = from_spoke(distance, turn, 12);
        const float reach = distance + 9 * std::exp(-scallop / 4) * (distance > 24 ? 1.0F : 0.0F);
        const int ring = distance < 13 ? 0 : reach < 42 ? 1 : 2;
        const bool tracery =
            reach > 63 || std::abs(reach - 42) < 2 || std::abs(distance - 13) < 2 || (ring > 0 && scallop < 1.4F);
        const int pane = ring == 0 ? 0 : ring + static_cast<int>(turn * 12) % 2 * (ring == 1 ? 2 : -2);
        const float ripple = chance(static_cast<int>(distance / 6), static_cast<int>(turn * 36));
        pixel = tracery ? back.depth(distance > 66 ? 0.3F : 0.9F)
                        : mix(back.theme.haze, glass[pane], 0.42F + 0.2F * ripple);
    });
    for (const int x : {60, 190}) {
        back.arch({x - 3, 25, 32, 128}, back.depth(0.85F));
        back.arch({x, 30, 26, 120}, glass[1], 0.35F);
        back.canvas.fill({x + 12, 30, 2, 120}, back.depth(0.85F));
        for (int y = 54; y < 150; y += 16) back.canvas.fill({x, y, 26, 1}, back.depth(0.85F));
    }
}

void wheel(const Backdrop& back) {
    const Point centre{back.vary(310, 330, 1), 120};
    back.halo(centre, 150);
    back.gable(centre, 30, 130, back.depth(0.35F));
    each_around(back, centre, 86, [&](float distance, float turn, Pixel& pixel) {
        const bool rim = std::abs(distance - 70) < 5 || std::abs(distance - 44) < 2 || distance < 12;
        if (rim || from_spoke(distance, turn, distance > 70 ? 24 : 8) < 3)
            pixel = back.depth(distance < 5 ? 0.2F : 0.5F);
    });
}

void louvres(const Backdrop& back) {
    for (const int x : {44, 372})
        for (const int y : {40, 210}) {
            back.arch({x - 4, y - 7, 72, 131}, back.depth(0.8F));
            back.arch({x, y, 64, 120}, back.theme.glow, 0.26F);
            for (int slat = y + 40; slat < y + 120; slat += 10) back.canvas.fill({x, slat, 64, 5}, back.depth(0.8F));
            back.canvas.fill({x + 30, y, 4, 120}, back.depth(0.8F));
        }
}

void great_bell(const Backdrop& back) {
    constexpr Box box{160, 96, 160, 132};
    constexpr int middle = box.x + box.width / 2;
    back.halo({middle, 170}, 150);
    back.canvas.fill({middle - 7, 0, 14, box.y + 2}, back.depth(0.75F));
    back.canvas.disc({middle, box.y + box.height + 3}, 11, back.depth(0.75F));
    back.canvas.each(box, [&](int x, int y, Pixel& pixel) {
        const float down = static_cast<float>(y - box.y) / box.height;
        const float shoulder = std::sqrt(std::min(down * 6 + 0.05F, 1.0F));
        const float half = shoulder * (40 + 8 * down) + 30 * std::pow(std::min(down, 0.95F) / 0.95F, 4.0F);
        const float across = static_cast<float>(x - middle) / half;
        if (std::abs(across) > 1) return;
        const bool band =
            std::abs(down - 0.24F) < 0.012F || std::abs(down - 0.8F) < 0.012F || std::abs(down - 0.86F) < 0.008F;
        const float light = std::floor((1.4F - std::abs(across + 0.45F)) * 3 + dither(x, y) * 0.5F);
        pixel = mix(back.depth(0.75F), rgb(0x8C8478), std::max(light - (band ? 2.0F : 0.0F), 0.0F) * 0.1F);
    });
}

void chains(const Backdrop& back) {
    for (int i = 0; i < 6; ++i) {
        const int x = 30 + i * 80 + back.vary(0, 30, i);
        const int length = back.vary(40, 170, i + 6);
        for (int y = 0; y < length; y += 8) {
            back.canvas.frame({x - 2, y, 5, 6}, back.depth(0.9F));
            back.canvas.fill({x, y + 4, 1, 6}, back.depth(0.9F));
        }
    }
}

constexpr auto layers = std::to_array<Layer>({{"wall", wall},
                                              {"arcade", arcade},
                                              {"rose_window", rose_window},
                                              {"wheel", wheel},
                                              {"louvres", louvres},
                                              {"great_bell", great_bell},
                                              {"chains", chains}});

} // namespace

std::span<const Layer> indoor_layers() { return layers; }

} // namespace steeple::host
