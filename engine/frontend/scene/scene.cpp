#include "frontend/scene/scene.hpp"

#include "frontend/draw/figures.hpp"
#include "frontend/scene/ending_view.hpp"
#include "frontend/scene/tile_layers.hpp"
#include "world/presentation/mod_assets.hpp"

#include <fmt/format.h>

#include <utility>

#include <steeple/overrides.hpp>

namespace steeple::host {

Assets assets_of(const Game& game, const Level& level, const std::vector<ModCode>& mods) {
    Assets assets{replacement_folders(&level, mods)};
    assets.folders.push_back(game.assets);
    return assets;
}

Scene::Scene(Game game) : game_{std::move(game)}, font_{Assets{{game_.assets}} / "font.txt"}, camera_{game_.view} {
    if (const auto [width, height] = game_.view; width < 160 || height < 90 || width > 1920 || height > 1080)
        throw Error{
            fmt::format("a game's view cannot be {} x {}. Make it from 160 x 90 to 1920 x 1080.", width, height)};
}

Scene::Looks Scene::looks_for(const Level& level, const std::vector<ModCode>& mods) const {
    const Assets assets = assets_of(game_, level, mods);
    Looks looks;
    if (auto own = game_.look ? game_.look(assets, level) : nullptr) looks.push_back(std::move(own));
    looks.push_back(std::make_unique<PlainLook>(game_, assets, font_));
    return looks;
}

void Scene::vet(const Level& level, const std::vector<ModCode>& mods) const {
    static_cast<void>(looks_for(level, mods));
}

void Scene::enter(const World& world) {
    if (!world.player()) throw Error{"this world has no player to show. Make it from a level."};
    Font font{assets_of(game_, *world.level(), world.mods()) / "font.txt"};
    BlockArt block_art{assets_of(game_, *world.level(), world.mods())};
    looks_ = looks_for(*world.level(), world.mods());
    block_art_ = std::move(block_art);
    font_ = std::move(font);
    map_art_.forget();
    dressing_.forget();
    const auto colour = world.level()->dressing ? world.level()->dressing->title_colour : std::nullopt;
    title_colour_ = colour ? std::optional{Pixel{colour->red, colour->green, colour->blue}} : std::nullopt;
    props_.enter();
    settle(world);
}

void Scene::settle(const World& world) {
    camera_.settle(world);
    dressing_.settle();
    for (const auto& look : looks_) look->settle(world);
}

bool Scene::tick(const World& world) {
    camera_.tick(world);
    for (const auto& look : looks_) look->tick(world);
    if (!Overrides{world}.is_frozen()) props_.tick(world, view(world));
    return dressing_.tick(world, shown_screen(world));
}

Vec2 Scene::to_world(const World& world, Point pixel) const {
    const Box shown = view(world);
    const auto along = [&](int offset, int length, Flip axis) {
        return std::clamp(flips(flip_, axis) ? length - 1 - offset : offset, 0, length - 1);
    };
    return {static_cast<float>(shown.x + along(pixel.x, shown.width, Flip::x)),
            static_cast<float>(shown.y + along(pixel.y, shown.height, Flip::y))};
}

Box Scene::hero_box(const World& world) const {
    constexpr int margin = 6;
    const Box shown = view(world), hero = hitbox(world.player()->body());
    Box box{hero.x - shown.x - margin, hero.y - shown.y - margin, hero.width + 2 * margin, hero.height + 2 * margin};
    if (flips(flip_, Flip::x)) box.x = shown.width - box.x - box.width;
    if (flips(flip_, Flip::y)) box.y = shown.height - box.y - box.height;
    return box;
}

void Scene::draw_menu(Canvas& canvas, MenuPart part, Box box, int frame) const {
    for (const auto& look : looks_)
        if (look->draw_menu(canvas, part, box, frame)) return;
}

bool Scene::has_terrain_art(const Level& level) const {
    return map_art_.has_terrain() || (level.tile_art && !level.tile_art->layers.empty());
}

void Scene::draw_map(Canvas& canvas, const World& world, int screen, Box view) {
    const DrawList list = draw_frame(world, screen, view);
    map_art_.update(*world.level(), screen);
    dressing_.update(world, screen);
    for (const DrawnLayer& layer : list.layers) {
        if (layer.space != Space::world || layer.stock == StockLayer::ghost || layer.stock == StockLayer::player)
            continue;
        if (layer.stock) draw_stock(canvas, *layer.stock, {world, screen, view, list, has_terrain_art(*world.level())});
        for (const Figure& figure : layer.figures) paint_figure(canvas, font_, figure, {view.x, view.y}, Flip::none);
    }
}

void Scene::draw_stock(Canvas& canvas, StockLayer layer, const Shot& shot) {
    const TileArt* tiles = shot.world.level()->tile_art.get();
    const auto draw_art = [&] {
        if (tiles != nullptr) draw_tile_layers(canvas, *tiles, layer, shot.view, shot.world.clock());
        map_art_.draw(canvas, layer, {-shot.view.x, -shot.screen * screen_height - shot.view.y});
    };
    if (layer == StockLayer::terrain) draw_art();
    if (layer == StockLayer::liquid) dressing_.draw(canvas, Depth::cover, shot);
    if (layer != StockLayer::backdrop || !map_art_.has_backdrop())
        for (const auto& look : looks_)
            if (look->draw(canvas, layer, shot)) break;
    if (layer == StockLayer::terrain) block_art_.draw(canvas, font_, shot);
    layer == StockLayer::terrain ? props_.draw(canvas, shot.world, shot.view) : draw_art();
    if (layer == StockLayer::backdrop) dressing_.draw(canvas, Depth::sky, shot);
    if (layer == StockLayer::terrain) dressing_.draw(canvas, Depth::ground, shot);
    if (layer != StockLayer::liquid) return;
    dressing_.draw(canvas, Depth::front, shot);
    const Level& level = *shot.world.level();
    if (level.dressing && !level.dressing->endings.empty() && level.art.contains(shot.screen)) mark_goals(canvas, shot);
}

void Scene::draw_rivals(Canvas& canvas, Shot shot, const std::vector<Rival>& rivals) {
    const TextLook look{.colour = {184, 232, 255, 220}, .align = Align::centre, .upright = true};
    for (auto rival = rivals.begin(); rival != rivals.end(); ++rival) {
        shot.ghost = &rival->ghost;
        draw_stock(canvas, StockLayer::ghost, shot);
        // The names of those side by side are stacked.
        const Vec2 place = rival->ghost.position;
        const auto row = std::count_if(rivals.begin(), rival, [&](const Rival& other) {
            return std::abs(other.ghost.position.x - place.x) < 60 && std::abs(other.ghost.position.y - place.y) < 20;
        });
        paint_figure(
            canvas, font_,
            figure::Text{place + Vec2{9, -13 - 9 * static_cast<float>(row)}, font_.shorten(rival->name, 90), look},
            {shot.view.x, shot.view.y}, shot.list.view);
    }
}

void Scene::draw(Canvas& canvas, const World& world, const std::optional<Ghost>& ghost,
                 const std::function<void()>& draw_hud, const std::vector<Rival>& rivals) {
    const int screen = shown_screen(world);
    const Box view = camera_.view(world);
    const DrawList list = draw_frame(world, screen, view);
    flip_ = list.view;
    map_art_.update(*world.level(), screen);
    dressing_.update(world, screen);
    const Shot shot{world, screen, view, list, has_terrain_art(*world.level())};
    if (list.layers.empty() || list.layers.front().stock != StockLayer::backdrop) canvas.fill(canvas.area(), rgb(0));

    // Each layer is painted upright, so the canvas is turned over whenever the space changes.
    Space space = Space::world;
    for (const DrawnLayer& layer : list.layers) {
        if (std::exchange(space, layer.space) != layer.space) canvas.flip(list.view);
        if (layer.stock == StockLayer::ghost && ghost)
            draw_stock(canvas, StockLayer::ghost, {world, screen, view, list, shot.has_terrain_art, &*ghost});
        if (layer.stock == StockLayer::ghost) draw_rivals(canvas, shot, rivals);
        if (layer.stock && layer.stock != StockLayer::ghost) draw_stock(canvas, *layer.stock, shot);
        if (layer.stock == StockLayer::world) dressing_.shake(canvas, world.clock());
        if (layer.stock == StockLayer::hud && draw_hud) draw_hud();
        for (const Figure& figure : layer.figures)
            paint_figure(canvas, font_, figure, space == Space::world ? Point{view.x, view.y} : Point{},
                         space == Space::world ? list.view : Flip::none);
    }
    if (space == Space::world) canvas.flip(list.view);
}

} // namespace steeple::host
