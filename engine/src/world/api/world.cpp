#include "world/api/tables.hpp"

namespace steeple::host {
namespace {

void declare_tunable(Caller caller, const steeple_tunable* given) {
    caller.owner.require_writer("declare a tunable");
    const steeple_tunable plain = read_sized(given, "the tunable");
    caller.engine().tunables.declare({required(plain.name, "the tunable's name"), plain.value,
                                      plain.description != nullptr ? plain.description : "", plain.minimum,
                                      plain.maximum, plain.is_switch},
                                     caller.owner);
}

float tunable(Caller caller, const char* name) {
    return *caller.engine().tunables.slot(required(name, "the tunable's name"));
}

void set_tunable(Caller caller, const char* name, float value) {
    caller.owner.require_writer("set a tunable");
    caller.engine().tunables.set(required(name, "the tunable's name"), value);
}

const steeple_tunable* tunable_at(Caller caller, std::uint32_t index) {
    Engine& engine = caller.engine();
    if (index >= engine.tunables.declared().size()) return nullptr;
    const TunableInfo& info = engine.tunables.declared()[index];
    engine.answers.tunable = {sizeof(steeple_tunable),
                              info.name.c_str(),
                              info.description.c_str(),
                              engine.tunables.base(info.name),
                              info.minimum,
                              info.maximum,
                              info.is_switch};
    return &engine.answers.tunable;
}

std::uint32_t random_number(Caller caller, std::uint32_t bound) {
    return caller.store.random(caller.owner.presence, bound);
}

void set_buttons(Caller caller, steeple_buttons buttons) {
    caller.owner.require_writer("change the buttons");
    caller.store.state().buttons = buttons;
}

} // namespace

const steeple_rules_table rules_table{.size = sizeof rules_table,
                                      .declare_tunable = exported<declare_tunable>,
                                      .tunable = exported<tunable>,
                                      .set_tunable = exported<set_tunable>,
                                      .tunable_at = exported<tunable_at>,
                                      .random = exported<random_number>,
                                      .set_buttons = exported<set_buttons>};

} // namespace steeple::host
