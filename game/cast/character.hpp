// What the characters share, and how each is made and drawn.
#pragma once

#include "placement.hpp"

#include <steeple/drawing.hpp>
#include <steeple/mod.hpp>
#include <steeple/sound.hpp>

namespace steeple::cast {

/// A picture in assets/cast: a row of frames, each of which stands on the middle of its bottom edge.
struct Sheet {
    const char* file;
    std::int32_t width;
    std::int32_t height;

    template <class Index>
    void draw(const Frame& frame, Index index, Vec2 feet, bool facing_right = true) const {
        const Vec2 corner{std::round(feet.x) - static_cast<float>(width) / 2,
                          std::round(feet.y) - static_cast<float>(height)};
        frame.sprite(corner, file,
                     {.part = {static_cast<std::int32_t>(index) * width, 0, width, height},
                      .flip = facing_right ? Flip::none : Flip::x});
    }
};

/// The data of the logic behaviour T on the entity that `part` belongs to.
template <class T>
typename T::Data& data_of(const Object& part) {
    return part.entity()->get<T>()->data();
}

inline Vec2 feet_of(const Body& body) {
    return body.position + Vec2{static_cast<float>(body.width) / 2, static_cast<float>(body.height)};
}

/// How long a line is left for reading before the next.
inline int ticks_to_read(const TextLine& line) { return 70 + 2 * static_cast<int>(line.text.size()); }

/// The leaf that plays one of the game's sounds.
inline Plan play(const char* sound) {
    Plan plan = nodes::action("characters.play", [](Leaf& it) { Sounds{it.world()}.play({it.argument(0).text()}); });
    plan.arguments = {sound};
    return plan;
}

/// Lets each T run only if it is on `screen`. Its Mind, a tree or an actor, is made by `make(entity)` and exists only
/// on that screen and its neighbours, so that a hop over the edge does not make it forget what it was doing.
template <class T, class Mind, class Make>
void wake(const WorldView& world, std::int32_t screen, Make make) {
    for (const Ref<T>& each : world.entities().all<T>()) {
        const Ref<Entity> entity = each->entity();
        const std::int32_t distance = std::abs(each->data().placed.screen - screen);
        const Ref<Mind> mind = entity->get<Mind>();
        entity->set_enabled(distance == 0);
        if (distance <= 1 && !mind) make(entity);
        if (distance <= 1 || !mind) continue;
        mind->destroy();
        each->data().settle();
    }
}

/// Each `define_` registers the kinds of one species, and must come before its `add_`.
void define_guard(const WorldView& world);
void add_guard(const Ref<Entity>& entity, const Placement& placed);
void wake_guards(const WorldView& world, std::int32_t screen);
void draw_guards(const Frame& frame);

void define_bird(const WorldView& world);
void add_bird(const Ref<Entity>& entity, const Placement& placed);
void wake_birds(const WorldView& world, std::int32_t screen);
void draw_birds(const Frame& frame);
/// A bird on the wing, `ticks` into its flight.
void draw_flying_bird(const Frame& frame, Vec2 feet, bool facing_right, std::int32_t ticks);

/// Signs and figures.
void define_speaker(const WorldView& world);
void add_speaker(const Ref<Entity>& entity, const Placement& placed);
void wake_speakers(const WorldView& world, std::int32_t screen);
void draw_figures(const Frame& frame);

void define_ending(const WorldView& world);
void add_ending(const Ref<Entity>& entity, const Placement& placed);
void draw_ending(const Frame& frame);

} // namespace steeple::cast
