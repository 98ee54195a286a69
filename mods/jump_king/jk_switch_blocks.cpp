// The blocks of Jump King's mod Switch Blocks. Here is how bodies meet them.
#include "switchboard.hpp"

using namespace jump_king;

namespace {

/// It comes last, so that it sees the moves as they are made.
class Contact : public BlockBehaviour {
public:
    static constexpr std::int32_t priority = 100;
    explicit Contact(std::shared_ptr<const SwitchLayout> layout) : layout_{std::move(layout)} {}

    float x_move(BehaviourContext& context, float move) override {
        const Body& body = context.body();
        if (const auto sand = sand_in(context.collisions().start)) move *= sand->x_scale;
        if (body.grounded) move = carried(context, move, belt_under(body));
        touched_.clear();
        begin_move(body, {move, 0}, move > 0 ? left_face : right_face);
        return move;
    }

    float y_move(BehaviourContext& context, float move) override {
        const Body& body = context.body();
        if (const auto sand = sand_in(context.collisions().start);
            sand && sand->lifts() && body.velocity.y >= sand->sink_speed)
            move = sand->y_move(body, move, *gravity_);
        end_move(body);
        begin_move(body, {0, move}, move > 0 ? top_face : bottom_face);
        return move;
    }

    bool stops(BehaviourContext& context, Axis axis, const Collision& collision) override {
        if (swept_ != no_face) note(hitbox(context.body()), swept_);
        const auto sand = sand_in(collision.overlaps);
        return sand && !sand_in(context.collisions().start) && sand->stops(context.body(), axis);
    }

    void after_move(BehaviourContext& context) override {
        end_move(context.body());
        if (const auto sand = sand_in(context.query().overlaps)) sand->hold(context);
        if (const auto own = context.entity()->get<Switchboard>()) own->touch(touched_);
    }

private:
    [[nodiscard]] bool is_on(Family family) const { return world().player()->get<Switchboard>()->is_on(family); }

    [[nodiscard]] std::optional<Sand> sand_in(const Touch& touch) const {
        if (!sand_on_.in(touch) && !sand_off_.in(touch)) return {};
        return Sand{.sink_speed = sand_on_.in(touch) == is_on(sand) ? -0.75F : 0.75F};
    }

    [[nodiscard]] int belt_under(const Body& body) const {
        int speed = 0;
        each_place(soles_of(body), [&](int column, int row) {
            const Patch* patch = layout_->at(column, row);
            if (patch == nullptr || (patch->kind->role != Role::belt_on && patch->kind->role != Role::belt_off)) return;
            speed = (patch->kind->role == Role::belt_on ? patch->colour.blue : -patch->colour.red) *
                    (is_on(patch->kind->family) ? 1 : -1);
        });
        return speed;
    }

    /// A move touches what it ends in, before any backing off. A swept one is asked about at each place on its way.
    void begin_move(const Body& body, Vec2 move, Face face) {
        const bool is_long =
            std::abs(move.x) > static_cast<float>(body.width) || std::abs(move.y) > static_cast<float>(body.height);
        swept_ = is_long && sweep_.is_on() ? face : no_face;
        if (swept_ == no_face)
            note({to_pixel(body.position.x + move.x), to_pixel(body.position.y + move.y), body.width, body.height},
                 face);
    }
    void end_move(const Body& body) {
        const Face face = std::exchange(swept_, no_face);
        const Box box = hitbox(body);
        if (face != no_face)
            note({box.x + int{face == left_face} - int{face == right_face},
                  box.y + int{face == top_face} - int{face == bottom_face}, box.width, box.height},
                 face);
    }
    void note(Box box, Face face) {
        each_place(box, [&](int column, int row) {
            const Patch* patch = layout_->at(column, row);
            if (patch == nullptr || patch->kind->role < Role::platform || std::ranges::count(touched_, patch) > 0)
                return;
            const bool is_deaf = has(patch->kind->block, trait::solid | trait::slope) &&
                                 (layout_->settings[patch->kind->family].deaf_faces & face) != 0;
            if (!is_deaf && Colliders{world()}.is_tile_on(column, row)) touched_.push_back(patch);
        });
    }

    const std::shared_ptr<const SwitchLayout> layout_;
    /// These two mean nothing from one tick to the next, so they are no state.
    std::vector<const Patch*> touched_;
    Face swept_ = no_face;
    BlockRef sand_on_{*this, "jk_switch.sand_on"};
    BlockRef sand_off_{*this, "jk_switch.sand_off"};
    Tunable gravity_{*this, "gravity"};
    Tunable sweep_{*this, "collision.sweep"};
};

class SwitchBlocks : public Mod {
public:
    SwitchBlocks() {
        for (const SwitchBlock& each : switch_blocks()) blocks_.emplace_back(*this, each.block.id.c_str());
    }

private:
    void setup() override {
        for (const SwitchBlock& each : switch_blocks()) world().terrain().define_block(each.block);
        listen(event::level_start);
    }

    /// A level without these blocks pays nothing.
    void on_event(const Event& /*level_start*/) override {
        const auto player = world().player();
        if (!player || std::none_of(blocks_.begin(), blocks_.end(), is_in_level)) return;
        const auto layout = std::make_shared<const SwitchLayout>(world());
        player->add<Switchboard>(layout)->start();
        world().terrain().add_behaviour<Contact>("jk_switch.contact", layout);
    }

    std::deque<BlockRef> blocks_;
};

} // namespace

STEEPLE_MOD(SwitchBlocks, .id = "jk_switch_blocks", .version = "1.0.0",
            .description = "The levers, timers and vanishing platforms of Jump King's Switch Blocks.",
            .category = ModCategory::blocks, .name = "Switch Blocks")
