// Platforms that go back and forth and carry the player. A level lists them in its level.json:
//
//     "mods": {"moving_platforms": {"platforms": [{"from": [80, 240], "to": [300, 240], "width": 48, "ticks": 180}]}}
#include <steeple/colliders.hpp>
#include <steeple/mod.hpp>
#include <steeple/overrides.hpp>
#include <steeple/settings.hpp>

using namespace steeple;

namespace {

/// Its arguments are its two ends, its width, and the ticks that it takes from one end to the other.
class Platform : public CustomEntity {
public:
    static constexpr auto kind = "moving_platforms.platform";

private:
    void setup() override {
        const Shape shape = Shape::box(static_cast<float>(argument(2).number()), 8, trait::solid, {184, 132, 84});
        *collider_ = Colliders{world()}.create(shape, argument(0).vector(), handle());
    }
    void update(float /*step*/) override {
        if (Overrides{world()}.is_frozen()) return;
        const Vec2 from = argument(0).vector();
        const auto ticks = static_cast<std::int32_t>(argument(3).number());
        *phase_ = (*phase_ + 1) % (2 * ticks);
        const float share = static_cast<float>(ticks - std::abs(ticks - *phase_)) / static_cast<float>(ticks);
        Ref<Collider> { world(), *collider_ } -> move_to(from + (argument(1).vector() - from) * share);
    }

    State<Handle> collider_{*this, "collider"};
    State<std::int32_t> phase_{*this, "phase"};
};

class MovingPlatforms : public Mod {
    void setup() override {
        world().define<Platform>();
        for (const LevelData& platform : LevelData{world()}["platforms"].elements())
            world().entities().spawn_kind(Platform::kind, {platform["from"].vector(), platform["to"].vector(),
                                                           platform["width"].whole(1, screen_width),
                                                           platform["ticks"].whole(1, 100000)});
    }
};

} // namespace

STEEPLE_MOD(MovingPlatforms, .id = "moving_platforms", .version = "1.0.0",
            .description = "Platforms that move and carry the player, placed in level.json.",
            .category = ModCategory::blocks)
