#include "props/step_memory.hpp"

#include "props/geometry.hpp"

namespace steeple::host::physics {
namespace {

/// Some ten megabytes.
constexpr std::size_t most_props_remembered = 65536;

/// Of all that `step` reads.
std::uint64_t hash_of_scene(const Scene& scene) {
    std::uint64_t hash = 0;
    const auto add_one = [&]<class Part>(Part part) {
        if constexpr (sizeof part == sizeof hash)
            hash = mix(hash, std::bit_cast<std::uint64_t>(part));
        else
            hash = mix(hash, std::bit_cast<std::uint32_t>(part));
    };
    const auto add = [&](auto... parts) { (add_one(parts), ...); };

    add(scene.gravity, scene.props.size(), scene.joints.size(), scene.edges.size(), scene.bystanders.size());
    for (const MovingProp& prop : scene.props) {
        const steeple_prop& shape = *prop.shape;
        add(prop.handle, int{prop.in_liquid}, prop.supports->size(), prop.presses.size(), shape.corner_count,
            shape.radius, shape.mass, shape.friction, shape.bounce, shape.traits, int{shape.upright},
            prop.motion->position, prop.motion->velocity, prop.motion->angle, prop.motion->spin);
        for (const Vec2 corner : corners_of(shape)) add(corner);
        for (const Support& it : *prop.supports) add(it.other, it.point, it.normal_impulse, it.tangent_impulse);
        for (const Press& it : prop.presses) add(it.sort, it.point, it.velocity, it.by);
    }
    for (const steeple_joint& it : scene.joints)
        add(it.type, it.prop, it.to, it.anchor, it.to_anchor, it.length, it.tilt, it.swing);
    for (const Edge& it : scene.edges) add(it.before, it.from, it.to, it.after, int{it.slippery}, it.collider);
    for (const Bystander& it : scene.bystanders)
        add(it.entity, it.box.x, it.box.y, it.box.width, it.box.height, int{it.grounded});
    return hash;
}

} // namespace

void StepMemory::step(const Scene& scene, std::vector<Contact>& contacts) {
    if (prop_count_ > most_props_remembered) *this = {};
    const auto [found, is_new] = outcomes_.try_emplace(hash_of_scene(scene));
    Outcome& outcome = found->second;
    if (is_new) {
        physics::step(scene, outcome.contacts);
        for (const MovingProp& prop : scene.props) outcome.props.emplace_back(*prop.motion, *prop.supports);
        prop_count_ += scene.props.size();
    }
    for (std::size_t i = 0; i < scene.props.size(); ++i)
        std::tie(*scene.props[i].motion, *scene.props[i].supports) = outcome.props[i];
    contacts.insert(contacts.end(), outcome.contacts.begin(), outcome.contacts.end());
}

} // namespace steeple::host::physics
