#include "props/tick.hpp"

#include "body/body.hpp"
#include "props/body_contacts.hpp"
#include "props/props.hpp"
#include "state/tunables.hpp"

#include <steeple/player.hpp>

#include <fmt/format.h>

namespace steeple::host::physics {
namespace {

/// In pixels per tick.
constexpr float still_speed = 0.03F;
constexpr float audible_speed = 1;
constexpr float strongest_gravity = 4;
/// A blow can send a prop off at the speed limit, turning as it goes.
constexpr int tick_reach = 16;

/// A save that was edited, or a write to a field, can leave anything in an object.
template <class... Parts>
bool is_sound(Object& object, const Parts&... parts) {
    try {
        (check(parts), ...);
        return true;
    } catch (const Error& error) {
        object.store.report(fmt::format("'{}' was switched off: {}", object.name, error.what()));
        object.store.set_enabled(object, false);
        return false;
    }
}

} // namespace

PropsTick::PropsTick(Store& store, Props& props)
    : store_{store}, props_{props},
      obstacles_{store.system<Obstacles>()}, terrains_{store.system<TerrainSystem>()}, events_{store.system<Events>()} {
}

bool PropsTick::is_harmless(Visitor& visitor) {
    const Body& body = *visitor.body;
    const Body& seen = visitor.seen;
    if (body.width != seen.width || body.height != seen.height) return false;
    if (visitor.was_company)
        return body.position == seen.position && body.velocity == seen.velocity &&
               body.last_velocity == seen.last_velocity && body.grounded == seen.grounded &&
               body.upside_down == seen.upside_down;
    const Box box = hitbox(body);
    const auto alarms = std::span{alarms_}.first(visitor.is_player ? alarms_.size() : members_.size());
    visitor.clearing = Clearing::around(box, alarms, std::identity{});
    return visitor.clearing.holds(box.x, box.y);
}

bool PropsTick::run() {
    gather();
    form_groups();
    if (moving_.empty()) return help_bodies_uphill();

    bool all_sound = true;
    for (const std::size_t index : moving_) {
        Prop& prop = *members_[index].prop;
        all_sound &= is_sound(prop.object, static_cast<const steeple_prop&>(prop.shape), prop.now.motion);
    }
    for (const Tie& tie : ties_) all_sound &= is_sound(tie.joint->object, static_cast<steeple_joint>(tie.joint->tie));
    if (!all_sound) return true;

    set_scene();
    contacts_.clear();
    props_.step_memory ? props_.step_memory->step(scene_, contacts_) : step(scene_, contacts_);
    for (const Group group : groups_) settle(group);
    help_bodies_uphill();
    announce();
    return true;
}

void PropsTick::gather() {
    visitors_.clear();
    for (BodyComponent* body : obstacles_.bodies()) {
        if (body->entity() == nullptr || !body->object.active()) continue;
        const Object& entity = *body->object.parent;
        const bool is_player = entity.kind.recipe->types.front() == steeple_id_of(PlayerEntity::kind);
        visitors_.push_back({&body->data(), entity.handle, is_player, body->data(), {}, false});
    }
    std::sort(visitors_.begin(), visitors_.end(), [](auto& a, auto& b) { return a.entity.id < b.entity.id; });

    members_.clear();
    presses_.clear();
    alarms_.clear();
    for (Prop* prop : props_.all()) {
        if (!prop->object.enabled || prop->collider() == nullptr) continue;
        const Box bounds = prop->collider()->bounds();
        meet_bodies(members_.emplace_back(Member{prop, bounds, grown(bounds, tick_reach), presses_.size(), 0, false}));
    }

    ties_.clear();
    const auto index_of = [&](Handle prop) -> std::size_t {
        const auto is_before = [&](const Member& member) { return member.prop->object.handle.id < prop.id; };
        return std::partition_point(members_.begin(), members_.end(), is_before) - members_.begin();
    };
    for (const Joint* joint : props_.joints())
        if (const steeple_joint& tie = joint->tie; joint->holds())
            ties_.push_back({joint, index_of(tie.prop), index_of(tie.to.id != 0 ? tie.to : tie.prop)});
}

void PropsTick::meet_bodies(Member& member) {
    std::uint64_t company = 0;
    bool is_moved = false;
    const Box beside = alarms_.emplace_back(grown(member.bounds, company_reach));
    for (Visitor& visitor : visitors_) {
        const Box box = hitbox(*visitor.body);
        if (!overlap(box, beside)) continue;
        visitor.was_company = true;
        company = mix(company, std::bit_cast<std::uint64_t>(std::array{box.x, box.y}));
        const auto press = press_of(*visitor.body, visitor.entity, *member.prop);
        if (!press || !member.prop->collider()->object.enabled) continue;
        presses_.push_back(*press);
        ++member.press_count;
        company = mix(company, detail::raw(press->sort));
        is_moved |= press->velocity != Vec2{};
    }
    if (std::exchange(member.prop->now.company, company) != company || is_moved) member.prop->now.still_ticks = 0;
}

void PropsTick::form_groups() {
    moving_.clear();
    groups_.clear();
    const auto enlist = [&](std::size_t index) {
        if (!std::exchange(members_[index].grouped, true)) moving_.push_back(index);
    };
    for (std::size_t seed = 0; seed < members_.size(); ++seed) {
        if (members_[seed].grouped || !members_[seed].prop->awake()) continue;
        const std::size_t first = moving_.size();
        enlist(seed);
        for (std::size_t next = first; next < moving_.size(); ++next) {
            const std::size_t index = moving_[next];
            for (std::size_t other = 0; other < members_.size(); ++other)
                if (!members_[other].grouped && overlap(members_[index].reach, members_[other].bounds)) enlist(other);
            for (const Tie& tie : ties_)
                if (tie.prop == index || tie.to == index) enlist(tie.prop == index ? tie.to : tie.prop);
        }
        if (const Group group{first, moving_.size()}; waits_for_player(group))
            moving_.resize(first);
        else
            groups_.push_back(group);
    }
    std::erase_if(ties_,
                  [&](const Tie& tie) { return std::find(moving_.begin(), moving_.end(), tie.prop) == moving_.end(); });
}

bool PropsTick::waits_for_player(Group group) {
    const auto player = std::find_if(visitors_.begin(), visitors_.end(), [](auto& it) { return it.is_player; });
    if (player == visitors_.end()) return false;
    const auto members = std::span{moving_}.subspan(group.first);
    bool waits = false;
    for (const Tie& tie : ties_) {
        if (tie.joint->tie.swing == 0 || std::find(members.begin(), members.end(), tie.prop) == members.end()) continue;
        // The screens that it is on, and half of one more each way.
        const Box bounds = members_[tie.prop].bounds;
        const int pivot = to_pixel(tie.joint->placed().to_anchor.y);
        const int highest = screen_holding(std::min(pivot, bounds.y));
        const int lowest = screen_holding(std::max(pivot, bounds.y + bounds.height));
        constexpr int far = 1 << 25;
        const Box sight = alarms_.emplace_back(
            Box{-far, -highest * screen_height - screen_height / 2, 2 * far, (highest - lowest + 2) * screen_height});
        if (overlap(sight, hitbox(*player->body))) return false;
        waits = true;
    }
    return waits;
}

void PropsTick::set_scene() {
    if (gravity_ == nullptr) gravity_ = store_.system<Tunables>().slot("gravity");
    scene_.gravity = std::clamp(*gravity_, -strongest_gravity, strongest_gravity);

    scene_.props.clear();
    for (const std::size_t index : moving_) {
        const Member& member = members_[index];
        const Box middle{member.bounds.x + member.bounds.width / 2, member.bounds.y + member.bounds.height / 2, 1, 1};
        Collision found;
        obstacles_.query(middle, screen_at(middle.y, terrains_.terrain().level().screen_count), false, found);
        scene_.props.push_back({member.prop->object.handle, &member.prop->shape, &member.prop->now.motion,
                                &member.prop->supports, has(found.overlaps, trait::liquid),
                                std::span{presses_}.subspan(member.first_press, member.press_count)});
    }
    scene_.joints.clear();
    for (const Tie& tie : ties_) scene_.joints.push_back(tie.joint->tie);
    add_edges();
}

void PropsTick::add_edges() {
    std::vector<Box> areas;
    for (const std::size_t index : moving_) areas.push_back(members_[index].reach);
    const auto is_near = [&](Box box) {
        return std::any_of(areas.begin(), areas.end(), [&](Box area) { return overlap(area, box); });
    };
    scene_.bystanders.clear();
    for (const Visitor& visitor : visitors_)
        if (const Box box = hitbox(*visitor.body); box.width > 0 && box.height > 0 && is_near(box))
            scene_.bystanders.push_back({visitor.entity, box, visitor.body->grounded});
    for (const Bystander& bystander : scene_.bystanders) areas.push_back(grown(bystander.box, tick_reach));

    std::vector<int> screens;
    const int count = terrains_.terrain().level().screen_count;
    for (const Box area : areas)
        for (int screen =
                 std::max(screen_holding(area.y + area.height), screen_holding(terrains_.terrain().level().height));
             screen <= std::min(screen_holding(area.y), count); ++screen)
            if (std::find(screens.begin(), screens.end(), screen) == screens.end()) screens.push_back(screen);

    scene_.edges.clear();
    for (const int screen : screens)
        for (const auto& [bounds, edge] : edges_of(screen))
            if (is_near(bounds)) scene_.edges.push_back(edge);
    for (const Collider* collider : obstacles_.colliders())
        if (collider->object.parent->as<Prop>() == nullptr && has(collider->shape(), trait::solid) &&
            is_near(collider->bounds()) && collider->object.active())
            trace_collider(collider->object.handle, collider->shape(), collider->position(), scene_.edges);
}

const std::vector<PropsTick::BoundedEdge>& PropsTick::edges_of(int screen) {
    constexpr std::size_t most_kept = 512;
    const Terrain& terrain = terrains_.terrain();
    if (std::exchange(traced_terrain_, &terrain) != &terrain || traced_.size() > most_kept) traced_.clear();
    const auto [found, is_new] = traced_.try_emplace({screen, obstacles_.digest_of_switches()});
    if (!is_new) return found->second;
    const auto tile_at = [&](int column, int row) {
        return obstacles_.is_tile_on(column, row) ? terrain.tile(column, row) : Tile{};
    };
    for (const Edge& edge : trace_screen(screen, terrain.level().width / tile_size, tile_at))
        found->second.push_back({edge.bounds(), edge});
    return found->second;
}

void PropsTick::settle(Group group) {
    const auto members = std::span{moving_}.subspan(group.first, group.end - group.first);
    const auto lowest = static_cast<float>(terrains_.terrain().level().height + screen_height);
    const auto highest = static_cast<float>(-terrains_.terrain().level().screen_count * screen_height);
    bool all_still = true;
    for (const std::size_t index : members) {
        Prop& prop = *members_[index].prop;
        const steeple_prop_motion& motion = prop.now.motion;
        if (!is_sound(prop.object, motion)) continue;
        const bool is_still = length_of(motion.velocity) + std::abs(motion.spin) * reach_of(prop.shape) < still_speed;
        prop.now.still_ticks = is_still ? std::clamp(prop.now.still_ticks, 0, Prop::ticks_to_sleep - 1) + 1 : 0;
        all_still &= !prop.awake();

        placing_ = true;
        prop.place_collider();
        placing_ = false;
        if (motion.position.y > lowest || motion.position.y < highest) store_.set_enabled(prop.object, false);
    }
    if (!all_still) return;
    for (const std::size_t index : members) {
        members_[index].prop->now.motion.velocity = {};
        members_[index].prop->now.motion.spin = 0;
    }
}

bool PropsTick::help_bodies_uphill() {
    bool any_walks = false;
    for (const Visitor& visitor : visitors_) {
        for (const Member& member : members_) {
            const Collider& collider = *member.prop->collider();
            if (visitor.body->velocity.x == 0 ||
                !overlap(hitbox(*visitor.body), grown(collider.bounds(), company_reach)))
                continue;
            any_walks = true;
            if (collider.object.active()) help_uphill(*visitor.body, collider, obstacles_);
        }
    }
    return any_walks;
}

void PropsTick::announce() {
    for (const MovingProp& prop : scene_.props)
        for (const Press& press : prop.presses)
            contacts_.push_back({prop.handle, press.by, length_of(press.velocity), press.point});
    // Of the contacts between two things, the hardest is kept.
    std::stable_sort(contacts_.begin(), contacts_.end(), [](const Contact& a, const Contact& b) {
        return std::tuple{a.prop.id, a.other.id, b.closing_speed} < std::tuple{b.prop.id, b.other.id, a.closing_speed};
    });

    // Listeners may do anything to the props, so none is called until all are done with.
    std::vector<steeple_event> news;
    std::vector<Handle> touched;
    for (const std::size_t index : moving_) {
        Prop& prop = *members_[index].prop;
        const Handle handle = prop.object.handle;
        touched.clear();
        const auto prop_of = [](const Contact& contact) { return contact.prop.id; };
        for (auto next = std::ranges::lower_bound(contacts_, handle.id, {}, prop_of);
             next != contacts_.end() && next->prop == handle; ++next) {
            const Contact& contact = *next;
            if (!touched.empty() && touched.back() == contact.other) continue;
            touched.push_back(contact.other);
            if (prop.touching.contains(contact.other)) continue;
            news.push_back({event::prop_touch, handle, contact.other, contact.closing_speed, 0, nullptr});
            const bool sounds = contact.other.id < handle.id ? store_.find<Entity>(contact.other) == nullptr
                                                             : store_.find<Collider>(contact.other) != nullptr;
            if (sounds && contact.closing_speed >= audible_speed)
                events_.cue(
                    {cue::prop_hit, handle, contact.point, std::min(contact.closing_speed / speed_limit, 1.0F)});
        }
        for (const Handle other : prop.touching)
            if (std::find(touched.begin(), touched.end(), other) == touched.end())
                news.push_back({event::prop_part, handle, other, 0, 0, nullptr});
        prop.touching.clear();
        for (const Handle other : touched) prop.touching.push_back(other);
    }
    for (const steeple_event& event : news) events_.emit(event, Presence::simulated);
}

} // namespace steeple::host::physics
