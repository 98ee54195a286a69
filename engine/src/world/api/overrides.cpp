#include "behaviour/acts/act_replacement.hpp"
#include "state/modifier.hpp"
#include "world/api/simulation_tables.hpp"
#include "world/api/tables.hpp"

namespace steeple::host {
namespace {

Handle modify(Caller caller, const char* tunable, std::uint32_t operation, float amount) {
    caller.owner.require_writer("modify a tunable");
    return Modifier::create(caller.engine().tunables.holder(required(tunable, "the tunable's name")), caller.owner,
                            operation, amount)
        .object.handle;
}

void set_amount(Caller caller, Handle modifier, float amount) {
    caller.writable<Modifier>(modifier).set_amount(amount);
}

Handle hold_clock(Caller caller) {
    caller.owner.require_writer("hold the clock");
    return caller.engine().clock_holds.add(caller.owner).handle;
}

void replace_act(Caller caller, Handle act, Handle replacement) {
    ActReplacement::create(caller.writable<Act>(act), caller.writable<Act>(replacement), caller.owner);
}

Handle replaced_act(Caller caller, Handle replacement) {
    return handle_of(ActReplacement::predecessor(caller.store.at<Act>(replacement)));
}

} // namespace

const steeple_overrides_table* overrides_table() {
    static constexpr steeple_overrides_table table{sizeof table,         exported<modify>,      exported<set_amount>,
                                                   exported<hold_clock>, exported<replace_act>, exported<replaced_act>};
    return &table;
}

} // namespace steeple::host
