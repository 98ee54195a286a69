// The player hovers at the top of each jump.
#include <steeple/mod.hpp>

namespace {

/// A step that the player's body runs on every tick. `steeple steps` lists them all.
class Hover : public steeple::BodyBehaviour {
    steeple::Flow execute(steeple::BehaviourContext& context) override {
        steeple::Body& body = context.body();
        if (steeple::is_supported(body)) {
            *hovered_ = 0;
        } else if (body.velocity.y > 0 && static_cast<float>(*hovered_) < *limit_) {
            body.velocity.y = 0;
            ++*hovered_;
        }
        return steeple::Flow::proceed;
    }

    // Keep all that changes in State members: the world saves, rewinds and reloads those.
    steeple::State<std::int32_t> hovered_{*this, "hovered", 0};
    steeple::Tunable limit_{*this, "@ID@.hover_ticks"};
};

class HoverMod : public steeple::Mod {
    void setup() override {
        world().tunables().declare({"@ID@.hover_ticks", 30, "How long the player hovers in each flight", 0, 600});
        if (const auto player = world().player())
            player->get<steeple::BodyComp>()->register_after<Hover>("apply_gravity", "@ID@.hover");
    }
};

} // namespace

STEEPLE_MOD(HoverMod, .id = "@ID@", .version = "0.1.0", .description = "Hover at the top of each jump.")
