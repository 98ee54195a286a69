// A dash along the ground: an act with a button and two settings of its own.
#include <steeple/input.hpp>
#include <steeple/mod.hpp>
#include <steeple/settings.hpp>

namespace {

using namespace steeple;

constexpr Name button{"dash"}, speed{"dash.speed"}, length{"dash.ticks"};

class Dash final : public Act {
public:
    static constexpr auto kind = "dash.act";

    void setup() override {
        // Walking sets the speed on every tick, so it has to wait. A charge or a splat ends the dash.
        block(act("walk"));
        act("charge")->block(handle());
        act("splat")->block(handle());
    }
    bool can_perform() override { return body_->grounded; }
    Outcome enter() override {
        const Buttons held = world().buttons();
        *rightward_ = held.left != held.right ? held.right : pose_->facing_right;
        return Outcome::pending;
    }
    /// Leaves nothing behind, so that the solver takes two players at rest for the same.
    void exit() override {
        *rightward_ = false;
        *ticks_ = 0;
    }
    Outcome tick() override {
        if (!body_->grounded) return Outcome::failure; // off a ledge, with the speed that it had
        const Settings settings{world()};
        body_->velocity.x = *rightward_ ? settings.get(speed) : -settings.get(speed);
        return ++*ticks_ < settings.get(length) ? Outcome::pending : Outcome::success;
    }

private:
    State<bool> rightward_{*this, "rightward"};
    State<float> ticks_{*this, "ticks"};
    Sibling<BodyComp> body_{*this};
    Sibling<PoseComponent> pose_{*this};
};

/// Performs the act on each fresh press.
class DashButton final : public InputBehaviour {
public:
    static constexpr auto kind = "dash.button";

    void update(float /*step*/) override {
        const bool held = Input{world()}.held(button);
        if (!std::exchange(*was_held_, held) && held) logic<Theater>()->find("dash")->perform();
    }

private:
    State<bool> was_held_{*this, "was_held"};
};

class DashMod final : public Mod {
    void setup() override {
        Input{world()}.declare({.name = button.text, .label = "Dash", .default_key = "X"});
        const Settings settings{world()};
        settings.declare({speed.text, "Dash speed", "In pixels a tick", SettingType::number, 5, 2, 8, 0.5F});
        settings.declare({length.text, "Dash length", "In ticks", SettingType::number, 12, 1, 60, 1});
        if (const auto player = world().player()) {
            player->get<Theater>()->add<Dash>("dash");
            player->add<DashButton>();
        }
    }
};

} // namespace

STEEPLE_MOD(DashMod, .id = "dash", .version = "1.0.0", .description = "Press X on the ground to dash.",
            .category = steeple::ModCategory::rules)
