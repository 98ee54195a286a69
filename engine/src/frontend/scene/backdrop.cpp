#include "frontend/scene/backdrop.hpp"

#include "frontend/art/noise.hpp"

namespace steeple::host {

int Backdrop::vary(int low, int high, int seed) const { return pick(low, high, seed, screen); }

void Backdrop::gable(Point tip, int half_width, int height, Pixel colour) const {
    for (int row = 0; row < height; ++row) {
        const int half = 1 + (half_width - 1) * (row + 1) / height;
        canvas.fill({tip.x - half, tip.y + row, 2 * half, 1}, colour);
    }
}

void Backdrop::arch(Box box, Pixel colour, float opacity) const {
    // Each side is an arc about the other side's foot.
    const int rise = box.width * 86 / 100;
    for (int row = 0; row < box.height; ++row) {
        const int above = std::max(rise - row, 0);
        const int inset = box.width - static_cast<int>(std::sqrt(box.width * box.width - above * above));
        canvas.fill({box.x + inset, box.y + row, box.width - 2 * inset, 1}, colour, opacity);
    }
}

void Backdrop::halo(Point centre, int radius) const {
    for (const int quarters : {4, 3, 2}) canvas.disc(centre, radius * quarters / 4, theme.glow, 0.045F);
}

void paint_backdrop(Canvas& canvas, const Theme& theme, int screen) {
    // Nine bands, the theme's five and those between them, dithered only where they meet.
    canvas.each(whole_screen, [&](int x, int y, Pixel& pixel) {
        const float position = static_cast<float>(y) * 9 / screen_height + (dither(x, y) - 0.5F) * 0.3F;
        const int band = std::clamp(static_cast<int>(position), 0, 8);
        pixel = mix(theme.sky[band / 2], theme.sky[(band + 1) / 2], 0.5F);
    });
    for (const Layer::Paint paint : theme.scenery) paint({canvas, theme, screen});
}

} // namespace steeple::host
