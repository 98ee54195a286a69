// The player's behaviour tree. Its leaves go by what the acts are doing now, and never wait for an outcome, which
// would arrive a tick late.
#include "player/player.hpp"

namespace steeple::rules {
namespace {

class IsSupported final : public Leaf {
public:
    static constexpr auto kind = "steeple.is_supported";
    Status tick() override {
        return is_supported(*body_) || (off_ground_.is_on() && wants_charge()) ? Status::success : Status::failure;
    }

private:
    /// Only for a charge does the air count as ground, or the player would walk on it.
    [[gnu::noinline]] [[nodiscard]] bool wants_charge() const {
        const auto charge = entity()->get<Theater>()->find("charge");
        return charge && (charge->ongoing() || entity()->get<InputComponent>()->data().can_jump);
    }

    Sibling<BodyComp> body_{*this};
    Tunable off_ground_{*this, "jump.off_ground"};
};

/// Shows the pose that `choose` picks. If it `turns`, the player also faces the way that is held.
template <Pose (*choose)(const Body&, int direction), bool turns>
class Animation final : public Leaf {
public:
    Status tick() override {
        const int direction = turns ? direction_of(*controls_) : 0;
        steeple_pose& shown = *pose_;
        const steeple_pose wanted{static_cast<std::uint8_t>(choose(*body_, direction)),
                                  direction == 0 ? shown.facing_right : direction > 0};
        if (wanted.pose != shown.pose || wanted.facing_right != shown.facing_right) {
            shown = wanted;
            pose_.notify_data_changed();
        }
        return Status::success;
    }

private:
    Sibling<BodyComp> body_{*this};
    Sibling<InputComponent> controls_{*this};
    Sibling<PoseComponent> pose_{*this};
};

template <Pose pose>
Pose always(const Body& /*body*/, int /*direction*/) {
    return pose;
}
Pose on_foot(const Body& body, int direction) { return direction != 0 && !body.on_snow ? Pose::walk : Pose::idle; }
Pose in_air(const Body& body, int /*direction*/) {
    if (body.knocked) return Pose::bump;
    return body.velocity.y * gravity_sign(body) < 0 ? Pose::rise : Pose::fall;
}

template <auto choose, bool turns>
Plan animation(const std::string& name) {
    const std::string kind = "steeple." + name;
    return {.kind = kind,
            .define = [kind](const WorldView& world) { world.define_as<Animation<choose, turns>>(kind); }};
}

} // namespace

Plan player_tree() {
    using namespace nodes;
    const Plan ground_moves = fallback(
        sequence(keep_up("splat").named("splat_act"), animation<always<Pose::splat>, false>("splat_animation"))
            .named("splat"),
        sequence(keep_up("charge").named("charge_act"), animation<always<Pose::charge>, true>("jump_charge_animation"))
            .named("jump_charge"),
        sequence(start("walk").named("walk_act"), animation<on_foot, true>("walk_animation")).named("walk"),
        animation<always<Pose::idle>, false>("idle_animation"));
    return fallback(sequence(leaf<IsSupported>(), ground_moves.named("ground_moves")).named("on_ground"),
                    animation<in_air, false>("air_animation"))
        .named("controls");
}

} // namespace steeple::rules
