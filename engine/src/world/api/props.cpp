#include "props/props.hpp"
#include "world/api/tables.hpp"

#include <steeple/c/props.h>

namespace steeple::host {
namespace {

physics::Props& props(const Caller& caller) { return caller.engine().props; }

Handle create_prop(Caller caller, const char* name, const steeple_prop* prop, steeple_prop_motion motion) {
    caller.owner.require_writer("make a solid prop");
    return props(caller)
        .create(caller.owner, name != nullptr ? name : "", read_sized(prop, "the prop"), motion)
        .object.handle;
}

steeple_prop_info prop_info(Caller caller, Handle handle) {
    const auto& prop = caller.store.at<physics::Prop>(handle);
    steeple_prop& shape = props(caller).answers.prop = prop.shape;
    shape.size = sizeof shape;
    shape.corner_count = std::min<std::uint32_t>(shape.corner_count, STEEPLE_PROP_CORNER_LIMIT);
    return {prop.now.motion, prop.awake(), handle_of(prop.collider()), &shape};
}

void set_motion(Caller caller, Handle prop, steeple_prop_motion motion) {
    caller.writable<physics::Prop>(prop).set_motion(motion);
}

void apply_impulse(Caller caller, Handle prop, Vec2 impulse, Vec2 point) {
    caller.writable<physics::Prop>(prop).apply_impulse(impulse, point);
}

Handle prop_at(Caller caller, std::uint32_t index) {
    for (const physics::Prop* prop : props(caller).all())
        if (prop->object.enabled && index-- == 0) return prop->object.handle;
    return {};
}

Handle of_collider(Caller caller, Handle handle) {
    const Collider* collider = caller.store.find<Collider>(handle);
    return collider != nullptr ? handle_of(collider->object.parent->as<physics::Prop>()) : Handle{};
}

Handle join(Caller caller, const steeple_joint* joint) {
    caller.owner.require_writer("join props");
    return props(caller).join(caller.owner, read_sized(joint, "the joint")).object.handle;
}

const steeple_joint* joint_at(Caller caller, std::uint32_t index) {
    for (const physics::Joint* joint : props(caller).joints())
        if (joint->holds() && index-- == 0) return &(props(caller).answers.joint = joint->placed());
    return nullptr;
}

Handle add_scenery(Caller caller, const steeple_scenery* scenery) {
    return props(caller).add_scenery(caller.owner, read_sized(scenery, "the scenery")).object.handle;
}

const steeple_scenery* scenery_at(Caller caller, std::uint32_t index) {
    const steeple_scenery* found = props(caller).scenery_at(index);
    if (found == nullptr) return nullptr;
    steeple_scenery& answer = props(caller).answers.scenery = *found;
    answer.size = sizeof answer;
    return &answer;
}

} // namespace

const steeple_props_table props_table{.size = sizeof props_table,
                                      .create = exported<create_prop>,
                                      .info = exported<prop_info>,
                                      .set_motion = exported<set_motion>,
                                      .apply_impulse = exported<apply_impulse>,
                                      .at = exported<prop_at>,
                                      .of_collider = exported<of_collider>,
                                      .join = exported<join>,
                                      .joint_at = exported<joint_at>,
                                      .add_scenery = exported<add_scenery>,
                                      .scenery_at = exported<scenery_at>};

} // namespace steeple::host
