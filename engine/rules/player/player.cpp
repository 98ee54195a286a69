#include "player/player.hpp"

#include "player/charge.hpp"
#include "player/progress.hpp"
#include "player/splat.hpp"
#include "player/walk.hpp"

namespace steeple::rules {
namespace {

struct Controls : steeple_controls {
    void list_fields(FieldList& list) const {
        list.add("left", held.left, incidental);
        list.add("right", held.right, incidental);
        list.add("up", held.up, incidental);
        list.add("down", held.down, incidental);
        list.add("jump", held.jump);
        list.add("extra", held.extra);
        list.add("can_jump", can_jump);
    }
};

class InputLatch final : public LogicBehaviour<Controls> {
public:
    static constexpr auto kind = InputComponent::kind;
    static constexpr Stage stage = Stage::latch;

    void update(float /*step*/) override {
        const steeple_buttons& now = *c_world()->buttons;
        data().can_jump = now.jump && (data().can_jump || !data().held.jump);
        data().held = now;
    }
};

struct PoseData : steeple_pose {
    void list_fields(FieldList& list) const {
        list.add("pose", pose);
        list.add("facing_right", facing_right);
    }
};

class Posture final : public LogicBehaviour<PoseData> {
public:
    static constexpr auto kind = PoseComponent::kind;
    Posture() : LogicBehaviour{{{STEEPLE_POSE_IDLE, true}}, incidental} {}
};

/// The blocks settle the acts' conflicts.
void add_player_acts(const Ref<Theater>& theater) {
    const auto splat = theater->add<Splat>("splat");
    const auto charge = theater->add<Charge>("charge");
    const auto walk = theater->add<Walk>("walk");
    splat->block(charge);
    splat->block(walk);
    charge->block(walk);
}

class Player final : public CustomEntity {
public:
    static constexpr auto kind = PlayerEntity::kind;

    void setup() override {
        add<InputLatch>();
        add<BodyComp>();
        add<Posture>();
        add<Progress>();
        add_player_acts(add<Theater>());
        add_tree(entity(), player_tree());
        listen(event::respawn, handle());
    }

    void on_event(const Event& event) override {
        const steeple_level& level = world().terrain().level();
        const steeple_spawn spawn =
            event.data != nullptr ? *static_cast<const steeple_spawn*>(event.data) : steeple_spawn{level.start, true};
        if (const auto tree = get<BehaviourTreeComp>(); tree && tree->root()) tree->root()->halt();
        if (const auto theater = get<Theater>()) theater->abort_all();

        Body& body = *body_ = Body{};
        body.position = spawn.position;
        body.velocity = {0, 0.26F};
        body.width = to_pixel(*width_);
        body.height = to_pixel(*height_);
        body.grounded = true;
        body.screen = body.last_screen = screen_of(body, level.screen_count);
        controls_->can_jump = false;
        *pose_ = {STEEPLE_POSE_IDLE, spawn.facing_right};
        pose_.notify_data_changed();
    }

private:
    Sibling<BodyComp> body_{*this};
    Sibling<InputComponent> controls_{*this};
    Sibling<PoseComponent> pose_{*this};
    Tunable width_{*this, "player.width"};
    Tunable height_{*this, "player.height"};
};

} // namespace

void declare_player_tunables(const WorldView& world) {
    constexpr float most = 100000;
    const Tunables tunables = world.tunables();
    tunables.declare({"player.width", 18, "The width of a fresh player's hitbox", 1, screen_width});
    tunables.declare({"player.height", 26, "The height of a fresh player's hitbox", 1, screen_height});
    tunables.declare({"jump.velocity", std::bit_cast<float>(0xC10BE2BFU),
                      "The vertical velocity of a full jump; up is negative", -most, most});
    tunables.declare({"jump.sideways", 3.5F, "The sideways speed of a jump", 0, most});
    tunables.declare({"jump.charge_time", 0.6F, "The timer value of a full charge", 0, most});
    tunables.declare(
        {"jump.off_ground", 0, "Whether a charge can begin, and go on, with nothing underfoot", 0, 1, true});
    tunables.declare({"jump.charge_rate", 1, "Scales what a charge gains each tick", 0, most});
    tunables.declare({"jump.dud_power", 0, "On any ground, a charge up to this share gives no jump", 0, 1});
    tunables.declare({"splat.time", 0.5F, "The timer value at which a splatted player may get up", 0, most});
    tunables.declare({"ice.grip", 0.2F, "The speed that walking gains each tick on ice", 0, most});
    tunables.declare({"snow.dud_power", 0.2F, "On snow, a charge up to this share gives no jump", 0, 1});
    tunables.declare({"snow.least_power", 0.3F, "On snow, a weaker jump is raised to this share", 0, 1});
}

void spawn_player(const WorldView& world) {
    world.entities().spawn<Player>();
    const steeple_level& level = world.terrain().level();
    world.player()->respawn(level.start);
    if (level.start_grounded && level.start_velocity == Vec2{}) return; // a fresh player already stands
    Body& body = world.player()->body();
    body.velocity = level.start_velocity;
    body.grounded = level.start_grounded;
}

} // namespace steeple::rules
