#include "behaviour/acts/theater.hpp"
#include "world/api/tables.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// An act keeps the handles of those it deals with in its state, so they must all be as present as it is.
void require_same_presence(const Object& act, const Object& other) {
    if (act.presence != other.presence)
        throw Error{fmt::format("only one of '{}' and '{}' is part of the simulation, so they cannot work together",
                                act.name, other.name)};
}

void init(Caller caller, Handle handle, const char* name, Handle theater, bool enabled) {
    Act& act = caller.writable<Act>(handle);
    Theater* home = theater.id != 0 ? &caller.writable<Theater>(theater) : nullptr;
    if (home != nullptr) require_same_presence(act.object, home->object);
    act.init(name, home, enabled);
}

void configure(Caller caller, Handle handle, std::uint32_t phases, bool reperforms) {
    Act::Progress& state = caller.writable<Act>(handle).state;
    state.phases = phases & (STEEPLE_PHASE_PHYSICS | STEEPLE_PHASE_TICK | STEEPLE_PHASE_LATE);
    state.reperforms = reperforms;
}

void deinit(Caller caller, Handle act) { caller.writable<Act>(act).deinit(); }
std::uint32_t perform(Caller caller, Handle act) { return detail::raw(caller.writable<Act>(act).perform()); }
bool perform_deferred(Caller caller, Handle act, std::uint32_t phases) {
    return caller.writable<Act>(act).perform_deferred(phases);
}
void finish(Caller caller, Handle act, std::uint32_t outcome) { caller.writable<Act>(act).finish(Outcome{outcome}); }
void abort_act(Caller caller, Handle act) { caller.writable<Act>(act).abort(); }
std::uint32_t status(Caller caller, Handle act) { return detail::raw(caller.store.at<Act>(act).state.status); }
steeple_act_info act_info(Caller caller, Handle act) { return caller.store.at<Act>(act).info(); }
bool did_perform(Caller caller, Handle act, std::uint32_t phases) {
    return caller.store.at<Act>(act).did_perform(phases);
}

void add_block(Caller caller, Handle handle, Handle target, std::uint32_t type) {
    Act& act = caller.writable<Act>(handle);
    Act& other = caller.writable<Act>(target);
    require_same_presence(act.object, other.object);
    act.add_block(other, type == STEEPLE_BLOCK_INTERRUPT ? BlockType::interrupt : BlockType::persistent);
}

void remove_block(Caller caller, Handle act, Handle target) { caller.writable<Act>(act).remove_block(target); }

Handle add_condition(Caller caller, Handle act, steeple_plan plan) {
    return OneShot::create(OneShot::condition_kind, "condition", read_plan(plan), caller.writable<Act>(act).object,
                           caller.owner)
        .object.handle;
}

Handle related(Caller caller, Handle handle, std::uint32_t list, std::uint32_t index) {
    if (list != STEEPLE_THEATER_ACTS) return caller.store.at<Act>(handle).related(list, index);
    const auto& members = caller.store.at<Theater>(handle).members();
    return index < members.size() ? members[index] : Handle{};
}

Handle find_act(Caller caller, Handle theater, Id name) {
    return handle_of(caller.store.at<Theater>(theater).find(name));
}
void abort_all(Caller caller, Handle theater) { caller.writable<Theater>(theater).abort_all(); }
bool any_ongoing(Caller caller, Handle theater) { return caller.store.at<Theater>(theater).any_ongoing(); }
void set_physics_steps(Caller caller, Handle theater, std::uint32_t steps) {
    caller.writable<Theater>(theater).set_physics_steps(steps);
}

Handle add_prologue(Caller caller, Handle handle, Handle prologue) {
    Act& act = caller.writable<Act>(handle);
    require_same_presence(act.object, caller.writable<Act>(prologue).object);
    return caller.store.create(caller.store.kind(AddedPrologue::kind), act.object, caller.owner, "", {prologue}).handle;
}

float time_step(Caller caller, Handle act, std::uint32_t phase) {
    const Theater* home = caller.store.at<Act>(act).theater();
    const std::uint32_t steps =
        phase == STEEPLE_PHASE_PHYSICS && home != nullptr ? std::max(home->physics_steps(), 1U) : 1;
    return *caller.engine().tunables.slot("timer.step") / static_cast<float>(steps);
}

} // namespace

const steeple_acts_table acts_table{.size = sizeof acts_table,
                                    .init = exported<init>,
                                    .deinit = exported<deinit>,
                                    .configure = exported<configure>,
                                    .perform = exported<perform>,
                                    .perform_deferred = exported<perform_deferred>,
                                    .finish = exported<finish>,
                                    .abort = exported<abort_act>,
                                    .status = exported<status>,
                                    .info = exported<act_info>,
                                    .did_perform = exported<did_perform>,
                                    .add_block = exported<add_block>,
                                    .remove_block = exported<remove_block>,
                                    .add_condition = exported<add_condition>,
                                    .related = exported<related>,
                                    .find_act = exported<find_act>,
                                    .abort_all = exported<abort_all>,
                                    .any_ongoing = exported<any_ongoing>,
                                    .set_physics_steps = exported<set_physics_steps>,
                                    .add_prologue = exported<add_prologue>,
                                    .time_step = exported<time_step>};

} // namespace steeple::host
