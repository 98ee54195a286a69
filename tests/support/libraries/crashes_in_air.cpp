// A mod that only a search is likely to bring down.
#include <steeple/mod.hpp>

#include <cstdlib>

namespace {

class CrashesInAir : public steeple::Mod {
    void setup() override {
        world().player()->get<steeple::BodyComp>()->register_after("apply_gravity", "crashes_in_air.step",
                                                                   [](steeple::BehaviourContext& context) {
                                                                       if (context.body().position.y < 200)
                                                                           std::abort();
                                                                   });
    }
};

} // namespace

STEEPLE_MOD(CrashesInAir, .id = "crashes_in_air", .version = "1.0.0")
