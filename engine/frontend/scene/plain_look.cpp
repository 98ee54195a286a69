#include "frontend/scene/plain_look.hpp"

#include "frontend/draw/cards.hpp"
#include "frontend/draw/figures.hpp"
#include "level/formats/picture.hpp"

#include <steeple/colliders.hpp>
#include <steeple/props.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr std::array pose_names{"idle", "walk", "charge", "rise", "fall", "bump", "splat"};

Pixel plain_colour(std::uint32_t traits, Colour colour) {
    const Pixel own{colour.red, colour.green, colour.blue};
    return own == Pixel{} || (traits & trait::slope) != 0 ? rgb(0x56668A) : mix(own, rgb(0x56668A), 0.35F);
}

} // namespace

void draw_flag(Canvas& canvas, Box goal) {
    const Point foot{goal.x + goal.width / 2, goal.y + goal.height};
    canvas.fill(goal, gold, 0.08F);
    canvas.fill({foot.x, foot.y - 28, 1, 28}, parchment);
    for (int row = 0; row < 11; ++row)
        canvas.fill({foot.x + 1, foot.y - 28 + row, 13 - 2 * std::abs(row - 5), 1}, gold);
}

void draw_plain_tile(Canvas& canvas, const Shot& shot, const Tile& tile) {
    const bool is_on = Colliders{shot.world}.is_tile_on(tile.column, tile.row);
    const bool is_firm = is_on && has(tile, trait::solid | trait::slope | trait::sinking);
    const bool is_top = is_firm && !has(shot.world.terrain().tile(tile.column, tile.row - 1),
                                        trait::solid | trait::slope | trait::sinking);
    const Pixel colour = plain_colour(tile.traits, tile.colour);
    const Box box{tile.column * tile_size - shot.view.x, tile.row * tile_size - shot.view.y, tile_size, tile_size};
    canvas.for_each_pixel(box, [&](int x, int y, Pixel& pixel) {
        // A slope is the half of its tile that its normal points away from.
        const int out =
            (2 * (x - box.x) + 1 - tile_size) * tile.normal_x + (2 * (y - box.y) + 1 - tile_size) * tile.normal_y;
        if (out > 0) return;
        const bool is_lit = tile.normal_y != 0 ? tile.normal_y < 0 && out > -3 : is_top && y - box.y < 2;
        pixel = is_firm ? mix(colour, rgb(0xFFFFFF),
                              is_lit                                ? 0.55F
                              : ((tile.column ^ tile.row) & 2) != 0 ? 0.04F
                                                                    : 0)
                        : mix(pixel, colour, is_on ? 0.45F : 0.15F);
    });
}

PlainLook::PlainLook(const Game& game, const Assets& assets, const Font& font) : game_{game}, font_{font} {
    const AnimatedSprite& hero = game.hero;
    if (hero.image.empty()) return;
    const std::string file = assets.find(hero.image).value_or(game.assets / hero.image).string();
    hero_ = std::make_shared<const Image>(load_picture(file, sides_within(4096, file)));
    static_cast<void>(hero.cell("idle", 0));
    for (const Animation& it : hero.animations)
        if (std::min({hero.width - 1, hero.height - 1, it.row}) < 0 ||
            std::int64_t{std::max(it.frames, 1)} * hero.width > hero_->width ||
            (std::int64_t{it.row} + 1) * hero.height > hero_->height)
            throw Error{fmt::format(
                "{}: it is {} x {} pixels, which has no room for the animation '{}' in cells of {} x {}. Enlarge it.",
                file, hero_->width, hero_->height, it.name, hero.width, hero.height)};
}

void PlainLook::settle(const World& world) {
    tick(world);
    ticks_in_pose_ = 0;
}

void PlainLook::tick(const World& world) {
    const auto component = world.player()->get<PoseComponent>();
    const steeple_pose pose = component ? component->data() : steeple_pose{STEEPLE_POSE_IDLE, true};
    ticks_in_pose_ = pose.pose == pose_.pose ? ticks_in_pose_ + 1 : 0;
    pose_ = pose;
}

void PlainLook::draw_terrain(Canvas& canvas, const Shot& shot) const {
    const Box view = shot.view;
    const Terrain terrain = shot.world.terrain();
    if (!shot.has_terrain_art) {
        for (const auto& [screen, box] : shot.world.level()->goals)
            draw_flag(canvas, {box.x - view.x, box.y - screen * screen_height - view.y, box.width, box.height});
        for (int row = view.y / tile_size - 1; row * tile_size < view.y + view.height; ++row)
            for (int column = view.x / tile_size - 1; column * tile_size < view.x + view.width; ++column)
                if (const Tile tile = terrain.tile(column, row); tile.block != nullptr && !has(tile, trait::marker))
                    draw_plain_tile(canvas, shot, tile);
    }
    for (const Ref<Collider>& collider : Colliders{shot.world}.all()) {
        Shape shape = collider->shape();
        if (Props{shot.world}.of(collider) || has(shape, trait::marker)) continue;
        for (Vec2& corner : shape.corners) corner = corner + collider->position();
        const Pixel colour = plain_colour(0, shape.colour);
        const auto alpha = static_cast<std::uint8_t>(has(shape, trait::solid) ? 255 : 110);
        paint_figure(canvas, font_, figure::Polygon{shape.corners, {colour.red, colour.green, colour.blue, alpha}, 0},
                     {view.x, view.y});
    }
}

void PlainLook::draw_hero(Canvas& canvas, const Shot& shot) const {
    const Body& body = shot.world.player()->body();
    const Ghost* ghost = shot.ghost;
    Box box = hitbox(body);
    if (ghost != nullptr) box = {to_pixel(ghost->position.x), to_pixel(ghost->position.y), box.width, box.height};
    box.x -= shot.view.x;
    box.y -= shot.view.y;
    const Flip flip = ghost != nullptr ? Flip::none : shot.list.player;
    const bool faces_right = (ghost != nullptr ? ghost->facing_right : pose_.facing_right) != flips(flip, Flip::x);
    const bool hangs = ghost == nullptr && body.upside_down != flips(flip, Flip::y);
    const std::size_t pose =
        std::min<std::size_t>(ghost != nullptr ? detail::raw(ghost->pose) : pose_.pose, pose_names.size() - 1);

    if (hero_ == nullptr) {
        const int crouch = pose == STEEPLE_POSE_CHARGE || pose == STEEPLE_POSE_SPLAT ? box.height / 3 : 0;
        box = {box.x, box.y + (hangs ? 0 : crouch), box.width, box.height - crouch};
        canvas.fill(box, ghost != nullptr ? rgb(0xB8E8FF) : rgb(0xFF8A5C), ghost != nullptr ? 0.4F : 1);
        for (const int eye : {-3, 2})
            canvas.fill({box.x + box.width / 2 + eye + (faces_right ? 2 : -3),
                         box.y + box.height * (hangs ? 3 : 1) / 4 - 1, 2, 3},
                        night);
        return;
    }
    const AnimatedSprite& hero = game_.hero;
    const bool has_pose = std::ranges::count(hero.animations, pose_names[pose], &Animation::name) > 0;
    const SpriteLook look{
        hero.cell(has_pose ? pose_names[pose] : "idle", ghost != nullptr ? shot.world.ticks() : ticks_in_pose_),
        ghost != nullptr ? Rgba{184, 232, 255, 120} : Rgba{},
        Flip{(faces_right ? 0 : detail::raw(Flip::x)) | (hangs ? detail::raw(Flip::y) : 0)}};
    const Point corner{box.x + (box.width - hero.width) / 2, hangs ? box.y : box.y + box.height - hero.height};
    const Image* dress = shot.list.player_sheet.get();
    const bool is_dressed =
        ghost == nullptr && dress != nullptr && dress->width >= hero_->width && dress->height >= hero_->height;
    paint_figure(canvas, font_,
                 figure::Sprite{{static_cast<float>(corner.x), static_cast<float>(corner.y)},
                                is_dressed ? shot.list.player_sheet : hero_,
                                look},
                 {});
}

bool PlainLook::draw(Canvas& canvas, StockLayer layer, const Shot& shot) {
    for (int y = 0; layer == StockLayer::backdrop && y < canvas.height(); ++y)
        canvas.fill({0, y, canvas.width(), 1},
                    mix(rgb(0x161C30), rgb(0x2C3654), static_cast<float>(y) / static_cast<float>(canvas.height())));
    if (layer == StockLayer::terrain) draw_terrain(canvas, shot);
    if (layer == StockLayer::player || layer == StockLayer::ghost) draw_hero(canvas, shot);
    return true;
}

bool PlainLook::draw_menu(Canvas& canvas, MenuPart part, Box box, int /*frame*/) {
    const int middle = box.x + box.width / 2;
    switch (part) {
    case MenuPart::title_picture: canvas.fill(box, night, 0.6F); break;
    case MenuPart::logo: {
        const int scale = std::clamp((canvas.width() - 40) / std::max(font_.width(game_.name), 1), 1, 6);
        font_.draw(canvas, {middle, box.y + box.height - scale * Font::line_height}, game_.name,
                   {gold, Align::centre, scale});
        break;
    }
    case MenuPart::finale: draw_flag(canvas, {middle - 6, box.y + 30, 0, 0}); break;
    case MenuPart::pointer: canvas.disc({middle, box.y + 3}, 2, gold); break;
    case MenuPart::panel:
        canvas.fill(box, rgb(0x1A2036));
        canvas.outline(box, rgb(0x56668A));
        break;
    }
    return true;
}

} // namespace steeple::host
