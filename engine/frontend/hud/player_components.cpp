#include "frontend/hud/player_components.hpp"

namespace steeple::host {
namespace {

constexpr auto front_end_entity = "steeple.frontend";

/// The wiring is a member and not a recipe's argument, since one world may be played in several windows in turn.
struct Wired {
    Wiring* wiring = nullptr;
};

class Devices final : public InputBehaviour, public Wired {
public:
    static constexpr auto kind = "steeple.frontend.devices";

    void update(float /*step*/) override {
        const Buttons pressed = std::exchange(wiring->pressed, {});
        const Buttons now = world().buttons();
        set_buttons({now.left || pressed.left, now.right || pressed.right, now.up || pressed.up,
                     now.down || pressed.down, now.jump || pressed.jump, now.extra | pressed.extra});
    }
};

class HeroAnimation final : public OutputBehaviour, public Wired {
public:
    static constexpr auto kind = "steeple.frontend.animation";

    void update(float /*step*/) override {
        if (wiring->scene.tick(*wiring->world)) wiring->speaker.offer("reveal");
    }
};

class HeroSound final : public OutputBehaviour, public Wired {
public:
    static constexpr auto kind = "steeple.frontend.sound";

    void update(float /*step*/) override {
        for (const Cue& cue : wiring->world->cues()) hear(cue);
        for (const steeple_event& happened : wiring->world->emitted())
            if (happened.name.id == event::teleport.id) request("teleport");
        walked_ = last_pose_ == Pose::walk ? walked_ + 1 : 0;
        if (walked_ % ticks_between_steps == ticks_between_steps / 2) request("step");
    }

private:
    static constexpr int ticks_between_steps = 14;

    /// Everything sounds deeper under water.
    void request(const std::string& name, float pitch = 1, float volume = 1) const {
        wiring->speaker.request(name, wiring->world->player()->body().in_water ? 0.8F * pitch : pitch, volume);
    }
    void hear(const Cue& cue) const {
        const auto is = [&](Name name) { return cue.name.id == name.id; };
        const float strength = std::clamp(cue.strength, 0.0F, 1.0F);
        if (is(cue::jump))
            request(cue.name.text, 0.85F + 0.3F * strength);
        else if (is(cue::land))
            request(cue.name.text, 1, 0.55F + 0.45F * strength);
        else if (is(cue::bump) || is(cue::splat))
            request(cue.name.text);
        else if (is(cue::splash) || is(cue::win))
            wiring->speaker.request(cue.name.text);
        else if (is("prop_hit"))
            wiring->speaker.request(cue.name.text, 1, 0.25F + 0.75F * strength);
        else
            wiring->speaker.offer(cue.name.text);
    }
    void hear(const steeple_pose& pose) {
        const Pose before = std::exchange(last_pose_, Pose{pose.pose});
        if (last_pose_ == Pose::charge && before != Pose::charge) request("crouch");
    }

    Pose last_pose_ = Pose::idle;
    int walked_ = 0;
    Observer<PoseComponent> pose_{*this, [this](const steeple_pose& pose) { hear(pose); }};
};

} // namespace

void attach_behaviours(const World& world, Wiring& wiring) {
    wiring.world = &world;

    const auto player = world.local().player();
    // Not on the player, whom a game may disable for a while.
    const auto own = world.local().entities().spawn(front_end_entity);
    own->add<Devices>()->wiring = &wiring;
    own->add<HeroAnimation>()->wiring = &wiring;
    player->add<HeroSound>()->wiring = &wiring;
}

void detach_behaviours(const World& world) {
    if (const auto own = world.local().entities().find(front_end_entity)) own->destroy();
    if (const auto player = world.local().player(); player && player->get<HeroSound>())
        player->get<HeroSound>()->destroy();
}

} // namespace steeple::host
