#include "props/props.hpp"

#include "props/tick.hpp"

#include <fmt/format.h>

namespace steeple::host::physics {
namespace {

void require_room(std::size_t count, std::size_t limit, const char* things) {
    if (count >= limit)
        throw Error{fmt::format("a world can hold {} {}, and this is one more. Use fewer.", limit, things)};
}

void require_simulated(const Owner& creator) {
    if (creator.presence != Presence::simulated)
        throw Error{"only the simulation can have solid props and joints, and this one's maker is not part of it"};
}

} // namespace

Props::Props(Store& store) : store_{store}, level_scenery_{std::make_shared<std::vector<steeple_scenery>>()} {
    store.define(Prop::kind, make_native<Prop>);
    store.define(Joint::kind, make_native<Joint>);
    store.define(AddedScenery::kind, make_native<AddedScenery>);
}

Props::~Props() = default;

Prop& Props::create(Owner& creator, const std::string& name, const steeple_prop& shape,
                    const steeple_prop_motion& motion) {
    require_simulated(creator);
    check(shape);
    check(motion);
    require_room(props_.size(), STEEPLE_PROP_LIMIT, "solid props");
    Prop& prop =
        *store_.create(store_.kind(Prop::kind), store_.root(), creator, name.empty() ? "prop" : name).as<Prop>();
    static_cast<steeple_prop&>(prop.shape) = shape;
    std::fill(prop.shape.corners + shape.corner_count, std::end(prop.shape.corners), Vec2{}); // they are hashed
    prop.now.motion = motion;
    const Outline outline = outline_of(shape, motion);
    store_.system<Obstacles>().create(prop.object, creator, outline.shape, outline.position);
    return prop;
}

Joint& Props::join(Owner& creator, steeple_joint joint) {
    require_simulated(creator);
    if (joint.type == STEEPLE_JOINT_HINGE)
        joint.to_anchor = joint.anchor;
    else if (joint.length == 0)
        joint.length = length_of(joint.to_anchor - joint.anchor);
    check(joint);
    require_room(joints_.size(), STEEPLE_JOINT_LIMIT, "joints");
    const auto relative = [&](Handle prop, Vec2 anchor) {
        const steeple_prop_motion& motion = store_.at<Prop>(prop).now.motion;
        if (const float away = length_of(anchor - motion.position); away > length_range.most)
            throw Error{fmt::format("a joint's anchor is {:.0f} pixels from '{}'. Keep it within {:g}.", away,
                                    store_.name_of(prop), length_range.most)};
        return turned(anchor - motion.position, -motion.angle);
    };
    joint.anchor = relative(joint.prop, joint.anchor);
    if (joint.to.id != 0) joint.to_anchor = relative(joint.to, joint.to_anchor);

    Joint& made = *store_.create(store_.kind(Joint::kind), store_.at(joint.prop), creator, "joint").as<Joint>();
    static_cast<steeple_joint&>(made.tie) = joint;
    made.wake_props();
    return made;
}

AddedScenery& Props::add_scenery(Owner& creator, const steeple_scenery& scenery) {
    check(scenery);
    require_room(level_scenery_->size() + added_scenery_.size(), STEEPLE_SCENERY_LIMIT, "items of scenery");
    Object& made =
        store_.create(store_.kind(AddedScenery::kind), store_.section(Presence::observed), creator, "scenery");
    static_cast<steeple_scenery&>(made.as<AddedScenery>()->item) = scenery;
    return *made.as<AddedScenery>();
}

void Props::set_level_scenery(std::vector<steeple_scenery> scenery) {
    level_scenery_ = std::make_shared<std::vector<steeple_scenery>>(std::move(scenery));
}

const steeple_scenery* Props::scenery_at(std::size_t index) const {
    if (index < level_scenery_->size()) return &(*level_scenery_)[index];
    index -= level_scenery_->size();
    for (const AddedScenery* added : added_scenery_)
        if (added->object.enabled && index-- == 0) return &added->item;
    return nullptr;
}

void Props::update_some() {
    if (quiet_version_ == store_.version && mover_->is_undisturbed()) return;
    quiet_version_ = mover_->run() ? 0 : store_.version;
}

void Props::watch_obstacles() {
    if (mover_ != nullptr) return;
    mover_ = std::make_unique<PropsTick>(store_, *this);
    store_.system<Obstacles>().on_change = [this](const Obstacles::Touches& touches) {
        if (mover_->is_placing()) return;
        for (Prop* prop : props_)
            if (const Collider* own = prop->collider(); own != nullptr && touches(grown(own->bounds(), 2)))
                prop->wake();
    };
}

void Props::unlink_all() {
    props_.clear();
    joints_.clear();
    added_scenery_.clear();
    forget();
}

} // namespace steeple::host::physics
