#include "double_jump.hpp"

namespace {

class DoubleJumpMod : public steeple::Mod {
    void setup() override { double_jump::install(world()); }
};

} // namespace

STEEPLE_MOD(DoubleJumpMod, .id = "double_jump", .version = "1.0.0",
            .description = "Press jump in the air to jump again, once in each flight.",
            .category = steeple::ModCategory::rules)
