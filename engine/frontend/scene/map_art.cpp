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

} // namespace

void draw_over(Canvas& canvas, const Image& image, Point corner, Box part, float opacity, bool is_mirrored) {
    canvas.for_each_pixel({corner.x, corner.y, part.width, part.height}, [&](int x, int y, Pixel& pixel) {
        const int column = is_mirrored ? part.width - 1 - (x - corner.x) : x - corner.x;
        const auto [red, green, blue, alpha] = image.pixels[(part.y + y - corner.y) * image.width + part.x + column];
        if (alpha == 255 && opacity == 1)
            pixel = {red, green, blue};
        else if (alpha != 0)
            pixel = mix(pixel, {red, green, blue}, opacity * static_cast<float>(alpha) / 255);
    });
}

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
    const auto draw_whole = [&](const std::optional<Image>& image) {
        if (image) draw_over(canvas, *image, corner, {0, 0, image->width, image->height});
    };
    if (layer == StockLayer::backdrop) draw_whole(background_);
    if (layer == StockLayer::terrain) draw_whole(midground_);
    if (layer == StockLayer::liquid) draw_whole(foreground_);
}

} // namespace steeple::host
