// Things that swing, tumble and can be stood on. steeple/c/props.h has the contracts.
#pragma once

#include <steeple/c/props.h>
#include <steeple/colliders.hpp>

namespace steeple {

namespace event {
inline constexpr Name prop_touch{"prop_touch"};
inline constexpr Name prop_part{"prop_part"};
} // namespace event

namespace cue {
/// A prop has struck the level or another prop.
inline constexpr Name prop_hit{"prop_hit"};
} // namespace cue

enum class PropLook : std::uint32_t { plain, crate, plank, hidden };

/// What a solid prop is like.
struct PropShape {
    /// From 3 to 8, in order, relative to the prop's position; none for a circle.
    std::vector<Vec2> corners = {};
    float radius = 0;
    /// A body's is 1.
    float mass = 1;
    float friction = 0.5F;
    float bounce = 0;
    std::uint32_t traits = trait::solid;
    PropLook look = PropLook::plain;
    Colour colour = {158, 108, 62};
    /// It never turns.
    bool upright = false;

    /// Both have their middle at the prop's position.
    static PropShape box(float width, float height, PropLook look = PropLook::plain) {
        const float x = width / 2;
        const float y = height / 2;
        return {.corners = {{-x, -y}, {x, -y}, {x, y}, {-x, y}}, .look = look};
    }
    static PropShape circle(float radius) { return {.radius = radius}; }

    [[nodiscard]] steeple_prop to_c() const {
        const auto count = static_cast<std::uint32_t>(corners.size());
        steeple_prop plain{sizeof plain,      count,  {},     radius, mass, friction, bounce, traits,
                           detail::raw(look), colour, upright};
        std::copy_n(corners.begin(), std::min(corners.size(), std::size(plain.corners)), plain.corners);
        return plain;
    }
};

/// In world pixels, ticks and clockwise radians.
struct PropMotion {
    Vec2 position = {};
    Vec2 velocity = {};
    float angle = 0;
    float spin = 0;

    bool operator==(const PropMotion&) const = default;
};

/// A solid prop. Disable it to switch it off, and destroy it to remove it.
class Prop : public Object {
public:
    static constexpr auto kind = "steeple.prop";
    using Object::Object;

    [[nodiscard]] PropMotion motion() const { return std::bit_cast<PropMotion>(ask(table().info).motion); }
    void set_motion(const PropMotion& motion) const {
        ask(table().set_motion, std::bit_cast<steeple_prop_motion>(motion));
    }
    /// An impulse is a mass times a velocity. It acts at `point`, or else at the prop's position.
    void apply_impulse(Vec2 impulse, std::optional<Vec2> point = {}) const {
        ask(table().apply_impulse, impulse, point.value_or(motion().position));
    }

    [[nodiscard]] bool awake() const { return ask(table().info).awake; }
    /// What bodies meet.
    [[nodiscard]] Ref<Collider> collider() const { return {c_world(), ask(table().info).collider}; }
    [[nodiscard]] PropShape shape() const {
        const steeple_prop& it = *ask(table().info).prop;
        const std::vector<Vec2> corners{it.corners, it.corners + it.corner_count};
        return {corners,   it.radius,         it.mass,   it.friction, it.bounce,
                it.traits, PropLook{it.look}, it.colour, it.upright};
    }

private:
    [[nodiscard]] const steeple_props_table& table() const { return *c_world()->props; }
};

/// Pins a prop to another, or to the level.
struct Hinge {
    Handle prop = {};
    Handle to = {};
    /// In world pixels.
    Vec2 pin = {};
    /// How far it turns each way, in radians; 0 for no limit.
    float tilt = 0;
};

/// Keeps a prop within a distance of a point on another, or of one in the level.
struct RopeJoint {
    Handle prop = {};
    Handle to = {};
    /// Where it is tied to each, in world pixels.
    Vec2 anchor = {};
    Vec2 to_anchor = {};
    /// 0 for the distance between the anchors.
    float length = 0;
    /// If not 0, the prop is kept swinging this many radians to each side.
    float swing = 0;
};

enum class SceneryKind : std::uint32_t { chain, rope, lantern, banner, debris };

struct Scenery {
    SceneryKind kind = SceneryKind::chain;
    /// In world pixels: where it hangs from, or the middle of the floor under debris.
    Vec2 at = {};
    /// Where the other end of a chain or a rope is fastened.
    std::optional<Vec2> to = {};
    float length = 48;
    /// Of a banner, or of the floor that debris covers.
    float width = 16;
    /// Pieces of debris.
    std::uint32_t count = 5;
    std::optional<Colour> colour = {};

    [[nodiscard]] steeple_scenery to_c() const {
        return {sizeof(steeple_scenery),
                detail::raw(kind),
                at,
                to.value_or(Vec2{}),
                length,
                width,
                count,
                colour.value_or(Colour{}),
                colour.has_value(),
                to.has_value()};
    }
};

class Props {
public:
    explicit Props(const WorldView& world) : world_{world.c_world()} {}

    Ref<Prop> create(const PropShape& shape, const PropMotion& motion, const std::string& name = {}) const {
        const steeple_prop plain = shape.to_c();
        return {world_, detail::call(world_, world_->props->create, name.c_str(), &plain,
                                     std::bit_cast<steeple_prop_motion>(motion))};
    }
    /// Those that are on.
    [[nodiscard]] std::vector<Ref<Prop>> all() const {
        return detail::collect<Prop>(world_, [&](auto i) { return detail::call(world_, world_->props->at, i); });
    }
    /// Empty if no prop, on or off, has the name.
    [[nodiscard]] Ref<Prop> find(Name name) const { return detail::find<Prop>(world_, {}, false, name.id); }
    /// The prop whose collider this is, if any.
    [[nodiscard]] Ref<Prop> of(Handle collider) const {
        return {world_, detail::call(world_, world_->props->of_collider, collider)};
    }

    /// Destroy the result to let go. It also ends with either prop.
    Ref<Object> join(const Hinge& it) const {
        return join({sizeof(steeple_joint), STEEPLE_JOINT_HINGE, it.prop, it.to, it.pin, it.pin, 0, it.tilt, 0});
    }
    Ref<Object> join(const RopeJoint& it) const {
        return join({sizeof(steeple_joint), STEEPLE_JOINT_ROPE, it.prop, it.to, it.anchor, it.to_anchor, it.length, 0,
                     it.swing});
    }
    /// Those that are on, with their anchors where they are now.
    [[nodiscard]] std::vector<steeple_joint> joints() const { return copies(world_->props->joint_at); }

    /// Observers may call this too.
    Ref<Object> add(const Scenery& scenery) const {
        const steeple_scenery plain = scenery.to_c();
        return {world_, detail::call(world_, world_->props->add_scenery, &plain)};
    }
    /// The level's, and then what was added.
    [[nodiscard]] std::vector<steeple_scenery> scenery() const { return copies(world_->props->scenery_at); }

private:
    Ref<Object> join(const steeple_joint& plain) const {
        return {world_, detail::call(world_, world_->props->join, &plain)};
    }
    template <class T>
    std::vector<T> copies(const T* (*at)(steeple_world*, std::uint32_t)) const {
        std::vector<T> found;
        while (const T* next = detail::call(world_, at, static_cast<std::uint32_t>(found.size())))
            found.push_back(*next);
        return found;
    }

    steeple_world* world_;
};

} // namespace steeple
