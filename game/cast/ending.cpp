// The ending is a task graph: on the win the hero rings the bell, while doves leave its roof and the lines are said.
#include "character.hpp"

#include <numbers>

namespace steeple::cast {
namespace {

using namespace nodes;

/// The timber frame, and then the bell from swung left to swung right.
constexpr Sheet bell_sheet{"cast/bell.png", 80, 96};
constexpr int frames_each_way = 6;
/// From the feet.
constexpr Vec2 axle{0, -70};
constexpr std::int32_t swing_ticks = 56;
constexpr std::int32_t ripple_ticks = 54;
constexpr std::int32_t dove_count = 14;
constexpr std::int32_t dove_ticks = 400;

constexpr std::array last_words{
    "You take the rope in both hands, and pull.",
    "Far below, one by one, the shutters open.",
    "It is a long way down. It can wait.",
};
constexpr Script bell_script{"", last_words};

struct BellData {
    Placement placed;
    /// From -1, the furthest left, to 1.
    float swing = 0;
    bool is_rung = false;
    std::int32_t ticks_since_toll = ripple_ticks;
    std::int32_t dove_age = 0;

    void list_fields(FieldList& list) const {
        list.add("placed", placed);
        list.add("swing", swing);
        list.add("is_rung", is_rung);
        list.add("ticks_since_toll", ticks_since_toll);
        list.add("dove_age", dove_age);
    }
};

class Bell final : public LogicBehaviour<BellData> {
public:
    static constexpr auto kind = "characters.bell";
    Bell() : LogicBehaviour{{}, incidental} {}

    void on_enable() override { listen(event::win); }
    void on_event(const Event& /*win*/) override;
};

/// Out to its argument and back to the middle. The clapper strikes at the top of a wide swing.
struct Swing final : Leaf {
    static constexpr auto kind = "characters.bell.swing";
    State<std::int32_t> ticks{*this, "ticks", 0, incidental};

    Status tick() override {
        BellData& bell = data_of<Bell>(*this);
        const auto width = static_cast<float>(argument(0).number());
        const bool is_over = ++*ticks >= swing_ticks;
        bell.swing =
            is_over ? 0 : width * std::sin(std::numbers::pi_v<float> * static_cast<float>(*ticks) / swing_ticks);
        bell.ticks_since_toll = std::min(bell.ticks_since_toll + 1, ripple_ticks);
        if (*ticks == swing_ticks / 2 && std::abs(width) > 0.5F) {
            bell.ticks_since_toll = 0;
            Sounds{world()}.play({.name = "bell", .volume = std::abs(width)});
        }
        return is_over ? Status::success : Status::running;
    }
};

void take_rope(Leaf& leaf) { data_of<Bell>(leaf).is_rung = true; }
void let_go(Leaf& leaf) { data_of<Bell>(leaf).is_rung = false; }
bool fly_doves(Leaf& leaf) { return ++data_of<Bell>(leaf).dove_age >= dove_ticks; }
void say_line(Leaf& leaf) { Texts{leaf.world()}.say({leaf.argument(0).text(), leaf.argument(1).text()}); }

Plan bell_plan(const std::vector<TextLine>& lines) {
    Plan peal = seq(action("characters.bell.take_rope", &take_rope), play("bell_rope"));
    for (const float width : {0.4F, -0.75F, 1.0F, -1.0F, 1.0F, -0.7F}) peal.add(leaf<Swing>(width));
    peal.add(action("characters.bell.let_go", &let_go)).add(leaf<Swing>(0.35F)).add(leaf<Swing>(-0.15F));

    const Plan doves = seq(wait(swing_ticks * 3 / 2), play("bird_flee"), task("characters.bell.fly_doves", &fly_doves));

    Plan words = seq();
    for (const TextLine& line : lines) {
        Plan said = action("characters.bell.say", &say_line);
        said.arguments = {line.text, line.speaker};
        words.add(said).add(wait(ticks_to_read(line)));
    }
    return seq(wait(60).named("catch_breath"),
               nodes::fork(peal.named("peal"), doves.named("doves"), words.named("words")));
}

void Bell::on_event(const Event& /*win*/) {
    if (!entity()->get<TaskGraph>())
        world().tasks().assemble(bell_plan(lines_of(world(), data().placed, bell_script)), OnCompletion::keep,
                                 entity());
}

/// It hangs from the end of the headstock, and goes to the hero's hands while he rings and is within reach.
void draw_rope(const Frame& frame, const BellData& bell) {
    const Vec2 top = bell.placed.feet + axle + Vec2{20, 0};
    const Vec2 hands = feet_of(frame.world().player()->body()) + Vec2{0, -12};
    const bool is_held = bell.is_rung && std::abs(hands.x - top.x) < 90 && std::abs(hands.y - top.y - 58) < 40;
    const Vec2 bend = top + Vec2{0, 34};
    const Vec2 end = (is_held ? hands : top + Vec2{0, 56}) + Vec2{0, 5 * bell.swing};
    const float length = std::max(std::hypot(end.x - bend.x, end.y - bend.y), 1.0F);
    const Vec2 grip = end + (bend - end) * ((is_held ? 19 : 11) / length);
    constexpr Rgba hemp{214, 184, 132};
    frame.line(top, bend, hemp);
    frame.line(bend, end, hemp);
    frame.line(grip, end, {229, 138, 150}, 2);
}

void draw_ripples(const Frame& frame, const BellData& bell) {
    const auto age = static_cast<float>(bell.ticks_since_toll);
    const auto alpha = static_cast<std::uint8_t>(150 * (1 - age / ripple_ticks));
    if (alpha == 0) return;
    const Vec2 middle = bell.placed.feet + axle + Vec2{0, 18};
    frame.circle(middle, 30 + age / 2, {255, 226, 140, static_cast<std::uint8_t>(alpha / 3)});
    frame.circle(middle, 24 + 4.5F * age, {255, 240, 190, alpha}, 2);
    frame.circle(middle, 20 + 2.8F * age, {255, 226, 140, alpha}, 1);
}

void draw_doves(const Frame& frame, const BellData& bell) {
    if (bell.dove_age >= dove_ticks) return;
    for (std::int32_t dove = 0; dove < dove_count; ++dove) {
        const std::int32_t age = bell.dove_age - 9 * dove;
        if (age <= 0) continue;
        const bool right = dove % 2 == 0;
        const auto time = static_cast<float>(age);
        const float out = time * (0.7F + 0.13F * static_cast<float>(dove * 5 % 7) + 0.004F * time);
        // Each dips from under the roof before it climbs.
        const float drop = time * (0.16F * static_cast<float>(dove * 3 % 5) + 0.1F - 0.004F * time);
        draw_flying_bird(frame, bell.placed.feet + axle + Vec2{right ? out : -out, drop}, right, age);
    }
}

} // namespace

void define_ending(const WorldView& world) {
    world.define<Bell>();
    define_leaves(world, bell_plan({{last_words.front()}}));
}

void add_ending(const Ref<Entity>& entity, const Placement& placed) { entity->add<Bell>()->data().placed = placed; }

void draw_ending(const Frame& frame) {
    const auto found = frame.world().entities().find<Bell>();
    if (!found || found->data().placed.screen != frame.screen()) return;
    const BellData& bell = found->data();
    draw_ripples(frame, bell);
    draw_doves(frame, bell);
    bell_sheet.draw(frame, 0, bell.placed.feet);
    draw_rope(frame, bell);
    bell_sheet.draw(frame, 1 + frames_each_way + std::lround(bell.swing * frames_each_way), bell.placed.feet);
}

} // namespace steeple::cast
