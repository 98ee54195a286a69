// The guard is an actor: his patrol is a request, which a word or a boot on the helmet interrupts.
#include "character.hpp"

namespace steeple::cast {
namespace {

using namespace nodes;

constexpr Sheet guard_sheet{"cast/guard.png", 36, 44};
enum class GuardLook : std::uint8_t {
    standing,
    dozing,
    stride,
    passing,
    other_stride,
    talking,
    flattened,
    dazed,
    prompt
};

constexpr int patrol_priority = 0, talk_priority = 5, trodden_priority = 10;
constexpr float pace = 0.35F;
constexpr float helmet_height = 33;

constexpr std::array small_talk{
    "Halt! Who goes... up? Oh. Carry on, then.",  "There were stairs once. Someone borrowed them.",
    "Nobody has rung that bell in thirty years.", "I guard this ledge. It has never been stolen.",
    "If you fall, do wave on your way past.",     "Look first, crouch second. That's all I know.",
};
constexpr std::array complaints{
    "Oof! That is a helmet, not a step.",
    "I had only just knocked the last dent out.",
    "Do drop in. No, really. Any time.",
    "Wipe your feet first, at least!",
};
constexpr Script guard_script{"The guard", small_talk};

struct GuardData {
    Placement placed;
    /// How far he is from where he was placed.
    float along = 0;
    bool facing_right = true;
    GuardLook look = GuardLook::standing;
    bool up_was_held = false;
    /// He has been trodden on, and has not yet gone back to his patrol.
    bool ruffled = false;
    std::uint32_t talks = 0;
    std::uint32_t dents = 0;

    [[nodiscard]] Vec2 feet() const { return placed.feet + Vec2{along, 0}; }
    [[nodiscard]] bool can_hear(const Body& player) const {
        const Vec2 gap = feet_of(player) - feet();
        return player.grounded && std::abs(gap.x) < 44 && std::abs(gap.y) < 20;
    }
    /// The band is deeper than the fastest fall covers in a tick.
    [[nodiscard]] bool is_under(const Body& player) const {
        const Vec2 gap = feet_of(player) - feet() + Vec2{0, helmet_height};
        return !player.grounded && player.velocity.y > 0 && std::abs(gap.x) < 15 && gap.y >= 0 && gap.y < 14;
    }
    void settle() {
        look = GuardLook::standing;
        ruffled = false;
    }

    void list_fields(FieldList& list) const {
        list.add("placed", placed);
        list.add("along", along);
        list.add("facing_right", facing_right);
        list.add("look", look);
        list.add("up_was_held", up_was_held);
        list.add("ruffled", ruffled);
        list.add("talks", talks);
        list.add("dents", dents);
    }
};

/// Turns what the player does into requests.
class Guard final : public LogicBehaviour<GuardData> {
public:
    static constexpr auto kind = "characters.guard";
    Guard() : LogicBehaviour{{}, incidental} {}

    void update(float /*step*/) override {
        GuardData& guard = data();
        // An edit of the level may have shortened his beat.
        guard.along = std::clamp(guard.along, std::min(guard.placed.beat, 0.0F), std::max(guard.placed.beat, 0.0F));
        const bool up_pressed = !std::exchange(guard.up_was_held, world().buttons().up) && world().buttons().up;
        const auto player = world().player();
        const Body body = player->body();
        const bool is_trodden = guard.is_under(body);
        if (!is_trodden && !(up_pressed && guard.can_hear(body))) return;

        const auto actor = entity()->get<Actor>();
        if (is_trodden) {
            if (actor->priority() < trodden_priority) actor->request(trodden_priority, "trodden", player);
            return;
        }
        if (actor->priority() == talk_priority) actor->rollback(patrol_priority); // on to the next line
        actor->request(talk_priority, "talk", player);
    }
};

/// Walks to the far end of the beat if its argument is true, and otherwise back.
struct Walk final : Leaf {
    static constexpr auto kind = "characters.guard.walk";

    Status tick() override {
        GuardData& guard = data_of<Guard>(*this);
        const float left_to_go = (argument(0).boolean() ? guard.placed.beat : 0) - guard.along;
        if (std::abs(left_to_go) < pace) return Status::success;
        guard.facing_right = left_to_go > 0;
        guard.along += std::copysign(pace, left_to_go);
        constexpr std::array cycle{GuardLook::stride, GuardLook::passing, GuardLook::other_stride, GuardLook::passing};
        guard.look = cycle[static_cast<std::size_t>(std::abs(guard.along) / 4) % cycle.size()];
        return Status::running;
    }
};

/// Keeps a look for some ticks, and takes it again on resuming.
struct Hold final : Leaf {
    static constexpr auto kind = "characters.guard.hold";
    State<std::int32_t> ticks_left{*this, "ticks_left", 0, incidental};

    Status enter() override {
        *ticks_left = static_cast<std::int32_t>(argument(1).number());
        return tick();
    }
    Status tick() override {
        data_of<Guard>(*this).look = static_cast<GuardLook>(argument(0).number());
        return --*ticks_left > 0 ? Status::running : Status::success;
    }
};

Plan hold(GuardLook look, int ticks) { return leaf<Hold>(static_cast<int>(look), ticks); }

/// Says his next line, facing the player, and runs while it is read.
struct Talk final : Leaf {
    static constexpr auto kind = "characters.guard.talk";
    State<std::int32_t> ticks_left{*this, "ticks_left", 0, incidental};

    Status enter() override {
        GuardData& guard = data_of<Guard>(*this);
        const std::vector<TextLine> lines = lines_of(world(), guard.placed, guard_script);
        const TextLine& line = lines[guard.talks++ % lines.size()];
        Texts{world()}.say(line);
        *ticks_left = ticks_to_read(line);
        return tick();
    }
    Status tick() override {
        GuardData& guard = data_of<Guard>(*this);
        guard.facing_right = feet_of(world().player()->body()).x > guard.feet().x;
        guard.look = *ticks_left > 60 && *ticks_left / 7 % 2 == 0 ? GuardLook::talking : GuardLook::standing;
        return --*ticks_left > 0 ? Status::running : Status::success;
    }
};

void say(const Leaf& leaf, const char* text) {
    Texts{leaf.world()}.say({text, name_of(leaf.world(), data_of<Guard>(leaf).placed, guard_script)});
}

void complain(Leaf& leaf) {
    GuardData& guard = data_of<Guard>(leaf);
    guard.ruffled = true;
    say(leaf, complaints[guard.dents++ % complaints.size()]);
}

void collect_himself(Leaf& leaf) {
    if (!std::exchange(data_of<Guard>(leaf).ruffled, false)) return;
    say(leaf, "Now. Where was I?");
    Sounds{leaf.world()}.play({"guard_hum"});
}

std::vector<Action> make_actions() {
    const Plan patrol = repeat(forever, seq(leaf<Walk>(true), hold(GuardLook::standing, 80), leaf<Walk>(false),
                                            hold(GuardLook::standing, 50), hold(GuardLook::dozing, 90)));
    const Plan trodden = seq(play("guard_bonk"), action("characters.guard.complain", &complain),
                             hold(GuardLook::flattened, 45), hold(GuardLook::dazed, 70), hold(GuardLook::standing, 45));
    return {{.name = "main", .plan = patrol, .on_resume = action("characters.guard.resume", &collect_himself)},
            {.name = "talk", .plan = seq(play("guard_talk"), leaf<Talk>())},
            {.name = "trodden", .plan = trodden}};
}

} // namespace

void define_guard(const WorldView& world) {
    world.define<Guard>();
    for (const Action& each : make_actions())
        for (const Plan* plan : {&each.plan, &each.on_resume}) define_leaves(world, *plan);
}

void add_guard(const Ref<Entity>& entity, const Placement& placed) {
    const bool facing_right = placed.beat > 0 || 2 * placed.feet.x < screen_width;
    entity->add<Guard>()->data() = {.placed = placed, .facing_right = facing_right};
}

void wake_guards(const WorldView& world, std::int32_t screen) {
    wake<Guard, Actor>(world, screen,
                       [&](const Ref<Entity>& entity) { make_actor(world, entity->name(), make_actions(), entity); });
}

void draw_guards(const Frame& frame) {
    const Body player = frame.world().player()->body();
    for (const Ref<Guard>& each : frame.world().entities().all<Guard>()) {
        const GuardData& guard = each->data();
        if (guard.placed.screen != frame.screen()) continue;
        const Vec2 lantern = guard.feet() + Vec2{guard.facing_right ? 12.0F : -12.0F, -35};
        for (const float radius : {15.0F, 9.0F}) frame.circle(lantern, radius, {255, 214, 120, 22});
        guard_sheet.draw(frame, guard.look, guard.feet(), guard.facing_right);
        const auto actor = each->entity()->get<Actor>(); // he has none until a tick has woken him
        if (!guard.can_hear(player) || (actor && actor->priority() != patrol_priority)) continue;
        const auto bob = static_cast<float>(frame.world().ticks() / 24 % 2);
        guard_sheet.draw(frame, GuardLook::prompt, guard.feet() - Vec2{0, helmet_height + 3 + bob});
    }
}

} // namespace steeple::cast
