#include <steeple/game.hpp>

#include "base/durable_file.hpp"
#include "frontend/draw/figures.hpp"
#include "frontend/scene/scene.hpp"
#include "frontend/window/game_window.hpp"
#include "level/formats/picture.hpp"

#include <fmt/format.h>

namespace steeple {

void play(const Game& game, Session& session, const PlayOptions& options) {
    if (options.scale < 0 || options.scale > scale_limit)
        throw Error{"a window cannot have the scale " + std::to_string(options.scale) + ". Choose one from 1 to " +
                    std::to_string(scale_limit) + "."};
    require_display();
    host::run_window(game, session, options);
}

void save_screenshot(const Game& game, const World& world, const std::filesystem::path& file) {
    host::Scene scene{game};
    Canvas canvas{game.view.x, game.view.y};
    scene.enter(world);
    scene.draw(canvas, world);
    const std::span<const Pixel> pixels{canvas.row(0), static_cast<std::size_t>(canvas.width()) * canvas.height()};
    if (const std::error_code error =
            host::write_scratch_file(file, host::encode_png(host::image_of(pixels, canvas.width()))))
        throw Error{
            fmt::format("{}: the screenshot cannot be written: {}. Name a file in a folder that you can write to.",
                        file.string(), error.message())};
}

} // namespace steeple
