#include <steeple/frontend.hpp>

#include "frontend/stock/look/scene.hpp"
#include "frontend/window/game_window.hpp"

#include <steeple/paths.hpp>

namespace steeple {

void play(Session& session, const PlayOptions& options) {
    if (options.scale < 0 || options.scale > scale_limit)
        throw Error{"a window cannot have the scale " + std::to_string(options.scale) + ". Choose one from 1 to " +
                    std::to_string(scale_limit) + "."};
    require_display();
    host::run_window(session, options, assets_folder());
}

void save_screenshot(const World& world, const std::filesystem::path& file) {
    host::Scene scene{assets_folder()};
    host::Canvas canvas;
    scene.enter(world);
    scene.draw(canvas, world);
    canvas.save_png(file);
}

} // namespace steeple
