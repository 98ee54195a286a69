#include "frontend/window/behaviours.hpp"

namespace steeple::host {
namespace {

/// The wiring is a member and not a recipe's argument, since one world may be played in several windows in turn.
struct Wired {
    Wiring* wiring = nullptr;
};

class Devices final : public InputBehaviour, public Wired {
public:
    static constexpr auto kind = "steeple.frontend.devices";

    void update(float /*step*/) override {
        const Buttons pressed = std::exchange(wiring->pressed, {});
        if (const auto input = logic<InputComponent>(); input && pressed != Buttons{}) input->press(pressed);
    }
};

class HeroAnimation final : public OutputBehaviour, public Wired {
public:
    static constexpr auto kind = "steeple.frontend.animation";

    void update(float /*step*/) override { wiring->scene.tick(*wiring->world); }

private:
    Observer<PoseComponent> pose_{*this, [this](const steeple_pose& pose) { wiring->scene.show(pose); }};
};

class HeroSound final : public OutputBehaviour, public Wired {
public:
    static constexpr auto kind = "steeple.frontend.sound";

    void update(float /*step*/) override {
        for (const Cue& cue : wiring->world->cues()) {
            const bool rises_with_power = cue.name.id == cue::jump.id;
            wiring->speaker.request(cue.name.text,
                                    rises_with_power ? 0.85F + 0.3F * std::clamp(cue.strength, 0.0F, 1.0F) : 1);
        }
    }

private:
    void hear(const steeple_pose& pose) {
        const bool was_charging = std::exchange(charging_, Pose{pose.pose} == Pose::charge);
        if (charging_ && !was_charging) wiring->speaker.request("crouch");
    }

    bool charging_ = false;
    Observer<PoseComponent> pose_{*this, [this](const steeple_pose& pose) { hear(pose); }};
};

} // namespace

void attach_behaviours(const World& world, Wiring& wiring) {
    wiring.world = &world;
    wiring.scene.enter(world);
    const auto player = world.local().player();
    player->add<Devices>()->wiring = &wiring;
    player->add<HeroAnimation>()->wiring = &wiring;
    player->add<HeroSound>()->wiring = &wiring;
}

void detach_behaviours(const World& world) {
    const auto player = world.local().player();
    if (!player) return;
    for (const Ref<Object> made :
         {Ref<Object>{player->get<Devices>()}, {player->get<HeroAnimation>()}, {player->get<HeroSound>()}})
        if (made) made->destroy();
}

} // namespace steeple::host
