#include <steeple/game.hpp>

#include "frontend/scene/scene.hpp"
#include "frontend/window/game_window.hpp"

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
    canvas.save_png(file);
}

} // namespace steeple
