#include "frontend/scene/map_art.hpp"

#include "level/formats/picture.hpp"

#include <steeple/level.hpp>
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

/// At one pixel to a pixel whatever its size.
void draw_over(Canvas& canvas, const std::optional<Image>& image, Point corner) {
    if (!image) return;
    canvas.each({corner.x, corner.y, image->width, image->height}, [&](int x, int y, Pixel& pixel) {
        const auto [red, green, blue, alpha] = image->pixels[(y - corner.y) * image->width + x - corner.x];
        if (alpha == 255)
            pixel = {red, green, blue};
        else if (alpha != 0)
            pixel = mix(pixel, {red, green, blue}, static_cast<float>(alpha) / 255);
    });
}

} // namespace

void MapArt::update(const Level& level, int screen) {
    if (std::exchange(screen_, screen) == screen) return;
    const auto found = level.art.find(screen);
    const ScreenArt files = found != level.art.end() ? found->second : ScreenArt{};
    background_ = load_if_sound(files.background);
    midground_ = load_if_sound(files.midground);
    foreground_ = load_if_sound(files.foreground);
}

void MapArt::draw(Canvas& canvas, StockLayer layer, Point corner) const {
    if (layer == StockLayer::backdrop && has_backdrop()) canvas.fill(canvas.area(), rgb(0x000000));
    if (layer == StockLayer::backdrop) draw_over(canvas, background_, corner);
    if (layer == StockLayer::terrain) draw_over(canvas, midground_, corner);
    if (layer == StockLayer::liquid) draw_over(canvas, foreground_, corner);
}

} // namespace steeple::host
