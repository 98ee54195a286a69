// One mod replaces a step and a node, and a later one anchors to the names that they had.
#include <steeple/mod.hpp>

namespace {

class Anchors : public steeple::Mod {
    void setup() override {
        const auto body = world().player()->get<steeple::BodyComp>();
        const auto walk = world().player()->get<steeple::BehaviourTreeComp>()->at("walk");
#if VARIANT == 1
        body->replace("apply_gravity", "first.no_gravity", [](steeple::BehaviourContext&){});
        walk->replace(steeple::nodes::static_result(steeple::Status::failure).named("first.no_walk"));
#else
        body->register_after("apply_gravity", "second.drift",
                             [](steeple::BehaviourContext& context) { context.body().position.x += 1; });
        walk->wrap(steeple::nodes::sequence(steeple::nodes::wrapped()).named("second.around"));
#endif
    }
};

} // namespace

STEEPLE_MOD(Anchors, .id = VARIANT == 1 ? "first" : "second", .version = "1.0.0")
