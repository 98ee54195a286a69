// Hop: a rabbit runs for home, past beetles and through coins. The levels are made in Tiled.
#include <steeple/game.hpp>
#include <steeple/items.hpp>
#include <steeple/menus.hpp>
#include <steeple/settings.hpp>
#include <steeple/steeple.hpp>

using namespace steeple;

namespace {

const AnimatedSprite rabbit{"rabbit.png", 24, 28, {{"idle", 0, 2, 30}, {"walk", 1, 4, 5}, {"rise", 2}, {"fall", 3}}};
const AnimatedSprite coin{"things.png", 24, 24, {{"spin", 0, 4, 8}}};
const AnimatedSprite beetle{
    "things.png", 24, 24, {{"walk", 1, 2, 9}, {"rear", 2, 2, 4}, {"rush", 1, 2, 3}, {"flat", 3}}};

Vec2 feet_of(const Body& body) {
    return body.position + Vec2{static_cast<float>(body.width) / 2, static_cast<float>(body.height)};
}

bool overlap(Box a, Box b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/// A step: running, with a little inertia.
struct Run : BodyBehaviour {
    Tunable speed{*this, "walk.speed"};
    Sibling<PoseComponent> pose{*this};

    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        const Buttons held = context.buttons();
        const float direction = (held.right ? 1.0F : 0.0F) - (held.left ? 1.0F : 0.0F);
        const float grip = body.grounded ? 0.35F : 0.2F;
        body.velocity.x += std::clamp(direction * *speed - body.velocity.x, -grip, grip);

        const Pose on_foot = direction != 0 ? Pose::walk : Pose::idle;
        const Pose shown = body.grounded ? on_foot : body.velocity.y < 0 ? Pose::rise : Pose::fall;
        *pose = {static_cast<std::uint8_t>(shown), direction != 0 ? direction > 0 : pose->facing_right};
        pose.notify_data_changed();
        return Flow::proceed;
    }
};

/// A step: a jump that goes higher while it is held. It forgives a press a little too late, or too soon.
struct Jump : BodyBehaviour {
    State<std::int32_t> coyote_ticks{*this, "coyote_ticks"};
    State<std::int32_t> wanted_ticks{*this, "wanted_ticks"};
    State<bool> was_held{*this, "was_held"};

    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        const bool held = context.buttons().jump;
        *coyote_ticks = body.grounded ? 7 : std::max(*coyote_ticks - 1, 0);
        *wanted_ticks = held && !*was_held ? 6 : std::max(*wanted_ticks - 1, 0);
        *was_held = held;
        if (*coyote_ticks > 0 && *wanted_ticks > 0) {
            *coyote_ticks = *wanted_ticks = 0;
            body.velocity.y = -6.6F;
            world().events().cue(cue::jump, entity(), feet_of(body));
            world().events().emit(event::jump, entity());
        }
        if (!held) body.velocity.y = std::max(body.velocity.y, -2.8F);
        return Flow::proceed;
    }
};

struct Coin : CustomEntity {
    static constexpr auto kind = "hop.coin";
    State<bool> taken{*this, "taken"};

    void update(float /*step*/) override {
        if (*taken) return;
        const Box box{to_pixel(position().x) - 6, to_pixel(position().y) - 14, 12, 14};
        if (!overlap(box, hitbox(world().player()->body()))) return;
        *taken = true;
        Items{world()}.add("hop.coins");
        world().events().cue("coin", handle(), position());
    }
};

struct Mind {
    /// -1 is left.
    float facing = -1;
    float pace = 0;
    bool is_flat = false;

    void list_fields(FieldList& list) const {
        list.add("facing", facing);
        list.add("pace", pace);
        list.add("is_flat", is_flat);
    }
};

/// What a beetle's acts share. It also settles a meeting with the rabbit.
struct Shell : LogicBehaviour<Mind> {
    static constexpr auto kind = "hop.shell";
    Sibling<BodyComp> body{*this};

    void update(float /*step*/) override {
        Body& hero = world().player()->body();
        if (data().is_flat || !overlap(hitbox(*body), hitbox(hero))) return;
        if (hero.grounded || hero.last_velocity.y <= 0) {
            world().events().cue("ouch", entity(), hero.position);
            return world().player()->respawn(world().terrain().level().start);
        }
        hero.velocity.y = -6;
        data().is_flat = true;
        body->velocity.x = 0;
        entity()->get<Theater>()->set_enabled(false);
        world().events().cue("stomp", entity(), hero.position);
    }
};

struct BeetleAct : Act {
    Sibling<BodyComp> body{*this};
    Sibling<Shell> mind{*this};

    /// False, and it stops, at a wall or at the end of its ledge.
    bool advance(float speed) {
        const Vec2 ahead = feet_of(*body) + Vec2{mind->facing * 11, 0};
        const auto is_solid = [&](int down) {
            return world().terrain().query({to_pixel(ahead.x), to_pixel(ahead.y) + down, 1, 1}, 0).blocked;
        };
        const bool is_clear = is_solid(2) && !is_solid(-4);
        body->velocity.x = is_clear ? mind->facing * speed : 0;
        return is_clear;
    }
};

struct Patrol : BeetleAct {
    static constexpr auto kind = "hop.patrol";

    Outcome tick() override {
        if (!advance(mind->pace)) mind->facing = -mind->facing;
        return Outcome::pending;
    }
};

/// The warning before a rush.
struct Rear : BeetleAct {
    static constexpr auto kind = "hop.rear";
    State<std::int32_t> ticks{*this, "ticks"};

    Outcome tick() override {
        body->velocity.x = 0;
        return ++*ticks < 28 ? Outcome::pending : Outcome::success;
    }
    void exit() override { *ticks = 0; }
};

struct Rush : BeetleAct {
    static constexpr auto kind = "hop.rush";

    Prologues prologues() override { return {act("rear")}; }
    Outcome tick() override { return advance(2.2F) ? Outcome::pending : Outcome::success; }
    void exit() override { mind->facing = -mind->facing; }
};

bool sees_rabbit(Leaf& leaf) {
    const auto beetle_entity = leaf.entity();
    const Vec2 way = feet_of(leaf.world().player()->body()) - feet_of(beetle_entity->get<BodyComp>()->data());
    const float ahead = way.x * beetle_entity->get<Shell>()->data().facing;
    return ahead > 0 && ahead < 110 && std::abs(way.y) < 12;
}

struct Beetle : CustomEntity {
    static constexpr auto kind = "hop.beetle";

    void setup() override {
        const Vec2 feet = position();
        Body& body = add<BodyComp>()->data();
        body.width = 18;
        body.height = 12;
        body.position = feet - Vec2{9, 12};
        add<Shell>()->data().pace = static_cast<float>(LevelData::of(*this)["properties.pace"].number_or(0.5));

        const auto theater = add<Theater>();
        const auto patrol = theater->add<Patrol>("patrol");
        theater->add<Rear>("rear");
        theater->add<Rush>("rush")->block(patrol);
        using namespace nodes;
        add_tree(entity(),
                 fallback(sequence(condition("hop.sees_rabbit", &sees_rabbit), start("rush")), start("patrol")));
    }
};

void draw_things(const Frame& frame) {
    const WorldView world = frame.world();
    for (const Ref<Coin>& each : world.entities().all<Coin>())
        if (!*each->taken) coin.draw(frame, "spin", world.ticks(), each->position());
    for (const Ref<Beetle>& each : world.entities().all<Beetle>()) {
        const Mind& mind = each->get<Shell>()->data();
        std::string doing = mind.is_flat ? "flat" : "walk";
        for (const char* act : {"rush", "rear"})
            if (each->get<Theater>()->find(act)->ongoing()) doing = act;
        beetle.draw(frame, doing, world.ticks(), feet_of(each->get<BodyComp>()->data()),
                    mind.facing < 0 ? Flip::x : Flip::none);
    }
}

std::string tally(const WorldView& world) {
    return std::to_string(Items{world}.count("hop.coins")) + " / " +
           std::to_string(world.entities().all<Coin>().size());
}

void draw_hud(const Frame& frame) {
    frame.rectangle({8, 20, 104, 26}, {36, 28, 56, 150});
    coin.draw(frame, "spin", 0, {22, 41});
    frame.text({36, 26}, tally(frame.world()), {.colour = {255, 244, 214}, .scale = 2});
}

void fill_pouch_page(const MenuPage& page) {
    page.fact("Coins", tally(page.world()));
    if (page.action("Skip this level")) Menus{page.world()}.request(GameRequest::next_level);
}

struct Rules : Mod {
    void setup() override {
        const Tunables tunables = world().tunables();
        tunables.set("gravity", 0.34F);
        tunables.set("fall.cap", 7);
        tunables.set("walk.speed", 2.4F);
        tunables.set("wall.bounce", 0);
        tunables.set("ceiling.drag", 1);
        tunables.set("player.width", 12);
        tunables.set("player.height", 18);

        const auto player = world().player();
        player->get<BehaviourTreeComp>()->destroy();
        player->get<Theater>()->destroy();
        const auto body = player->get<BodyComp>();
        body->register_before<Run>("cache_velocity", "hop.run");
        body->register_after<Jump>("hop.run", "hop.jump");
        body->remove("play_bump_sfx");

        world().define<Coin>();
        world().define<Beetle>();
        Drawing{world()}.add_layer({.name = "hop.things", .before = "player"}, Space::world, draw_things);
        Drawing{world()}.add_layer({.name = "hop.hud", .before = "hud"}, Space::screen, draw_hud);
        Menus{world()}.add_page({.name = "hop.pouch"}, "Pouch", fill_pouch_page);
    }
};

} // namespace

int main(int count, char** arguments) {
    return run({.name = "Hop",
                .version = "1.0.0",
                .rules = mod_from_class<Rules>({.id = "hop", .version = "1.0.0"}),
                .levels = {"meadow", "dusk"},
                .view = {640, 360},
                .hero = rabbit,
                .wording = {{"You win", "Home!"}, {"Jump", "Hop: hold for higher"}}},
               count, arguments);
}
