#include "frontend/inspector/panels.hpp"
#include "frontend/inspector/widgets.hpp"

#include <steeple/props.hpp>

namespace steeple::host {
namespace {

constexpr ImU32 tile_ink = IM_COL32(110, 255, 140, 200);
constexpr ImU32 zone_ink = IM_COL32(130, 200, 255, 40);
constexpr ImU32 awake_ink = IM_COL32(255, 170, 60, 255);
constexpr ImU32 asleep_ink = IM_COL32(130, 200, 255, 255);
constexpr ImU32 joint_ink = IM_COL32(255, 120, 220, 255);
/// A body's velocity is drawn as the way it would go in this many ticks.
constexpr float velocity_ticks = 6;

/// Draws in world pixels.
struct Pen {
    ImDrawList& list;
    Viewport viewport;
    Box view;

    [[nodiscard]] ImVec2 at(int x, int y) const { return at({static_cast<float>(x), static_cast<float>(y)}); }
    [[nodiscard]] ImVec2 at(Vec2 place) const {
        return {static_cast<float>(viewport.corner.x) + (place.x - static_cast<float>(view.x)) * viewport.scale,
                static_cast<float>(viewport.corner.y) + (place.y - static_cast<float>(view.y)) * viewport.scale};
    }
    void box(Box box, ImU32 colour) const {
        list.AddRect(at(box.x, box.y), at(box.x + box.width, box.y + box.height), colour);
    }
};

void outline_tile(const Pen& pen, const Terrain& terrain, int column, int row) {
    const Tile tile = terrain.tile(column, row);
    const auto corner = [&](int across, int down) {
        return pen.at((column + across) * tile_size, (row + down) * tile_size);
    };
    if (has(tile, trait::slope)) {
        const int rises = tile.normal_x == tile.normal_y ? 1 : 0;
        if (tile.normal_x != 0) pen.list.AddLine(corner(0, rises), corner(1, 1 - rises), tile_ink);
    } else if (has(tile, trait::solid)) {
        const auto open = [&](int across, int down) {
            const int beside = std::clamp(column + across, 0, terrain.level().width / tile_size - 1);
            return !has(terrain.tile(beside, row + down), trait::solid | trait::slope);
        };
        for (const int far : {0, 1}) {
            if (open(0, 2 * far - 1)) pen.list.AddLine(corner(0, far), corner(1, far), tile_ink);
            if (open(2 * far - 1, 0)) pen.list.AddLine(corner(far, 0), corner(far, 1), tile_ink);
        }
    } else if (tile.block != nullptr) {
        pen.list.AddRectFilled(corner(0, 0), corner(1, 1), zone_ink);
    }
}

/// The colour of a prop's collider tells whether the prop is awake.
void outline_colliders(const Pen& pen, const World& world) {
    const Props props{world};
    for (const Ref<Collider>& collider : Colliders{world}.all()) {
        const Ref<Prop> prop = props.of(collider);
        const Vec2 position = collider->position();
        const std::vector<Vec2> corners = collider->shape().corners;
        // Side by side, since ImGui 1.92.8 changed the order of PathStroke's arguments.
        for (std::size_t i = 0; i < corners.size(); ++i)
            pen.list.AddLine(pen.at(position + corners[i]), pen.at(position + corners[(i + 1) % corners.size()]),
                             !prop           ? tile_ink
                             : prop->awake() ? awake_ink
                                             : asleep_ink);
        if (!prop) continue;
        const PropMotion motion = prop->motion();
        pen.list.AddLine(pen.at(motion.position), pen.at(motion.position + motion.velocity * velocity_ticks), ink::lit,
                         2);
    }
    for (const steeple_joint& joint : props.joints()) {
        pen.list.AddLine(pen.at(joint.anchor), pen.at(joint.to_anchor), joint_ink);
        pen.list.AddCircle(pen.at(joint.to_anchor), 3, joint_ink);
    }
}

} // namespace

void draw_hitboxes(const World& world, Box view, const Viewport& viewport) {
    const Pen pen{*ImGui::GetBackgroundDrawList(), viewport, view};
    pen.list.PushClipRect(pen.at(view.x, view.y), pen.at(view.x + view.width, view.y + view.height));
    for (int row = view.y / tile_size - 1; row * tile_size < view.y + view.height; ++row)
        for (int column = view.x / tile_size; column * tile_size < view.x + view.width; ++column)
            outline_tile(pen, world.terrain(), column, row);
    outline_colliders(pen, world);
    for (const Goal& goal : world.level()->goals)
        pen.box({goal.box.x, goal.box.y - goal.screen * screen_height, goal.box.width, goal.box.height}, ink::lit);
    for (const auto& component : world.entities().all<BodyComp>()) {
        const Box box = hitbox(component->data());
        const Vec2 way = component->data().velocity * velocity_ticks;
        const Point middle{box.x + box.width / 2, box.y + box.height / 2};
        pen.box(box, ink::plain);
        pen.list.AddLine(pen.at(middle.x, middle.y), pen.at(middle.x + to_pixel(way.x), middle.y + to_pixel(way.y)),
                         ink::lit, 2);
    }
    pen.list.PopClipRect();
}

} // namespace steeple::host
