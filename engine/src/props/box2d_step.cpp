#include "props/box2d_step.hpp"

#include "props/box2d.hpp"
#include "props/geometry.hpp"

namespace steeple::host::physics {
namespace {

constexpr int substeps = 4;
constexpr float substep_seconds = 1 / (ticks_per_second * substeps);
constexpr int velocity_passes = 16;
constexpr int position_passes = 4;

/// Two of these make the overlap that Box2D allows, so shapes come to rest with no gap between them.
constexpr float skin = b2_linearSlop / 2;
/// In radians per tick.
constexpr float spin_limit = 0.5F;

constexpr float body_mass = 1;
/// In masses times pixels per tick squared: enough to slide three crates.
constexpr float push_force = 0.5F;
/// Of the body's speed, so that it never falls behind.
constexpr float push_pace = 2.0F / 3;
constexpr float strike_bounce = 0.5F;

/// Gives `use` the shape as Box2D has it.
template <class Use>
void with_shape(const steeple_prop& prop, const Use& use) {
    if (prop.corner_count == 0) {
        b2CircleShape circle;
        circle.m_radius = prop.radius / pixels_per_metre + skin;
        return use(circle);
    }
    std::array<b2Vec2, STEEPLE_PROP_CORNER_LIMIT> corners{};
    std::transform(prop.corners, prop.corners + prop.corner_count, corners.begin(), metres);
    b2PolygonShape polygon;
    polygon.Set(corners.data(), static_cast<int>(prop.corner_count));
    polygon.m_radius = skin;
    use(polygon);
}

/// Its inertia is about the prop's position.
b2MassData mass_of(const b2Shape& shape, float mass) {
    b2MassData data{};
    shape.ComputeMass(&data, 1);
    return {mass, data.center, data.I * mass / data.mass};
}

b2Vec2 at_most(b2Vec2 vector, float limit) {
    const float length = vector.Length();
    return length > limit ? limit / length * vector : vector;
}

class Step final : b2ContactListener, b2ContactFilter {
public:
    Step(const Scene& scene, std::vector<Contact>& contacts)
        : scene_{scene}, contacts_{contacts}, world_{per_second_squared({0, scene.gravity})} {
        // The steps are short enough without it, and it counts its work in globals.
        world_.SetContinuousPhysics(false);
        world_.SetAllowSleeping(false);
        world_.SetContactListener(this);
        world_.SetContactFilter(this);
        world_.Step(substep_seconds, 0, 0); // a world's first step discards the impulses that it is given
        parts_.reserve(scene.props.size() + scene.edges.size() + scene.bystanders.size());
        for (const Edge& edge : scene.edges) label(add_edge(ground_, edge, skin), {edge.collider, nullptr, false});
        for (const MovingProp& prop : scene.props) add(prop);
        for (const steeple_joint& joint : scene.joints) add(joint);
        for (const Bystander& bystander : scene.bystanders) add(bystander);
    }

    void run() {
        for (const steeple_joint& joint : scene_.joints)
            if (joint.type == STEEPLE_JOINT_ROPE && joint.swing > 0) keep_swinging(joint);
        for (int i = 0; i < substeps; ++i) {
            for (std::size_t prop = 0; prop < bodies_.size(); ++prop) drive(*bodies_[prop], scene_.props[prop]);
            world_.Step(substep_seconds, velocity_passes, position_passes);
            is_first_substep_ = false;
        }
        keep_supports();
        for (std::size_t prop = 0; prop < bodies_.size(); ++prop) {
            const b2Body& body = *bodies_[prop];
            *scene_.props[prop].motion = {pixels(body.GetPosition()),
                                          per_tick(body.GetLinearVelocityFromLocalPoint({0, 0})), body.GetAngle(),
                                          body.GetAngularVelocity() / ticks_per_second};
        }
    }

private:
    /// What a fixture stands for.
    struct Part {
        Handle handle;
        const MovingProp* prop;
        bool is_bystander;
    };

    void label(b2Fixture& fixture, Part part) {
        fixture.GetUserData().pointer = parts_.size();
        parts_.push_back(part);
    }
    [[nodiscard]] const Part& part_of(b2Fixture* fixture) const { return parts_[fixture->GetUserData().pointer]; }

    b2Body& add_body(const b2BodyDef& definition = {}) { return *world_.CreateBody(&definition); }
    /// The level's pivots are not on `ground_`, since what a hinge joins does not collide.
    b2Body& body_of(Handle prop) {
        for (std::size_t i = 0; i < bodies_.size(); ++i)
            if (scene_.props[i].handle == prop) return *bodies_[i];
        return pivots_;
    }

    void add(const MovingProp& prop) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position = metres(prop.motion->position);
        definition.angle = prop.motion->angle;
        definition.linearVelocity = per_second(prop.motion->velocity);
        definition.angularVelocity = prop.shape->upright ? 0 : prop.motion->spin * ticks_per_second;
        definition.fixedRotation = prop.shape->upright;
        definition.linearDamping = prop.in_liquid ? 3 : 0.15F;
        definition.angularDamping = prop.in_liquid ? 4 : 1.5F;
        definition.gravityScale = prop.in_liquid ? 0.5F : 1;
        b2Body& body = *bodies_.emplace_back(&add_body(definition));
        with_shape(*prop.shape, [&](const b2Shape& shape) {
            b2FixtureDef fixture;
            fixture.shape = &shape;
            fixture.friction = prop.shape->friction;
            fixture.restitution = prop.shape->bounce;
            fixture.restitutionThreshold = per_second({1, 0}).x;
            label(*body.CreateFixture(&fixture), {prop.handle, &prop, false});
            load(body, prop, mass_of(shape, prop.shape->mass));
        });
        for (const Press& press : prop.presses) take_blow(body, press);
    }

    /// A rider is carried, so it counts as part of the prop.
    static void load(b2Body& body, const MovingProp& prop, b2MassData mass) {
        for (const Press& press : prop.presses) {
            if (press.sort != Press::Sort::ride) continue;
            const b2Vec2 feet = body.GetLocalPoint(metres(press.point));
            mass.center = 1 / (mass.mass + body_mass) * (mass.mass * mass.center + body_mass * feet);
            mass.mass += body_mass;
            mass.I += body_mass * feet.LengthSquared();
        }
        // Box2D subtracts this again, and insists that something is left.
        mass.I = std::max(mass.I, 1.001F * mass.mass * mass.center.LengthSquared());
        body.SetMassData(&mass);
    }

    static void take_blow(b2Body& body, const Press& press) {
        if (press.sort == Press::Sort::push || press.velocity == Vec2{}) return;
        const b2Vec2 point = metres(press.point);
        b2Vec2 way = per_second(press.velocity);
        const float speed = std::min(way.Normalize(), per_second({speed_limit, 0}).x);
        const float closing = speed - b2Dot(way, body.GetLinearVelocityFromWorldPoint(point));
        // One who lands stays, and is already in the prop's mass; one who strikes comes off again.
        const float mass = press.sort == Press::Sort::ride
                               ? body_mass
                               : (1 + strike_bounce) * body_mass * body.GetMass() / (body_mass + body.GetMass());
        if (closing > 0) body.ApplyLinearImpulse(mass * closing * way, point, true);
    }

    void add(const steeple_joint& joint) {
        const auto tie = [&](auto& definition) {
            definition.bodyA = &body_of(joint.to);
            definition.bodyB = &body_of(joint.prop);
            definition.localAnchorA = metres(joint.to_anchor);
            definition.localAnchorB = metres(joint.anchor);
            world_.CreateJoint(&definition);
        };
        if (joint.type == STEEPLE_JOINT_HINGE) {
            b2RevoluteJointDef hinge;
            hinge.enableLimit = joint.tilt > 0;
            hinge.lowerAngle = -joint.tilt;
            hinge.upperAngle = joint.tilt;
            tie(hinge);
        } else {
            b2DistanceJointDef rope;
            rope.length = rope.maxLength = joint.length / pixels_per_metre;
            rope.collideConnected = true;
            tie(rope);
        }
    }

    /// Box2D's copy of a body is thrown away. The real one is moved by the props' colliders.
    void add(const Bystander& bystander) {
        constexpr float margin = 0.25F; // so that the overlap that Box2D allows stays outside the hitbox
        const Box box = bystander.box;
        const Vec2 half = Vec2{static_cast<float>(box.width), static_cast<float>(box.height)} * 0.5F;
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position = metres(Vec2{static_cast<float>(box.x), static_cast<float>(box.y)} + half);
        definition.fixedRotation = true;
        definition.gravityScale = 0;
        b2Body& body = add_body(definition);

        b2PolygonShape shape;
        shape.SetAsBox((half.x + margin) / pixels_per_metre, (half.y + margin / 2) / pixels_per_metre,
                       metres({0, -margin / 2}), 0);
        shape.m_radius = skin;
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.friction = 0;
        label(*body.CreateFixture(&fixture), {bystander.entity, nullptr, true});
        const b2MassData mass{body_mass, {0, 0}, 0};
        body.SetMassData(&mass);
        if (!bystander.grounded) return;
        b2PrismaticJointDef footing;
        footing.Initialize(&pivots_, &body, definition.position, {1, 0});
        world_.CreateJoint(&footing);
    }

    /// Speeds the prop up or slows it, gently, toward the energy of the wanted swing.
    void keep_swinging(const steeple_joint& rope) {
        constexpr float strongest = 0.03F; // pixels per tick squared
        b2Body& body = body_of(rope.prop);
        const float drop =
            pixels(body.GetWorldPoint(metres(rope.anchor)) - body_of(rope.to).GetWorldPoint(metres(rope.to_anchor))).y;
        const Vec2 velocity = per_tick(body.GetLinearVelocity());
        const float wanted = scene_.gravity * rope.length * (1 - std::cos(rope.swing));
        const float energy = scene_.gravity * (rope.length - drop) + dot(velocity, velocity) / 2;
        if (wanted <= 0) return;
        const float gain = std::clamp(20 * (wanted - energy) / wanted, -1.0F, 1.0F) * strongest;
        body.SetLinearVelocity(body.GetLinearVelocity() + per_second({velocity.x < 0 ? -gain : gain, 0}));
    }

    static void drive(b2Body& body, const MovingProp& prop) {
        for (const Press& press : prop.presses) {
            if (press.sort != Press::Sort::push) continue;
            // As near the level of its middle as the body reaches, so that it slides rather than topples.
            const b2Vec2 point = metres(press.point);
            const float way = press.velocity.x > 0 ? 1 : -1;
            const float lag = way * (per_second(press.velocity).x * push_pace - body.GetLinearVelocity().x);
            const float impulse = std::clamp(body.GetMass() * lag, 0.0F, per_second({push_force, 0}).x / substeps);
            body.ApplyLinearImpulse({way * impulse, 0}, point, true);
        }
        constexpr float fastest_spin = spin_limit * ticks_per_second;
        body.SetLinearVelocity(at_most(body.GetLinearVelocity(), per_second({speed_limit, 0}).x));
        body.SetAngularVelocity(std::clamp(body.GetAngularVelocity(), -fastest_spin, fastest_spin));
    }

    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override {
        const Part* bystander = &part_of(first);
        const Part* other = &part_of(second);
        if (!bystander->is_bystander) std::swap(bystander, other);
        if (!bystander->is_bystander) return true;
        if (other->prop == nullptr) return !other->is_bystander;
        const auto is_its_ride = [&](const Press& press) {
            return press.sort == Press::Sort::ride && press.by == bystander->handle;
        };
        return has(*other->prop->shape, trait::solid) &&
               std::none_of(other->prop->presses.begin(), other->prop->presses.end(), is_its_ride);
    }

    /// The part that keeps a contact's supports, and the other. The first is a prop if either is.
    [[nodiscard]] std::pair<const Part&, const Part&> keeper_of(b2Contact& contact) const {
        const Part& a = part_of(contact.GetFixtureA());
        const Part& b = part_of(contact.GetFixtureB());
        if (a.prop != nullptr && (b.prop == nullptr || a.handle.id < b.handle.id)) return {a, b};
        return {b, a};
    }

    void resume_supports(b2Contact& contact, const b2WorldManifold& places) const {
        constexpr Range sane{-1e4F, 1e4F};
        const auto [keeper, other] = keeper_of(contact);
        if (keeper.prop == nullptr) return;
        b2Manifold& manifold = *contact.GetManifold();
        for (int i = 0; i < manifold.pointCount; ++i) {
            for (Support& support : *keeper.prop->supports) {
                const bool is_here = length_of(support.point - pixels(places.points[i])) < 1;
                if (!is_here || support.other != other.handle || !(support.normal_impulse > 0)) continue;
                if (!sane.holds(support.normal_impulse) || !sane.holds(support.tangent_impulse)) continue;
                manifold.points[i].normalImpulse = std::exchange(support.normal_impulse, 0.0F);
                manifold.points[i].tangentImpulse = support.tangent_impulse;
                break;
            }
        }
    }

    void keep_supports() {
        for (const MovingProp& prop : scene_.props) prop.supports->clear();
        for (b2Contact* contact = world_.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
            const auto [keeper, other] = keeper_of(*contact);
            if (keeper.prop == nullptr || !contact->IsTouching()) continue;
            b2WorldManifold places{};
            contact->GetWorldManifold(&places);
            const b2Manifold& manifold = *contact->GetManifold();
            for (int i = 0; i < manifold.pointCount; ++i)
                keeper.prop->supports->push_back({other.handle, pixels(places.points[i]),
                                                  manifold.points[i].normalImpulse, manifold.points[i].tangentImpulse});
        }
    }

    void BeginContact(b2Contact* contact) override {
        b2WorldManifold manifold{};
        contact->GetWorldManifold(&manifold);
        if (is_first_substep_) resume_supports(*contact, manifold);
        const auto velocity_of = [&](b2Fixture* fixture) {
            return per_tick(fixture->GetBody()->GetLinearVelocityFromWorldPoint(manifold.points[0]));
        };
        const float speed = dot(velocity_of(contact->GetFixtureA()) - velocity_of(contact->GetFixtureB()),
                                {manifold.normal.x, manifold.normal.y});
        const Part& first = part_of(contact->GetFixtureA());
        const Part& second = part_of(contact->GetFixtureB());
        for (const auto& [one, other] : {std::pair{&first, &second}, {&second, &first}})
            if (one->prop != nullptr)
                contacts_.push_back({one->handle, other->handle, std::max(speed, 0.0F), pixels(manifold.points[0])});
    }

    const Scene& scene_;
    std::vector<Contact>& contacts_;
    std::vector<Part> parts_;
    /// One for each of the scene's props.
    std::vector<b2Body*> bodies_;
    bool is_first_substep_ = true;
    b2World world_;
    b2Body& ground_ = add_body();
    b2Body& pivots_ = add_body();
};

/// Box2D fills a global table at its first contact, with no lock.
bool make_first_contact() {
    const steeple_prop ball = PropShape::circle(8).to_c();
    std::array<steeple_prop_motion, 2> motions{};
    List<Support> supports;
    Scene scene;
    for (steeple_prop_motion& motion : motions) scene.props.push_back({{}, &ball, &motion, &supports, false, {}});
    std::vector<Contact> contacts;
    std::make_unique<Step>(scene, contacts)->run();
    return true;
}

} // namespace

void step(const Scene& scene, std::vector<Contact>& contacts) {
    [[maybe_unused]] static const bool is_safe_for_threads = make_first_contact();
    std::make_unique<Step>(scene, contacts)->run();
}

steeple_prop_motion after_impulse(const steeple_prop& shape, steeple_prop_motion motion, Vec2 impulse, Vec2 point) {
    b2MassData mass{};
    with_shape(shape, [&](const b2Shape& made) { mass = mass_of(made, shape.mass); });
    const Vec2 centre = turned(pixels(mass.center), motion.angle);
    const float inertia = mass.I * pixels_per_metre * pixels_per_metre - mass.mass * dot(centre, centre);
    const float spin = shape.upright ? 0 : cross(point - motion.position - centre, impulse) / inertia;
    motion.velocity = motion.velocity + impulse * (1 / mass.mass) + Vec2{centre.y, -centre.x} * spin;
    motion.spin += spin;
    return motion;
}

} // namespace steeple::host::physics
