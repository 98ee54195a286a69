#include "props/scenery.hpp"

#include "body/clearing.hpp"
#include "props/box2d.hpp"
#include "props/geometry.hpp"
#include "state/fields.hpp"

#include <steeple/tunables.hpp>
#include <steeple/wind.hpp>

namespace steeple::host::physics {
namespace {

constexpr float link_length = 6;
constexpr float gravity = 0.2F;
constexpr float step_seconds = 1 / ticks_per_second;
constexpr std::uint16_t ground_bit = 1;
constexpr std::uint16_t link_bit = 2;
constexpr std::uint16_t debris_bit = 4;

struct Nature {
    /// The share of its speed lost each second.
    float damping;
    /// How much of the wind's push it takes.
    float sail;
    /// The share of the difference in speed that something passing gives it each tick.
    float grip;
};

/// By kind.
constexpr std::array<Nature, 5> natures{
    {{0.7F, 0.25F, 0.22F}, {1.0F, 0.6F, 0.22F}, {0.6F, 0.3F, 0.16F}, {2.0F, 1.1F, 0.2F}, {0.3F, 0.5F, 0.45F}}};

/// From 0 to 1, by nothing but its arguments.
float scatter(Vec2 place, std::size_t index) {
    return static_cast<float>(mix(std::bit_cast<std::uint64_t>(place), index) >> 40U) / (1U << 24U);
}

/// The point `along` pixels down a line of the item's length that is pulled down into a V between its two ends.
Vec2 on_slack_line(const steeple_scenery& plan, float along) {
    const Vec2 middle = (plan.at + plan.to) * 0.5F;
    Vec2 lowest = middle;
    for (float drop = plan.length / 2; drop > 0.01F; drop /= 2)
        if (const Vec2 lower = lowest + Vec2{0, drop};
            length_of(lower - plan.at) + length_of(lower - plan.to) <= plan.length)
            lowest = lower;
    const float first = length_of(lowest - plan.at);
    return along < first ? plan.at + (lowest - plan.at) * (along / first)
                         : lowest + (plan.to - lowest) * ((along - first) / std::max(plan.length - first, 1.0F));
}

/// Something that brushes scenery aside.
struct Passer {
    Box box;
    Vec2 velocity;
};

std::vector<Passer> passers_in(const WorldView& world) {
    std::vector<Passer> passers;
    for (const auto& component : world.entities().all<BodyComp>()) {
        const Body& body = component->data();
        const bool is_standing = body.grounded && body.velocity.y * gravity_sign(body) >= 0;
        passers.push_back({grown(hitbox(body), 1), {body.velocity.x, is_standing ? 0 : body.velocity.y}});
    }
    for (const auto& prop : steeple::Props{world}.all())
        if (prop->awake() && prop->collider()) passers.push_back({prop->collider()->bounds(), prop->motion().velocity});
    std::erase_if(passers, [](const Passer& it) { return !Range{0.2F, 1e6F}.holds(length_of(it.velocity)); });
    return passers;
}

} // namespace

class ScreenScenery::Physics {
public:
    Physics(const WorldView& world, int screen) : screen_{screen} {
        const steeple::Terrain terrain = world.terrain();
        const Colliders colliders{world};
        const auto tile_at = [&](int column, int row) {
            const Tile tile = terrain.tile(column, row);
            return tile.block == nullptr || colliders.is_block_on(tile.block) ? tile : Tile{};
        };
        for (const int near : {screen - 1, screen, screen + 1})
            for (const Edge& edge : trace_screen(near, world.terrain().level().width / tile_size, tile_at))
                add_edge(ground_, edge);
    }

    void add(SceneryItem& item, const steeple::Terrain& terrain) {
        if (parts_.size() >= piece_limit) return;
        const std::size_t first = parts_.size();
        item.plan.kind == STEEPLE_SCENERY_DEBRIS ? add_debris(item) : add_strand(item, terrain);
        // Only now have the pieces their final addresses.
        const std::size_t fixed = item.plan.kind == STEEPLE_SCENERY_DEBRIS ? 0 : 1;
        for (std::size_t i = first; i < parts_.size(); ++i) parts_[i].piece = &item.pieces[i - first + fixed];
    }

    void come_to_rest() {
        constexpr int ticks = 50;
        for (const Part& part : parts_) part.body->SetLinearDamping(6);
        for (int i = 0; i < ticks; ++i) step();
        for (const Part& part : parts_) part.body->SetLinearDamping(natures[part.kind].damping);
    }

    void tick(const WorldView& world) {
        const steeple::Terrain terrain = world.terrain();
        const steeple::Tunables tunables = world.tunables();
        const float wind = std::clamp(wind_push(terrain.level().screens[std::max(screen_, 0)], world.clock(),
                                                tunables.get("wind.strength"), tunables.get("wind.step")),
                                      -0.3F, 0.3F);
        const std::vector<Passer> passers = passers_in(world);
        ++ticks_;
        for (const Part& part : parts_) {
            if (wind != 0) blow(part, wind, terrain);
            for (const Passer& passer : passers) brush(part, passer);
        }
        step();
    }

private:
    struct Part {
        b2Body* body;
        std::uint32_t kind;
        SceneryPiece* piece;
    };

    static Tile tile_under(const steeple::Terrain& terrain, Vec2 point) {
        return terrain.tile(to_pixel(std::floor(point.x / tile_size)), to_pixel(std::floor(point.y / tile_size)));
    }

    b2Body& add_part(SceneryItem& item, SceneryPiece piece, const b2Shape& shape, float mass) {
        const bool is_debris = item.plan.kind == STEEPLE_SCENERY_DEBRIS;
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position = metres(piece.position);
        definition.fixedRotation = !is_debris;
        definition.angularDamping = 1;
        b2Body& body = *world_.CreateBody(&definition);
        b2MassData unit{};
        shape.ComputeMass(&unit, 1);
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = mass / unit.mass;
        fixture.friction = is_debris ? 0.7F : 0.2F;
        fixture.restitution = is_debris ? 0.3F : 0;
        fixture.restitutionThreshold = per_second({1, 0}).x;
        fixture.filter.categoryBits = is_debris ? debris_bit : link_bit;
        fixture.filter.maskBits = is_debris ? ground_bit | debris_bit : ground_bit;
        body.CreateFixture(&fixture);
        parts_.push_back({&body, item.plan.kind, nullptr});
        item.pieces.push_back(piece);
        return body;
    }

    void add_debris(SceneryItem& item) {
        const steeple_scenery& plan = item.plan;
        const std::size_t in_a_row = std::clamp<std::size_t>(static_cast<std::size_t>(plan.width / 7), 1, plan.count);
        for (std::size_t i = 0; i < plan.count; ++i) {
            const Vec2 size{4 + std::floor(4 * scatter(plan.at, 3 * i)),
                            3 + std::floor(3 * scatter(plan.at, 3 * i + 1))};
            const float share = (static_cast<float>(i % in_a_row) + 0.25F + scatter(plan.at, 3 * i + 2) / 2) /
                                static_cast<float>(in_a_row);
            const std::size_t layer = i / in_a_row;
            const Vec2 offset{(share - 0.5F) * plan.width, -size.y / 2 - 0.5F - 6 * static_cast<float>(layer)};
            b2PolygonShape shape;
            shape.SetAsBox((size.x / 2 - 0.5F) / pixels_per_metre, (size.y / 2 - 0.5F) / pixels_per_metre);
            add_part(item, {plan.at + offset, 0, size}, shape, 1);
        }
    }

    void add_strand(SceneryItem& item, const steeple::Terrain& terrain) {
        const steeple_scenery& plan = item.plan;
        const int links = std::max(static_cast<int>(plan.length / link_length + 0.5F), 2);
        const float link = plan.length / static_cast<float>(links);
        item.pieces.push_back({plan.at, 0, {}});
        b2Body* last = &pivots_;
        for (int i = 1; i <= (plan.tied ? links - 1 : links); ++i) {
            const float along = link * static_cast<float>(i);
            const Vec2 above = item.pieces.back().position;
            Vec2 place = plan.tied ? on_slack_line(plan, along) : above + Vec2{0, link};
            // What is too long for the drop lies folded on the floor.
            const bool is_at_floor = !has(tile_under(terrain, above), trait::solid | trait::slope) &&
                                     has(tile_under(terrain, place + Vec2{0, 2}), trait::solid | trait::slope);
            if (is_at_floor && !plan.tied) place = above + Vec2{i % 6 < 3 ? link : -link, 0};

            const bool is_lamp = plan.kind == STEEPLE_SCENERY_LANTERN && i == links;
            b2CircleShape shape;
            shape.m_radius = (is_lamp ? 5 : 1.5F) / pixels_per_metre;
            b2Body& body = add_part(item, {place, 0, {}}, shape, is_lamp ? 5 : 1);
            tie(*last, last == &pivots_ ? plan.at : Vec2{}, body, link, link);
            // Joints give a little, and in a long run that adds up.
            if (i % 4 == 0 || i == links) tie(pivots_, plan.at, body, 0, along);
            if (i % 4 == 0 && plan.tied) tie(pivots_, plan.to, body, 0, plan.length - along);
            last = &body;
        }
        if (!plan.tied) return;
        tie(pivots_, plan.to, *last, link, link);
        item.pieces.push_back({plan.to, 0, {}});
    }

    void tie(b2Body& from, Vec2 anchor, b2Body& to, float shortest, float longest) {
        b2DistanceJointDef joint;
        joint.bodyA = &from;
        joint.bodyB = &to;
        joint.localAnchorA = metres(anchor);
        joint.minLength = shortest / pixels_per_metre;
        joint.length = joint.maxLength = longest / pixels_per_metre;
        world_.CreateJoint(&joint);
    }

    void blow(const Part& part, float wind, const steeple::Terrain& terrain) const {
        const Vec2 place = part.piece->position;
        if (has(tile_under(terrain, place), trait::windless)) return;
        const float phase = static_cast<float>(ticks_ % 100000) * 0.13F - place.y * 0.11F + place.x * 0.03F;
        const float push = wind * natures[part.kind].sail * (1 + 0.6F * std::sin(phase));
        part.body->ApplyForceToCenter(part.body->GetMass() * per_second_squared({push, 0}), true);
    }

    /// Scenery is passed through and dragged along. If it were struck, it could be forced into walls.
    static void brush(const Part& part, const Passer& passer) {
        const Vec2 place = part.piece->position;
        if (!overlap(passer.box, {to_pixel(place.x) - 1, to_pixel(place.y) - 1, 3, 3})) return;
        Vec2 wanted = passer.velocity * std::min(1.0F, 6 / length_of(passer.velocity));
        const float aside = place.x - static_cast<float>(passer.box.x) - static_cast<float>(passer.box.width) / 2;
        wanted.x += std::copysign(std::abs(wanted.y) / 3, aside);
        if (part.kind == STEEPLE_SCENERY_DEBRIS) {
            wanted.y = -length_of(wanted) * (0.3F + scatter(place, 0) / 2);
            part.body->SetAngularVelocity(wanted.x * 8);
        }
        const b2Vec2 velocity = part.body->GetLinearVelocity();
        part.body->SetLinearVelocity(velocity + natures[part.kind].grip * (per_second(wanted) - velocity));
    }

    void step() {
        world_.Step(step_seconds, 8, 3);
        for (const Part& part : parts_) {
            part.piece->position = pixels(part.body->GetPosition());
            part.piece->angle = part.body->GetAngle();
            const bool is_lost = part.piece->position.y > static_cast<float>((2 - screen_) * screen_height);
            if (is_lost && part.kind == STEEPLE_SCENERY_DEBRIS) part.body->SetEnabled(false);
        }
    }

    int screen_;
    std::int64_t ticks_ = 0;
    std::vector<Part> parts_;
    b2World world_{per_second_squared({0, gravity})};
    const b2BodyDef still_;
    b2Body& ground_ = *world_.CreateBody(&still_);
    b2Body& pivots_ = *world_.CreateBody(&still_);
};

std::vector<steeple_scenery> scenery_on(const WorldView& world, int screen) {
    const auto top = static_cast<float>(-screen * screen_height);
    std::vector<steeple_scenery> plans = steeple::Props{world}.scenery();
    std::erase_if(plans, [&](const steeple_scenery& plan) {
        const float length = plan.kind == STEEPLE_SCENERY_DEBRIS ? 0 : plan.length;
        const float highest = plan.tied ? std::min(plan.at.y, plan.to.y) : plan.at.y;
        if (highest > top + screen_height || plan.at.y + length <= top) return true;
        try {
            check(plan); // a save that was edited can hold anything
            return false;
        } catch (const Error&) {
            return true;
        }
    });
    return plans;
}

ScreenScenery::ScreenScenery(const WorldView& world, int screen, const std::vector<steeple_scenery>& plans) {
    if (plans.empty()) return;
    physics_ = std::make_unique<Physics>(world, screen);
    for (const steeple_scenery& plan : plans) items_.push_back({plan, {}});
    for (SceneryItem& item : items_) physics_->add(item, world.terrain());
    physics_->come_to_rest();
}

ScreenScenery::~ScreenScenery() = default;

bool ScreenScenery::is_made_of(const std::vector<steeple_scenery>& plans) const {
    const auto members = [](const steeple_scenery& it) {
        return std::tie(it.kind, it.at, it.to, it.length, it.width, it.count, it.colour.red, it.colour.green,
                        it.colour.blue, it.coloured, it.tied);
    };
    return std::equal(plans.begin(), plans.end(), items_.begin(), items_.end(),
                      [&](const auto& plan, const SceneryItem& item) { return members(plan) == members(item.plan); });
}

void ScreenScenery::tick(const WorldView& world) {
    if (physics_ != nullptr) physics_->tick(world);
}

} // namespace steeple::host::physics
