#include "frontend/hud/gauges.hpp"

#include "frontend/hud/run_words.hpp"

#include <steeple/act.hpp>
#include <steeple/drawing.hpp>
#include <steeple/tunables.hpp>

#include <cmath>

namespace steeple::host {
namespace {

class Gauge : public OutputBehaviour {
public:
    void connect(Readings& readings) {
        readings_ = &readings;
        refresh();
    }
    void update(float /*step*/) final { refresh(); }

private:
    virtual void read(Readings& readings, Pose pose) = 0;
    void refresh() { read(*readings_, Pose{pose_->pose}); }

    Readings* readings_ = nullptr;
    Sibling<PoseComponent> pose_{*this};
    /// It is also called after a restore, when no tick runs.
    Observer<PoseComponent> observer_{*this, [this](const steeple_pose& /*pose*/) { refresh(); }};
};

class RunClock final : public Gauge {
public:
    static constexpr auto kind = "steeple.hud.clock";

private:
    void read(Readings& readings, Pose /*pose*/) override { readings.time = run_time(world()); }
};

class ChargeGauge final : public Gauge {
public:
    static constexpr auto kind = "steeple.hud.charge";

private:
    void read(Readings& readings, Pose pose) override {
        readings.charge.reset();
        readings.charge_ticks = 0;
        const auto theater = pose == Pose::charge ? world().player()->get<Theater>() : Ref<Theater>{};
        const auto charge = theater ? theater->find("charge") : Ref<AnyAct>{};
        // A mod's own act of that name may keep its time in any way.
        if (!charge || charge->kind_name() != "steeple.charge" || !charge->ongoing()) return;
        if (const float step = world().time_step(); step > 0)
            readings.charge_ticks = to_pixel(std::round(charge->field<float>("timer") / step));
        readings.charge = *full_charge_ > 0 ? std::clamp(charge->field<float>("timer") / *full_charge_, 0.0F, 1.0F) : 1;
    }

    Tunable full_charge_{*this, "jump.charge_time"};
};

class Whereabouts final : public Gauge {
public:
    static constexpr auto kind = "steeple.hud.whereabouts";

private:
    void read(Readings& readings, Pose /*pose*/) override {
        readings.screen = std::clamp(body_->screen, 0, world().terrain().level().screen_count - 1);
        readings.standing = body_->grounded;
    }

    Sibling<BodyComp> body_{*this};
};

class Tutor final : public Gauge {
public:
    static constexpr auto kind = "steeple.hud.tutor";

private:
    void read(Readings& readings, Pose pose) override {
        // Where there is no other screen to reach, it is taught for a while.
        constexpr std::int64_t lesson_ticks = 360;
        const steeple_level& level = world().terrain().level();
        const bool is_classic = level.width == screen_width && level.height == screen_height;
        readings.learning = body_->screen == 0 && progress_->best_screen == 0 && !progress_->won &&
                            (is_classic || world().ticks() < lesson_ticks);
        readings.has_walked |= pose == Pose::walk;
        readings.has_jumped = progress_->jumps > 0;
    }

    Sibling<BodyComp> body_{*this};
    Sibling<ProgressComponent> progress_{*this};
};

class ChargeMeter final : public Listener {
public:
    static constexpr auto kind = "steeple.hud.charge_meter";
    const Readings* readings = nullptr;

    void on_event(const Event& draw) override {
        constexpr int length = 36, notches = 4;
        if (!readings->charge) return;
        const Frame frame{draw};
        const Box hero = hitbox(frame.world().player()->body());
        const Box view = frame.view();
        const Box bar{std::clamp(hero.x + (hero.width - length) / 2, view.x + 2, view.x + view.width - length - 2),
                      std::max(hero.y - 10, view.y + 2), length, 3};
        frame.rectangle({bar.x - 1, bar.y - 1, length + 2, bar.height + 2}, {16, 12, 28});
        frame.rectangle(bar, {92, 84, 120});
        if (const int filled = static_cast<int>(std::lround(*readings->charge * length)); filled > 0)
            frame.rectangle({bar.x, bar.y, filled, bar.height}, {255, 200, 64});
        for (int notch = 1; notch < notches; ++notch)
            frame.rectangle({bar.x + notch * length / notches, bar.y + 2, 1, 1}, {16, 12, 28});
    }
};

template <std::derived_from<Gauge> T>
Ref<Object> add_gauge(const World& world, Readings& readings) {
    const Ref<T> gauge = world.local().player()->add<T>();
    gauge->connect(readings);
    return gauge;
}

} // namespace

void Gauges::attach(const World& world) {
    readings_ = {};
    components_ = {add_gauge<RunClock>(world, readings_), add_gauge<ChargeGauge>(world, readings_),
                   add_gauge<Whereabouts>(world, readings_), add_gauge<Tutor>(world, readings_)};
    meter_ = Drawing{world.local()}.add_layer<ChargeMeter>({ChargeMeter::kind}, Space::world);
    meter_.as<ChargeMeter>()->readings = &readings_;
}

void Gauges::detach() {
    components_.push_back(meter_);
    for (const Ref<Object>& made : std::exchange(components_, {}))
        if (made) made->destroy();
}

} // namespace steeple::host
