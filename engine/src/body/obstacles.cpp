#include "body/obstacles.hpp"

#include "base/digest.hpp"
#include "base/suggest.hpp"
#include "body/body.hpp"
#include "body/convex.hpp"
#include "state/builder.hpp"
#include "state/tunables.hpp"

#include <fmt/format.h>

#include <cmath>

namespace steeple::host {
namespace {

Vec2 whole_pixels(Vec2 position) {
    if (!std::isfinite(position.x) || !std::isfinite(position.y)) throw Error{"a collider's position must be finite"};
    return {static_cast<float>(to_pixel(std::floor(position.x))), static_cast<float>(to_pixel(std::floor(position.y)))};
}

bool have_same_corners(const steeple_shape& a, const steeple_shape& b) {
    const std::size_t count = std::min<std::size_t>(a.corner_count, std::size(a.corners));
    return a.corner_count == b.corner_count && std::equal(a.corners, a.corners + count, b.corners);
}

std::int32_t key_of_tile(int column, int row) { return row * free_side_limit + column; }

int sign(float number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }

/// The body knows only slopes of 45 degrees, so a side within about 27 degrees of level or upright counts as that.
bool is_slant(Vec2 normal) {
    return 2 * std::min(std::abs(normal.x), std::abs(normal.y)) > std::max(std::abs(normal.x), std::abs(normal.y));
}

void add_collider(const Collider& collider, Vec2 normal, Collision& result) {
    const std::uint32_t traits = collider.shape().traits;
    for (Touch* touch : {&result.held, &result.overlaps, &result.on_screen}) touch->traits |= traits;
    const bool solid = (traits & trait::solid) != 0;
    if (result.collider.id == 0 || (solid && !result.blocked)) result.collider = collider.object.handle;
    if (!solid) return;
    if (!is_slant(normal)) {
        result.sloped = false;
    } else if (!result.blocked) {
        result.sloped = true;
        result.normal_x = static_cast<std::int8_t>(sign(normal.x));
        result.normal_y = static_cast<std::int8_t>(sign(normal.y));
    }
    result.blocked = true;
}

} // namespace

/// Its name is the id of the block that it switches.
class Obstacles::Switch final : public Native {
public:
    static constexpr auto kind = "steeple.block_switch";
    static constexpr Id family_id = steeple_id_of(kind);

    explicit Switch(Builder& builder)
        : Native{builder, family_id}, on{builder.state("on", true)}, bit{store.block_bits[object.name]} {
        builder.list(tiles_off, "tiles_off");
    }
    void link() override {
        obstacles_.switches_.push_back(this);
        obstacles_.forget_queries();
    }
    void on_destroying() override {
        std::erase(obstacles_.switches_, this);
        announce();
    }
    void announce() const {
        obstacles_.forget_queries();
        if (!obstacles_.on_change) return;
        obstacles_.on_change([this](Box box) {
            const Terrain& terrain = obstacles_.terrains_.terrain();
            for (int row = box.y >> 3; row <= (box.y + box.height) >> 3; ++row)
                for (int column = box.x >> 3; column <= (box.x + box.width) >> 3; ++column)
                    if (const char* block = terrain.tile(column, row).block; block != nullptr && object.name == block)
                        return true;
            return false;
        });
    }

    bool& on;
    const std::uint64_t& bit;
    /// Sorted, as `key_of_tile` gives them.
    List<std::int32_t> tiles_off;

private:
    Obstacles& obstacles_ = store.system<Obstacles>();
};

Obstacles::Obstacles(Store& store) : store_{store}, terrains_{store.system<TerrainSystem>()} {
    store.define(Collider::kind, make_native<Collider>);
    store.define(Switch::kind, make_native<Switch>);
}

void Obstacles::unlink_all() {
    bodies_.clear();
    colliders_.clear();
    switches_.clear();
}

void Obstacles::forget_all() {
    for (const Collider* collider : colliders_) collider->bounds_.reset();
    forget_queries();
}

void Obstacles::forget_queries() {
    for (BodyComponent* body : bodies_) body->forget_queries();
}

void Obstacles::note_change(Box place) {
    forget_queries();
    if (on_change) on_change([&](Box box) { return overlap(box, place); });
}

Clearing Obstacles::clearing_for(Box box) const {
    if (hidden_blocks() != 0) return {};
    return Clearing::around(box, colliders_, [](const Collider* collider) { return collider->bounds(); });
}

std::uint64_t Obstacles::hidden_blocks() const {
    std::uint64_t hidden = 0;
    for (const Switch* block : switches_) hidden |= block->on && block->tiles_off.empty() ? 0 : block->bit;
    return hidden;
}

bool Obstacles::hides(std::uint64_t block, int column, int row) const {
    return std::ranges::any_of(switches_, [&](const Switch* it) {
        return it->bit == block &&
               (!it->on || std::binary_search(it->tiles_off.begin(), it->tiles_off.end(), key_of_tile(column, row)));
    });
}

std::uint64_t Obstacles::digest_of_switches() const {
    if (hidden_blocks() == 0) return 0;
    Digest digest;
    for (const Switch* block : switches_) {
        digest.add_all(block->bit, block->on, block->tiles_off.size());
        for (const std::int32_t tile : block->tiles_off) digest.add(tile);
    }
    return digest.value();
}

template <class Visit>
void Obstacles::each_body(const Visit& visit) {
    for (BodyComponent* body : bodies_)
        if (body->entity() != nullptr && body->object.active()) visit(body->data());
}

bool Obstacles::query(Box box, int screen, bool upside_down, Collision& result, const Collider* ignored) {
    if (classic_slopes_ == nullptr) classic_slopes_ = store_.system<Tunables>().slot("slope.classic");
    const QueryRules rules{*classic_slopes_ != 0, upside_down, hidden_blocks(), this};
    result = terrains_.terrain().query(box, screen, rules, result);
    bool lasts = true;
    for (const Collider* collider : colliders_) {
        if (collider == ignored || !overlap(collider->bounds(), box)) continue;
        const auto normal = overlap_normal(collider->shape(), collider->position(), box);
        if (normal && collider->object.active()) add_collider(*collider, *normal, result);
        // A collider is not told when its entity is switched.
        lasts &= collider->object.nearest<Entity>() == nullptr;
    }
    return lasts;
}

bool Obstacles::is_blocked(const Body& body, Box box, const Collider* ignored) {
    Collision found;
    query(box, screen_at(box.y + box.height / 2, terrains_.terrain().level().screen_count), body.upside_down, found,
          ignored);
    return found.blocked;
}

void Obstacles::push_out(Body& body) {
    Box from = hitbox(body);
    if (!is_blocked(body, from)) return;
    const steeple_level& level = terrains_.terrain().level();
    const int left = std::max(-from.width / 2, std::min(from.x, level.width) - 2 * screen_width);
    const int right = std::min(level.width - from.width / 2, left + 4 * screen_width);
    const int lowest = level.height - from.height;
    from.x = std::min(std::max(from.x, left), right);
    from.y = std::min(from.y, lowest);

    // Far enough above the level all is free, so the search ends. Of equally near places the higher, then the left,
    // wins.
    Box best = from;
    std::int64_t least = INT64_MAX;
    for (int reach = 0; std::int64_t{reach} * reach < least; ++reach) {
        for (const int y : {from.y - reach, from.y + reach}) {
            for (int x = left; x <= right && y <= lowest; ++x) {
                const std::int64_t distance = std::int64_t{reach} * reach + std::int64_t{x - from.x} * (x - from.x);
                const Box box{x, y, from.width, from.height};
                if (distance >= least || is_blocked(body, box)) continue;
                least = distance;
                best = box;
            }
        }
    }
    body.position = {static_cast<float>(best.x), static_cast<float>(best.y)};
    body.screen = screen_of(body, level.screen_count);
    body.stuck_ticks = 0;
}

Obstacles::Switch& Obstacles::switch_of(steeple_name block, Owner& creator) {
    const auto known = std::find_if(switches_.begin(), switches_.end(),
                                    [&](const Switch* it) { return it->object.name_id == block.id; });
    Switch* found = known != switches_.end() ? *known : nullptr;
    if (found == nullptr) {
        if (block.text == nullptr || !terrains_.is_defined(block.text))
            throw Error{fmt::format(
                "there is no block '{}' to switch. Define it first.{}", block.text != nullptr ? block.text : "",
                did_you_mean(block.text != nullptr ? block.text : "", terrains_.terrain().block_names()))};
        found = store_.create(store_.kind(Switch::kind), store_.section(Presence::simulated), creator, block.text)
                    .as<Switch>();
    }
    return *found;
}

void Obstacles::switch_block(steeple_name block, bool on, Owner& creator) {
    if (Switch& found = switch_of(block, creator); std::exchange(found.on, on) != on) settle(found, on);
}

void Obstacles::switch_tile(int column, int row, bool on, Owner& creator) {
    const char* block = terrains_.terrain().tile(column, row).block;
    if (block == nullptr) return;
    Switch& found = switch_of(Name{block}, creator);
    List<std::int32_t>& off = found.tiles_off;
    const std::int32_t key = key_of_tile(column, row);
    if (std::binary_search(off.begin(), off.end(), key) != on) return;
    if (on) {
        off.erase(key);
    } else {
        off.push_back(key);
        std::inplace_merge(off.begin(), off.end() - 1, off.end());
    }
    settle(found, on);
}

bool Obstacles::is_tile_on(int column, int row) const {
    const char* block = switches_.empty() ? nullptr : terrains_.terrain().tile(column, row).block;
    return block == nullptr || !hides(store_.block_bits.at(block), column, row);
}

void Obstacles::settle(const Switch& changed, bool on) {
    changed.announce();
    if (!on) return;
    each_body([&](Body& body) {
        Collision now;
        query(hitbox(body), body.screen, body.upside_down, now);
        if ((now.overlaps.blocks & changed.bit) != 0) push_out(body);
    });
}

bool Obstacles::is_block_on(Id block) const {
    return std::none_of(switches_.begin(), switches_.end(),
                        [&](const Switch* it) { return it->object.name_id == block && !it->on; });
}

Collider& Obstacles::create(Object& parent, Owner& creator, const steeple_shape& shape, Vec2 position) {
    check_shape(shape);
    position = whole_pixels(position);
    if (std::max(parent.presence, creator.presence) != Presence::simulated)
        throw Error{"only the simulation can have colliders, and this one's maker or entity is not part of it"};
    Collider& made = *store_.create(store_.kind(Collider::kind), parent, creator, "collider").as<Collider>();
    made.take(position, shape);
    made.on_enabled_changed();
    return made;
}

void Obstacles::place(Collider& collider, Vec2 position, const steeple_shape& shape) {
    const Vec2 to = whole_pixels(position);
    const Collider::Placement from = collider.state_;
    const bool is_reshaped = !have_same_corners(from.shape, shape);
    const Box left = collider.bounds();
    collider.take(to, shape);
    if (to == from.position && !is_reshaped && shape.traits == from.shape.traits) return;
    note_change(left);
    note_change(collider.bounds());
    if (!collider.object.active()) return;

    const int right = to_pixel(to.x - from.position.x);
    const int down = to_pixel(to.y - from.position.y);
    each_body([&](Body& body) {
        const Box box = hitbox(body);
        const Box footing = shifted(box, 0, body.upside_down ? -1 : 1);
        if (body.grounded && overlap(footing, left) && overlap_normal(from.shape, from.position, footing) &&
            !overlap_normal(from.shape, from.position, box)) {
            carry(body, Axis::y, down, collider);
            carry(body, Axis::x, right, collider);
            if (is_reshaped) keep_on_surface(body, collider);
        }
        if (has(shape, trait::solid) && collider.overlaps(hitbox(body))) shove(body, collider, right, down);
    });
}

void Obstacles::keep_on_surface(Body& body, const Collider& carrier) {
    constexpr int furthest = 16;
    const Box box = hitbox(body);
    const int down = body.upside_down ? -1 : 1;
    const bool is_inside = carrier.overlaps(box);
    for (int distance = 1; distance <= furthest; ++distance) {
        if (is_inside && !carrier.overlaps(shifted(box, 0, -down * distance)))
            return carry(body, Axis::y, -down * distance, carrier);
        if (!is_inside && carrier.overlaps(shifted(box, 0, down * distance)))
            return carry(body, Axis::y, down * (distance - 1), carrier);
    }
}

void Obstacles::carry(Body& body, Axis axis, int distance, const Collider& carrier) {
    const float stride = distance > 0 ? 1 : -1;
    for (int left = std::min(std::abs(distance), 3 * screen_width); left > 0; --left) {
        const Vec2 before =
            std::exchange(body.position, body.position + (axis == Axis::x ? Vec2{stride, 0} : Vec2{0, stride}));
        if (!is_blocked(body, hitbox(body), &carrier)) continue;
        body.position = before;
        return;
    }
}

void Obstacles::shove(Body& body, const Collider& collider, int right, int down) {
    // The body goes along whichever axis of the move clears the collider sooner, and no further than that moved.
    const Box box = hitbox(body);
    for (int distance = 1; distance <= std::min(std::max(std::abs(right), std::abs(down)), screen_width); ++distance) {
        for (const auto& [axis, moved] : {std::pair{Axis::y, down}, {Axis::x, right}}) {
            const int push = moved > 0 ? distance : -distance;
            if (distance > std::abs(moved) ||
                collider.overlaps(axis == Axis::x ? shifted(box, push, 0) : shifted(box, 0, push)))
                continue;
            carry(body, axis, push, collider);
            return push_out(body);
        }
    }
    push_out(body);
}

void Collider::Placement::list_fields(FieldList& list) const {
    list.add("position", position);
    list.add("traits", shape.traits);
    list.add_scalars("colour", &shape.colour, STEEPLE_FIELD_U8, sizeof shape.colour);
    list.add("corner_count", shape.corner_count);
    list.add_scalars("corners", shape.corners, STEEPLE_FIELD_F32, 2 * std::size(shape.corners));
}

Collider::Collider(Builder& builder)
    : Native{builder, family_id}, obstacles_{store.system<Obstacles>()}, state_{builder.state<Placement>("")} {}

Box Collider::measure() const { return bounds_.emplace(bounds_of(state_.shape, state_.position)); }

bool Collider::overlaps(Box box) const {
    return overlap(bounds(), box) && overlap_normal(state_.shape, state_.position, box).has_value();
}

void Collider::place(Vec2 position, const steeple_shape& shape) {
    check_shape(shape);
    obstacles_.place(*this, position, shape);
}

void Collider::take(Vec2 position, const steeple_shape& shape) {
    state_.position = position;
    state_.shape = shape;
    for (std::size_t unused = shape.corner_count; unused < std::size(shape.corners); ++unused)
        state_.shape.corners[unused] = {}; // they are hashed
    bounds_.reset();
}

void Collider::link() {
    bounds_.reset();
    obstacles_.forget_queries();
    auto& all = obstacles_.colliders_;
    all.insert(std::partition_point(all.begin(), all.end(),
                                    [&](const Collider* other) { return other->object.handle.id < object.handle.id; }),
               this);
}

void Collider::on_destroying() {
    std::erase(obstacles_.colliders_, this);
    obstacles_.note_change(bounds());
}

void Collider::on_enabled_changed() {
    obstacles_.note_change(bounds());
    if (!object.active() || !has(state_.shape, trait::solid)) return;
    obstacles_.each_body([&](Body& body) {
        if (overlaps(hitbox(body))) obstacles_.push_out(body);
    });
}

} // namespace steeple::host
