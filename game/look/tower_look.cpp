#include "look/tower_look.hpp"

#include "look/effects.hpp"
#include "look/hero.hpp"
#include "look/menu_ornaments.hpp"
#include "look/still_picture.hpp"
#include "look/terrain_painter.hpp"
#include "look/title_picture.hpp"
#include "look/weather.hpp"

namespace steeple::tower {
namespace {

/// A level's themes.txt adds to the game's, where its other files replace them.
std::filesystem::path stock_themes_file(Assets assets, const Level& level) {
    if (!level.source.empty()) std::erase(assets.folders, absolute(level.source).parent_path());
    return assets / "themes.txt";
}

class TowerLook final : public Look {
public:
    TowerLook(const Assets& assets, const Level& level)
        : has_screens_{!level.is_free() && !level.tile_art}, stock_themes_{stock_themes_file(assets, level)},
          hero_{load_hero(assets / "hero.txt")}, still_{assets}, logo_{assets / "menus.txt", "logo", 3},
          bell_{assets / "menus.txt", "bell", 2}, pointer_{assets / "menus.txt", "pointer", 1} {
        if (level.source.empty()) return;
        if (const auto own = Assets{{absolute(level.source).parent_path()}}.find("themes.txt"))
            level_themes_.emplace(*own, &stock_themes_);
    }

    void settle(const World& world) override {
        take_pose(world);
        look_.settle();
        effects_.clear();
    }

    void tick(const World& world) override {
        take_pose(world);
        look_.tick();
        const auto player = world.player();
        const float wind = wind_on(world, std::clamp(player->body().screen, 0, world.level()->screen_count() - 1));
        effects_.tick(wind);
        weather_.tick(wind);
        for (const Cue& cue : world.cues())
            if (cue.subject == player.handle()) effects_.react(cue, player->body());
    }

    bool draw(Canvas& canvas, StockLayer layer, const Shot& shot) override {
        if (layer == StockLayer::player || layer == StockLayer::ghost)
            draw_hero(canvas, shot);
        else if (has_screens_)
            draw_screen(canvas, layer, shot);
        else
            return false;
        return true;
    }

    bool draw_menu(Canvas& canvas, MenuPart part, Box box, int frame) override {
        const Point top{box.x + box.width / 2, box.y};
        switch (part) {
        case MenuPart::title_picture: (title_ ? *title_ : title_.emplace()).draw(canvas, frame); break;
        case MenuPart::logo: logo_.draw(canvas, top, frame % 360 * 4 - 60); break;
        case MenuPart::finale: bell_.draw(canvas, top, frame % 150 * 2 - 20); break;
        case MenuPart::pointer: pointer_.draw(canvas, top); break;
        case MenuPart::panel: draw_gilded_panel(canvas, box); break;
        }
        return true;
    }

    [[nodiscard]] int title_x(int /*width*/) const override { return 157; }

private:
    void take_pose(const World& world) {
        if (const auto pose = world.player()->get<PoseComponent>()) look_.show(pose->data());
    }

    void draw_hero(Canvas& canvas, const Shot& shot) const {
        const Body& body = shot.world.player()->body();
        const Ghost* ghost = shot.ghost;
        const Flip flip = ghost != nullptr ? Flip::none : shot.list.player;
        Box box = hitbox(body);
        HeroLook look = ghost != nullptr ? HeroLook{} : look_;
        if (ghost != nullptr) {
            look.show({static_cast<std::uint8_t>(ghost->pose), ghost->facing_right});
            look.settle();
            box = {to_pixel(ghost->position.x), to_pixel(ghost->position.y), box.width, box.height};
        }
        SpriteStyle style = look.style();
        style.mirrored ^= flips(flip, Flip::x);
        style.upside_down = ghost == nullptr && body.upside_down != flips(flip, Flip::y);
        if (ghost != nullptr) style.ghostly = rgb(0xB8E8FF);
        const Point feet =
            feet_of({box.x - shot.view.x, box.y - shot.view.y, box.width, box.height}, style.upside_down);
        const char* frame = look.frame(box.x, shot.world.clock());
        if (const Image* sheet = shot.list.player_sheet.get(); sheet != nullptr && ghost == nullptr)
            cut_frame(*sheet, frame).draw(canvas, feet, style);
        else
            hero_[frame].draw(canvas, feet, style);
        look.draw_daze(canvas, feet, style);
    }

    /// A faint glow on the backdrop, which leads the eye to the hero.
    static void light_hero(Canvas& canvas, const Shot& shot) {
        if (std::ranges::count(shot.list.layers, StockLayer::player, &DrawnLayer::stock) == 0) return;
        const Box box = hitbox(shot.world.player()->body());
        shine(canvas, {{box.x + box.width / 2, box.y + box.height / 2 - shot.view.y}, 38, rgb(0x786858)},
              shot.world.clock());
    }

    void draw_screen(Canvas& canvas, StockLayer layer, const Shot& shot) {
        const World& world = shot.world;
        const steeple_screen& traits = world.terrain().level().screens[shot.screen];
        const ScreenLook setting =
            (level_themes_ ? *level_themes_ : stock_themes_).setting_of(*world.level(), shot.screen);
        const bool has_tiles = !shot.has_terrain_art;
        if (has_tiles && layer <= StockLayer::liquid) still_.update(world, setting, shot.screen);
        if (layer == StockLayer::backdrop) {
            still_.draw_backdrop(canvas, world.clock());
            light_hero(canvas, shot);
        } else if (layer == StockLayer::terrain) {
            if (has_tiles) still_.draw_terrain(canvas, world.clock());
            paint_colliders(canvas, world, shot.screen);
        } else if (layer == StockLayer::liquid && has_tiles) {
            still_.draw_liquid(canvas, world.clock());
        } else if (layer == StockLayer::effects) {
            effects_.draw(canvas, shot.screen);
            // A map's own art is left as it was drawn, but a player has to see the wind.
            if (has_tiles || has(traits, trait::windy))
                weather_.draw(canvas, setting.theme, traits, wind_on(world, shot.screen));
        }
    }

    bool has_screens_;
    Themes stock_themes_;
    std::optional<Themes> level_themes_;
    SpriteSheet hero_;
    StillPicture still_;
    MenuOrnaments logo_, bell_, pointer_;
    std::optional<TitlePicture> title_;
    HeroLook look_;
    Effects effects_;
    Weather weather_;
};

} // namespace

std::unique_ptr<Look> make_look(const Assets& assets, const Level& level) {
    return std::make_unique<TowerLook>(assets, level);
}

} // namespace steeple::tower
