// The picture of a world: the game's look, the level's own art, the props and mods' layers. It only reads the world.
#pragma once

#include "frontend/scene/block_art.hpp"
#include "frontend/scene/camera.hpp"
#include "frontend/scene/dressing_view.hpp"
#include "frontend/scene/map_art.hpp"
#include "frontend/scene/plain_look.hpp"
#include "frontend/scene/props_view.hpp"
#include "session/session_tools.hpp"

#include <functional>
#include <optional>

namespace steeple::host {

Assets assets_of(const Game& game, const Level& level, const std::vector<ModCode>& mods);

class Scene {
public:
    /// Throws an Error for a view of a size that cannot be shown, or a bad font.
    explicit Scene(Game game);
    Scene(const Scene&) = delete;

    /// Reads the assets anew for this world. Throws an Error, and changes nothing, if one is missing or malformed.
    void enter(const World& world);
    /// Throws what `enter` would for a world of that level and those mods.
    void vet(const Level& level, const std::vector<ModCode>& mods) const;
    /// Drops what was in motion, after a move along the timeline.
    void settle(const World& world);
    /// Moves the animation on by a tick, and reacts to that tick's cues. Gives whether a hidden wall has begun to open.
    bool tick(const World& world);
    /// The canvas is as large as the game's view. `draw_hud` is called where the layer "hud" comes.
    void draw(Canvas& canvas, const World& world, const std::optional<Ghost>& ghost = {},
              const std::function<void()>& draw_hud = {}, const std::vector<Rival>& rivals = {});
    /// Any part of a screen, without the player and whatever else is only for play.
    void draw_map(Canvas& canvas, const World& world, int screen, Box view);
    void draw_menu(Canvas& canvas, MenuPart part, Box box, int frame) const;

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const Font& font() const { return font_; }
    [[nodiscard]] Box view(const World& world) const { return camera_.view(world); }
    /// Where a pixel of the view, as it was last drawn, is in the world.
    [[nodiscard]] Vec2 to_world(const World& world, Point pixel) const;
    /// Where the hero is in the view, with room for his picture.
    [[nodiscard]] Box hero_box(const World& world) const;
    /// That of the level's title, if it has its own.
    [[nodiscard]] std::optional<Pixel> title_colour() const { return title_colour_; }
    [[nodiscard]] int title_x(int width) const { return looks_.front()->title_x(width); }

private:
    /// The game's own, if it has one, and then the plain one.
    using Looks = std::vector<std::unique_ptr<Look>>;

    [[nodiscard]] Looks looks_for(const Level& level, const std::vector<ModCode>& mods) const;
    [[nodiscard]] bool has_terrain_art(const Level& level) const;
    void draw_rivals(Canvas& canvas, Shot shot, const std::vector<Rival>& rivals);
    void draw_stock(Canvas& canvas, StockLayer layer, const Shot& shot);

    Game game_;
    Font font_;
    Looks looks_;
    Camera camera_;
    MapArt map_art_;
    DressingView dressing_;
    BlockArt block_art_;
    PropsView props_;
    std::optional<Pixel> title_colour_;
    Flip flip_ = Flip::none;
};

} // namespace steeple::host
