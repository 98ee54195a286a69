// The tables for events and for the world's own rules.
#include "world/api/tables.hpp"

namespace steeple::host {
namespace {

void emit(Caller caller, const steeple_event* event) { caller.engine().events.emit(*event, caller.owner.presence); }
void cue(Caller caller, const steeple_cue* given) { caller.engine().events.cue(*given); }
void notify(Caller caller, Handle subject) { caller.engine().events.notify(caller.writable(subject)); }

Handle listen(Caller caller, Handle listener, Id event, Handle subject, std::uint32_t tag) {
    Object* about = subject.id != 0 ? &caller.store.at(subject) : nullptr;
    return caller.engine().events.listen(caller.writable(listener), event, about, tag).handle;
}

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

const steeple_events_table* events_table() {
    static constexpr steeple_events_table table{sizeof table, exported<emit>, exported<cue>, exported<listen>,
                                                exported<notify>};
    return &table;
}

const steeple_rules_table* rules_table() {
    static constexpr steeple_rules_table table{
        sizeof table,         exported<declare_tunable>, exported<tunable>,    exported<set_tunable>,
        exported<tunable_at>, exported<random_number>,   exported<set_buttons>};
    return &table;
}

} // namespace steeple::host
