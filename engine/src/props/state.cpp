#include "props/state.hpp"

#include "props/props.hpp"
#include "state/builder.hpp"

namespace steeple::host::physics {
namespace {

/// The order of a list must not depend on how the world came to be.
template <class T>
void insert_by_handle(std::vector<T*>& all, T& added) {
    const auto is_before = [&](const T* other) { return other->object.handle.id < added.object.handle.id; };
    all.insert(std::partition_point(all.begin(), all.end(), is_before), &added);
}

} // namespace

void Prop::Shape::list_fields(FieldList& list) const {
    list.add("corner_count", corner_count);
    list.add_scalars("corners", corners, STEEPLE_FIELD_F32, 2 * std::size(corners));
    list.add("radius", radius);
    list.add("mass", mass);
    list.add("friction", friction);
    list.add("bounce", bounce);
    list.add("traits", traits);
    list.add("look", look);
    list.add_scalars("colour", &colour, STEEPLE_FIELD_U8, sizeof colour);
    list.add("upright", upright);
}

void Prop::Condition::list_fields(FieldList& list) const {
    list.add("position", motion.position);
    list.add("velocity", motion.velocity);
    list.add("angle", motion.angle);
    list.add("spin", motion.spin);
    list.add("company", company);
    list.add("still_ticks", still_ticks);
}

Prop::Prop(Builder& builder)
    : Native{builder, family_id}, shape{builder.state<Shape>("", {}, incidental)},
      now{builder.state<Condition>("", {}, incidental)}, props_{store.system<Props>()} {
    builder.list(touching, "touching", incidental);
    builder.list(supports, "supports", incidental);
}

void Prop::wake() {
    now.still_ticks = 0;
    props_.forget();
}

void Prop::set_motion(const steeple_prop_motion& motion) {
    check(motion);
    now.motion = motion;
    wake();
    place_collider();
}

void Prop::apply_impulse(Vec2 impulse, Vec2 point) {
    check(shape);
    if (!std::isfinite(length_of(impulse) + length_of(point))) throw Error{"an impulse and its point must be finite"};
    const steeple_prop_motion struck = after_impulse(shape, now.motion, impulse, point);
    check(struck);
    now.motion = struck;
    wake();
}

void Prop::place_collider() {
    check(shape);
    const Outline outline = outline_of(shape, now.motion);
    if (Collider* own = collider()) own->place(outline.position, outline.shape);
}

void Prop::link() {
    insert_by_handle(props_.props_, *this);
    props_.watch_obstacles();
}

void Prop::on_destroying() {
    for (Joint* joint : std::vector{props_.joints_})
        if (joint->tie.to == object.handle) store.destroy(joint->object);
    std::erase(props_.props_, this);
}

void Prop::on_enabled_changed() {
    wake();
    for (const Joint* joint : props_.joints_)
        if (joint->tie.prop == object.handle || joint->tie.to == object.handle) joint->wake_props();
    if (Collider* own = collider()) own->on_enabled_changed();
}

void Joint::Tie::list_fields(FieldList& list) const {
    list.add("type", type);
    list.add("prop", prop);
    list.add("to", to);
    list.add("anchor", anchor);
    list.add("to_anchor", to_anchor);
    list.add("length", length);
    list.add("tilt", tilt);
    list.add("swing", swing);
}

Joint::Joint(Builder& builder)
    : Native{builder, family_id}, tie{builder.state<Tie>("", {}, incidental)}, props_{store.system<Props>()} {}

bool Joint::holds() const {
    const auto is_on = [&](Handle handle) {
        const Prop* prop = store.find<Prop>(handle);
        return prop != nullptr && prop->object.active() && prop->collider() != nullptr;
    };
    return object.enabled && is_on(tie.prop) && (tie.to.id == 0 || is_on(tie.to));
}

steeple_joint Joint::placed() const {
    const auto in_world = [&](Handle handle, Vec2 anchor) {
        const Prop* prop = store.find<Prop>(handle);
        return prop != nullptr ? prop->now.motion.position + turned(anchor, prop->now.motion.angle) : anchor;
    };
    steeple_joint joint = tie;
    joint.size = sizeof joint;
    joint.anchor = in_world(tie.prop, tie.anchor);
    joint.to_anchor = in_world(tie.to, tie.to_anchor);
    return joint;
}

void Joint::wake_props() const {
    for (const Handle handle : {tie.prop, tie.to})
        if (Prop* prop = store.find<Prop>(handle)) prop->wake();
}

void Joint::link() { insert_by_handle(props_.joints_, *this); }

void Joint::on_destroying() {
    wake_props();
    std::erase(props_.joints_, this);
}

void AddedScenery::Item::list_fields(FieldList& list) const {
    list.add("kind", kind);
    list.add("at", at);
    list.add("to", to);
    list.add("length", length);
    list.add("width", width);
    list.add("count", count);
    list.add_scalars("colour", &colour, STEEPLE_FIELD_U8, sizeof colour);
    list.add("coloured", coloured);
    list.add("tied", tied);
}

AddedScenery::AddedScenery(Builder& builder)
    : Native{builder, family_id}, item{builder.state<Item>("", {}, incidental)}, props_{store.system<Props>()} {}

void AddedScenery::link() { insert_by_handle(props_.added_scenery_, *this); }
void AddedScenery::on_destroying() { std::erase(props_.added_scenery_, this); }

} // namespace steeple::host::physics
