// Hold toward a wall in the air to cling to it, and charge a jump from there.
#include <steeple/mod.hpp>
#include <steeple/overrides.hpp>

using namespace steeple;

namespace {

class Cling : public BodyBehaviour {
public:
    /// It is on only during a cling, so that no other air bears a charge.
    State<Handle> grip{*this, "grip"};

private:
    Flow execute(BehaviourContext& context) override {
        Body& body = context.body();
        const int way = int{context.buttons().right} - int{context.buttons().left};
        const bool is_charging =
            *clings_ && (context.buttons().jump || entity()->get<Theater>()->find("charge")->ongoing());
        const bool is_falling = !is_supported(body) && body.velocity.y * gravity_sign(body) >= 0;
        *clings_ = is_falling && (is_charging || (way != 0 && has_wall(body, way)));
        Ref<Modifier> { world(), *grip } -> set_enabled(*clings_);
        if (!*clings_) return Flow::proceed;
        body.velocity = {};
        body.knocked = false;
        return Flow::proceed;
    }

    /// It looks as far as a tick moves, so the grip comes before the bounce.
    [[nodiscard]] bool has_wall(const Body& body, int way) const {
        Box beside = hitbox(body);
        beside.x += 4 * way;
        const Collision met = world().terrain().query(beside, body.screen);
        return met.blocked && !met.sloped && !has(met.overlaps, trait::slippery);
    }

    State<bool> clings_{*this, "clings"};
};

class WallJump : public Mod {
    void setup() override {
        const auto player = world().player();
        if (!player) return;
        const auto grip = Overrides{world()}.modify("jump.off_ground", Modify::set, 1);
        grip->set_enabled(false);
        *player->get<BodyComp>()->register_before<Cling>("cache_velocity", "wall_jump.cling")->grip = grip;
    }
};

} // namespace

STEEPLE_MOD(WallJump, .id = "wall_jump", .version = "1.0.0",
            .description = "Hold toward a wall as you fall to cling to it, and jump from there.", .name = "Wall jump")
