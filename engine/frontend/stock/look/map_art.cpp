#include "frontend/stock/look/map_art.hpp"

#include "frontend/stock/look/theme.hpp"
#include "level/formats/picture.hpp"
#include "level/level_files.hpp"

#include <steeple/paths.hpp>

namespace steeple::host {
namespace {

std::optional<Image> load_if_sound(const std::filesystem::path& file) {
    try {
        return file.empty() ? std::nullopt : std::optional{load_screen_art(file)};
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// From the top left corner, at one pixel to a pixel whatever its size.
void draw_over(Canvas& canvas, const std::optional<Image>& image) {
    if (!image) return;
    canvas.each({0, 0, image->width, image->height}, [&](int x, int y, Pixel& pixel) {
        const auto [red, green, blue, alpha] = image->pixels[y * image->width + x];
        if (alpha == 255)
            pixel = {red, green, blue};
        else if (alpha != 0)
            pixel = mix(pixel, {red, green, blue}, static_cast<float>(alpha) / 255);
    });
}

} // namespace

void require_sound_themes(const Level& level) {
    const std::filesystem::path own = LevelFiles{level.source}.themes;
    if (own.empty()) return;
    const Themes stock{assets_folder() / "themes.txt"};
    const Themes read{own, &stock};
}

void MapArt::update(const Level& level, int screen) {
    if (std::exchange(screen_, screen) == screen) return;
    const auto found = level.art.find(screen);
    const ScreenArt files = found != level.art.end() ? found->second : ScreenArt{};
    background_ = load_if_sound(files.background);
    midground_ = load_if_sound(files.midground);
    foreground_ = load_if_sound(files.foreground);
    if (!has_backdrop()) return;
    backdrop_.fill(whole_screen, rgb(0x000000));
    draw_over(backdrop_, background_);
}

void MapArt::draw_terrain(Canvas& canvas) const { draw_over(canvas, midground_); }
void MapArt::draw_foreground(Canvas& canvas) const { draw_over(canvas, foreground_); }

} // namespace steeple::host
