// The player: an entity with a body, an input latch, a behaviour tree and a theater.
#pragma once

#include <steeple/body.hpp>
#include <steeple/events.hpp>

namespace steeple {

namespace event {
/// These are about the entity that did it. `value` is the jump's power, from 0 to 1.
inline constexpr Name jump{"jump"};
/// `value` is the speed of the fall.
inline constexpr Name land{"land"};
inline constexpr Name bump{"bump"};
inline constexpr Name splat{"splat"};
/// `value` is the screen, from 0.
inline constexpr Name teleport{"teleport"}, screen_entered{"screen_entered"};
/// `data` is a steeple_spawn.
inline constexpr Name respawn{"respawn"};
inline constexpr Name win{"win"};
/// The outside event of an input file's X. It has set the world clock, and begun the timer and the progress's counts
/// anew.
inline constexpr Name restart{"steeple.restart"};
} // namespace event

namespace cue {
inline constexpr Name jump{"jump"}, land{"land"}, bump{"bump"}, splat{"splat"}, splash{"splash"}, win{"win"};
} // namespace cue

enum class Pose : std::uint8_t {
    idle = STEEPLE_POSE_IDLE,
    walk = STEEPLE_POSE_WALK,
    charge = STEEPLE_POSE_CHARGE,
    rise = STEEPLE_POSE_RISE,
    fall = STEEPLE_POSE_FALL,
    bump = STEEPLE_POSE_BUMP,
    splat = STEEPLE_POSE_SPLAT,
};

/// A view of a component whose data is a C struct.
template <class T>
class DataComponent : public AnyComponent {
public:
    using Data = T;
    using AnyComponent::AnyComponent;

    /// The reference is good until the next restore.
    [[nodiscard]] T& data() const { return *static_cast<T*>(ask(c_world()->objects->data)); }
    void notify_data_changed() const { ask(c_world()->events->notify); }
};

/// Latches the tick's buttons for the tree, after the body has moved.
class InputComponent : public DataComponent<steeple_controls> {
public:
    static constexpr auto kind = "steeple.input";
    using DataComponent::DataComponent;

    /// Adds to this tick's buttons. For input behaviours.
    void press(Buttons more) const {
        const Buttons now = world().buttons();
        const steeple_buttons all{now.left || more.left, now.right || more.right, now.up || more.up,
                                  now.down || more.down, now.jump || more.jump,   now.extra | more.extra};
        detail::call(c_world(), c_world()->rules->set_buttons, all);
    }
};

/// How the player looks. The tree's animation nodes set it, and outputs observe it.
class PoseComponent : public DataComponent<steeple_pose> {
public:
    static constexpr auto kind = "steeple.pose";
    using DataComponent::DataComponent;
};

/// Tests the goal and keeps the run's statistics.
class ProgressComponent : public DataComponent<steeple_progress> {
public:
    static constexpr auto kind = "steeple.progress";
    using DataComponent::DataComponent;
};

class PlayerEntity : public Entity {
public:
    static constexpr auto kind = "steeple.player";
    using Entity::Entity;

    /// The references are good until the next restore.
    [[nodiscard]] Body& body() const { return get<BodyComp>()->data(); }
    [[nodiscard]] const steeple_progress& progress() const { return get<ProgressComponent>()->data(); }

    /// Makes it a fresh player at a position. Mods' state stays; they can listen for `event::respawn`.
    void respawn(Vec2 position, bool facing_right = true) const {
        const steeple_spawn spawn{position, facing_right};
        world().events().emit(event::respawn, handle(), 0, &spawn);
    }
};

inline Ref<PlayerEntity> WorldView::player() const {
    return detail::noting_miss(detail::find<PlayerEntity>(world_, {}, false), {}, "the player", nullptr);
}

} // namespace steeple
