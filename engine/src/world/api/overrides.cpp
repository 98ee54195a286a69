#include "behaviour/acts/act_replacement.hpp"
#include "state/modifier.hpp"
#include "world/api/tables.hpp"

#include <steeple/c/overrides.h>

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

Handle freeze(Caller caller) {
    caller.owner.require_writer("freeze the world");
    return caller.engine().clock_holds.add(caller.owner, true).handle;
}

bool is_frozen(Caller caller) { return caller.engine().clock_holds.is_frozen(); }

} // namespace

const steeple_overrides_table overrides_table{.size = sizeof overrides_table,
                                              .modify = exported<modify>,
                                              .set_amount = exported<set_amount>,
                                              .hold_clock = exported<hold_clock>,
                                              .replace_act = exported<replace_act>,
                                              .replaced_act = exported<replaced_act>,
                                              .freeze = exported<freeze>,
                                              .is_frozen = exported<is_frozen>};

} // namespace steeple::host
