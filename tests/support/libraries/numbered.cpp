// A small C++ mod. load_benchmark makes distinct libraries of it by overwriting the digits in a copy's bytes.
#include <steeple/mod.hpp>

/// Exported and not constant, so that the compiler keeps the one copy.
STEEPLE_EXPORT char numbered_mod_id[];
char numbered_mod_id[] = "numbered_###";

namespace {

class Counter : public steeple::BodyBehaviour {
    steeple::Flow execute(steeple::BehaviourContext& /*context*/) override {
        ++*ticks_;
        return steeple::Flow::proceed;
    }
    steeple::State<std::int32_t> ticks_{*this, "ticks", 0};
};

class NumberedMod : public steeple::Mod {
    void setup() override {
        const std::string id = numbered_mod_id;
        world().tunables().declare({id + ".strength", 1});
        world().player()->get<steeple::BodyComp>()->register_after<Counter>("apply_gravity", id + ".count");
    }
};

} // namespace

STEEPLE_MOD(NumberedMod, .id = numbered_mod_id, .version = "1.0.0")
