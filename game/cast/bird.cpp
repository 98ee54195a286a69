// The bird is a behaviour tree: each tick it decides whether to flee, to watch the player, or to go on feeding.
#include "character.hpp"

namespace steeple::cast {
namespace {

using namespace nodes;

constexpr Sheet bird_sheet{"cast/bird.png", 20, 16};
enum class BirdLook : std::uint8_t { sitting, pecking, wary, wings_up, wings_level, wings_down };

/// In pixels from the player's feet.
constexpr float too_close = 26, rush_distance = 60, wary_distance = 96, crash_distance = 240;
/// By then it has left the screen, from wherever on it.
constexpr std::int32_t flight_ticks = 150;
constexpr std::int32_t calming_ticks = 240;

struct BirdData {
    Placement placed;
    bool facing_right = true;
    BirdLook look = BirdLook::sitting;
    /// How far out along its way of escape it is, in ticks: 0 on its perch.
    std::int32_t flown = 0;
    bool fled_right = true;

    [[nodiscard]] Vec2 feet() const {
        const auto time = static_cast<float>(flown);
        const float out = time * (0.9F + 0.008F * time);
        return placed.feet + Vec2{fled_right ? out : -out, -time * (1.1F + 0.01F * time)};
    }
    void settle() {
        look = BirdLook::sitting;
        flown = 0;
    }
    void list_fields(FieldList& list) const {
        list.add("placed", placed);
        list.add("facing_right", facing_right);
        list.add("look", look);
        list.add("flown", flown);
        list.add("fled_right", fled_right);
    }
};

struct Bird final : LogicBehaviour<BirdData> {
    static constexpr auto kind = "characters.bird";
    Bird() : LogicBehaviour{{}, incidental} {}
};

/// From the bird's perch.
Vec2 way_to_player(const Leaf& leaf) {
    return feet_of(leaf.world().player()->body()) - data_of<Bird>(leaf).placed.feet;
}

bool player_is_within(Leaf& leaf) {
    const Vec2 way = way_to_player(leaf);
    const double reach = leaf.argument(0).number();
    return way.x * way.x + way.y * way.y < reach * reach;
}

Plan player_within(float reach) {
    Plan plan = condition("characters.bird.player_within", &player_is_within);
    plan.arguments = {reach};
    return plan;
}

bool player_is_in_the_air(Leaf& leaf) { return !leaf.world().player()->body().grounded; }
bool player_has_crashed(Leaf& leaf) {
    return Pose{leaf.world().player()->get<PoseComponent>()->data().pose} == Pose::splat;
}

Status watch_player(Leaf& leaf) {
    BirdData& bird = data_of<Bird>(leaf);
    bird.look = BirdLook::wary;
    bird.facing_right = way_to_player(leaf).x > 0;
    return Status::running;
}

void choose_way_out(Leaf& leaf) { data_of<Bird>(leaf).fled_right = way_to_player(leaf).x < 0; }

/// Flies away if its argument is true, and otherwise back. It goes by the world's ticks, so that a flight ends even
/// while the player is on another screen.
struct Fly final : Leaf {
    static constexpr auto kind = "characters.bird.fly";
    State<std::int64_t> began_at{*this, "began_at", 0, incidental};

    Status enter() override {
        *began_at = world().ticks();
        return tick();
    }
    Status tick() override {
        BirdData& bird = data_of<Bird>(*this);
        const bool away = argument(0).boolean();
        const auto done = static_cast<std::int32_t>(std::min<std::int64_t>(world().ticks() - *began_at, flight_ticks));
        bird.flown = away ? done : flight_ticks - done;
        bird.facing_right = bird.fled_right == away;
        return done < flight_ticks ? Status::running : Status::success;
    }
};

/// Sits, pecks, turns and now and then calls, each bird to a rhythm of its own.
Status feed(Leaf& leaf) {
    BirdData& bird = data_of<Bird>(leaf);
    const std::int64_t period = 190 + bird.placed.entry * 37 % 90;
    const std::int64_t time = leaf.world().ticks() + std::int64_t{bird.placed.entry} * 71;
    const std::int64_t round = time / period;
    const std::int64_t moment = time % period;
    bird.look = moment < 48 && moment / 8 % 2 == 1 ? BirdLook::pecking : BirdLook::sitting;
    bird.facing_right = (round + bird.placed.entry) % 3 != 0;
    if (moment == 120 && round % 4 == 1) Sounds{leaf.world()}.play({"bird_coo"});
    return Status::running;
}

Plan bird_plan() {
    const Plan alarm = fallback(
        player_within(too_close),
        sequence(condition("characters.bird.player_in_air", &player_is_in_the_air), player_within(rush_distance)),
        sequence(condition("characters.bird.player_crashed", &player_has_crashed), player_within(crash_distance)));
    const Plan keep_away =
        retry(forever, reactive_sequence(inverter(player_within(wary_distance)), wait(calming_ticks)));
    const Plan flee = sequence(alarm.named("alarm"), action("characters.bird.choose_way", &choose_way_out),
                               play("bird_flee"), leaf<Fly>(true), keep_away.named("keep_away"), leaf<Fly>(false));
    const Plan watch = reactive_sequence(player_within(wary_distance), action("characters.bird.watch", &watch_player));
    return reactive_fallback(flee.named("flee"), watch.named("watch"), action("characters.bird.feed", &feed));
}

} // namespace

void define_bird(const WorldView& world) {
    world.define<Bird>();
    define_leaves(world, bird_plan());
}

void add_bird(const Ref<Entity>& entity, const Placement& placed) { entity->add<Bird>()->data().placed = placed; }

void wake_birds(const WorldView& world, std::int32_t screen) {
    wake<Bird, BehaviourTreeComp>(world, screen, [](const Ref<Entity>& entity) { add_tree(entity, bird_plan()); });
}

void draw_flying_bird(const Frame& frame, Vec2 feet, bool facing_right, std::int32_t ticks) {
    constexpr std::array cycle{BirdLook::wings_up, BirdLook::wings_level, BirdLook::wings_down, BirdLook::wings_level};
    bird_sheet.draw(frame, cycle[static_cast<std::size_t>(ticks / 4) % cycle.size()], feet, facing_right);
}

void draw_birds(const Frame& frame) {
    for (const Ref<Bird>& each : frame.world().entities().all<Bird>()) {
        const BirdData& bird = each->data();
        if (bird.placed.screen != frame.screen()) continue;
        if (bird.flown == 0)
            bird_sheet.draw(frame, bird.look, bird.feet(), bird.facing_right);
        else
            draw_flying_bird(frame, bird.feet(), bird.facing_right, bird.flown);
    }
}

} // namespace steeple::cast
