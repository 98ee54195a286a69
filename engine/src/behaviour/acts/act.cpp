#include "behaviour/acts/act.hpp"

#include "behaviour/acts/act_replacement.hpp"
#include "behaviour/acts/theater.hpp"
#include "behaviour/plans/plans.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace steeple::host {
namespace {

constexpr std::uint32_t all_phases = STEEPLE_PHASE_PHYSICS | STEEPLE_PHASE_TICK | STEEPLE_PHASE_LATE;

Act::Progress initial_progress(const Object& act) {
    Act::Progress progress;
    progress.phases = act.hooks<steeple_act_hooks>().phases & all_phases;
    return progress;
}

/// A hook written in C can return anything.
Outcome checked(std::uint32_t outcome) {
    return outcome <= STEEPLE_OUTCOME_RETRY ? Outcome{outcome} : Outcome::failure;
}

} // namespace

Acts::Acts(Store& store) {
    store.define(AddedPrologue::kind, make_native<AddedPrologue>);
    store.define(ActReplacement::kind, make_native<ActReplacement>);
    store.define(Theater::kind, make_native<Theater>, STEEPLE_ROLE_COMPONENT, steeple_id_of(Component::type));
}

void Act::Progress::list_fields(FieldList& list) const {
    list.add("status", status);
    list.add("outcome", outcome, incidental);
    list.add("phases", phases);
    list.add("deferred_phases", deferred_phases);
    list.add("unconfirmed", unconfirmed);
    list.add("life", life);
    list.add("reperforms", reperforms);
    list.add("entered", entered, incidental);
    list.add("independent", independent, incidental);
    list.add("lifting", lifting, incidental);
    list.add("due", due);
    list.add("theater", theater);
    list.add("counted_in", counted_in);
    list.add("top", top, incidental);
    list.add("run", run, incidental);
    list.add("performance", performance, incidental);
    list.add("previous_outcome", previous_outcome, incidental);
    list.add("performs", performs, incidental);
    list.add("ticks", ticks, incidental);
    list.add("performed_frame", performed_frame, incidental);
    list.add("performed_physics_step", performed_physics_step, incidental);
}

Act::Act(Builder& builder)
    : Native{builder, family_id}, state{builder.state("steeple", initial_progress(builder.object))},
      hooks_{object.hooks<steeple_act_hooks>()}, system_{store.system<Acts>()}, events_{store.system<Events>()} {
    builder.list(targets_, "steeple.targets");
    builder.list(holding_, "steeple.holding");
    builder.list(blockers_, "steeple.blockers");
    builder.list(waiters_, "steeple.waiters");
    builder.list(awaited_, "steeple.awaited");
    builder.list(chains_, "steeple.chains");
    builder.list(members_, "steeple.members", incidental);
    builder.list(edges_, "steeple.edges", incidental);
}

void Act::find_theater() const {
    theater_ = store.find<Theater>(found_as_ = state.theater);
    found_at_ = store.version;
}

void Act::init(const char* name, Theater* home, bool enabled) {
    if (state.life != Life::uninitialised || object.dying) return;
    state.life = Life::initialising;
    if (name != nullptr && *name != '\0') store.rename(object, name);
    store.switch_quietly(object, enabled);
    if (home != nullptr) {
        state.theater = home->object.handle;
        home->set_member(object.handle, true);
        if (ongoing() && state.counted_in.id == 0) count_in(*home); // it was performed before it had a theater
    }
    if (!enabled || (home != nullptr && !home->object.enabled)) finish(Outcome::interrupted);
    fire(event::pre_setup);
    if (hooks_.setup != nullptr && object.alive) call_hook(object, hooks_.setup);
    state.life = Life::ready;
    fire(event::post_setup);
}

void Act::deinit() {
    if (state.life != Life::ready) return;
    state.life = Life::deinitialising;
    owes_cleanup_ = true;
    if (state.outcome == Outcome::retry) state.outcome = Outcome::failure; // it is exiting, and must not restart
    abort();
    pay(owes_exit_, hooks_.exit);
    fire(event::pre_cleanup);
    pay(owes_cleanup_, hooks_.cleanup);
    fire(event::post_cleanup);
    leave_theater();
    state.performs = 0;
    state.ticks = {};
    state.life = Life::uninitialised;
}

void Act::count_in(Theater& home) {
    state.counted_in = home.object.handle;
    home.count_start();
}

void Act::leave_theater() {
    drop_deferral();
    if (Theater* home = theater()) home->set_member(object.handle, false);
    state.theater = {};
}

void Act::on_destroying() {
    deinit();
    abort(); // it may never have been initialised
    pay(owes_exit_, hooks_.exit);
    pay(owes_cleanup_, hooks_.cleanup);
    leave_theater();
}

void Act::on_enabled_changed() {
    const bool enabled = object.enabled;
    if (!enabled) finish(Outcome::interrupted);
    fire(event::enable_changed, {}, enabled ? 1 : 0);
}

[[gnu::always_inline]] inline Refusal Act::standing_refusal(bool retrying) const {
    if (state.life == Life::initialising || state.life == Life::deinitialising || object.dying)
        return Refusal::initialising;
    if (state.status == ActStatus::exiting && !(retrying && state.outcome == Outcome::retry)) return Refusal::exiting;
    const Theater* home = theater();
    if (!object.enabled || (home != nullptr && !home->object.enabled)) return Refusal::disabled;
    if (!blockers_.empty()) return Refusal::blocked;
    if (ongoing() && !state.reperforms && !retrying) return Refusal::ongoing;
    return runaway_epoch_ == system_.epoch ? Refusal::runaway : Refusal::none;
}

[[gnu::always_inline]] inline Refusal Act::admit(bool retrying) {
    if (const Refusal refusal = standing_refusal(retrying); refusal != Refusal::none) return refusal;
    if (system_.depth > restart_limit && std::max({admissions_, starts_, ends_}) > restart_limit) [[unlikely]] {
        run_away();
        return Refusal::runaway;
    }
    if (object.children.empty() && hooks_.can_perform == nullptr) return Refusal::none;

    const Nested nested{system_, admissions_};
    for (std::size_t i = 0; i < object.children.size(); ++i) {
        OneShot* condition = object.children[i]->as<OneShot>();
        if (condition != nullptr && condition->object.enabled && condition->run() != Status::success)
            return Refusal::condition;
    }
    if (hooks_.can_perform != nullptr && object.alive && !call_hook(object, hooks_.can_perform))
        return Refusal::cannot_perform;
    return standing_refusal(retrying); // those hooks may have changed anything
}

void Act::run_away() {
    // It stays refused until the outermost call returns. Otherwise hooks that restart it twice would take 2^64 calls.
    runaway_epoch_ = system_.epoch;
    store.report(fmt::format("act '{}' restarted more than {} times within one call, so it was ended with failure. "
                             "Let it wait for a tick, or defer the perform.",
                             object.name, restart_limit));
    if (state.status == ActStatus::none) state.outcome = Outcome::failure;
    finish(Outcome::failure);
}

Refusal Act::perform_for(Handle top) {
    if (const Refusal refusal = admit(false); refusal != Refusal::none) return refusal;
    if (ongoing()) {
        end(Outcome::interrupted);
        if (ongoing()) return Refusal::none; // a listener has started it afresh already
        if (const Refusal refusal = standing_refusal(false); refusal != Refusal::none) return refusal;
    }
    state.independent = top.id == 0;
    state.top = top;
    state.previous_outcome = state.outcome;
    ++state.performance;
    start(false);
    return Refusal::none;
}

void Act::start(bool retrying) {
    const Nested nested{system_, starts_};
    const std::uint64_t run = ++state.run;
    Theater* home = theater();
    ++state.performs;
    state.performed_frame = store.state().frame;
    state.performed_physics_step = physics_step(home);
    drop_deferral();
    state.status = ActStatus::prologuing;
    state.outcome = Outcome::pending;
    state.entered = false;
    state.lifting = false;
    if (home != nullptr && !retrying) count_in(*home);

    fire(event::perform_start);
    if (home != nullptr && !retrying && still(run, ActStatus::prologuing))
        events_.fire(home->object, event::perform_start, object.handle);
    if (!still(run, ActStatus::prologuing)) return;

    Act* top = nullptr;
    if (hooks_.prologues != nullptr || !state.independent ||
        std::ranges::any_of(object.children, &Object::as<AddedPrologue>)) {
        top = find_graph(run);
        if (top == nullptr) return;
    }
    if (!targets_.empty()) apply_blocks(run);
    if (!still(run, ActStatus::prologuing)) return;
    if (top != nullptr)
        run_prologues(*top, run);
    else
        enter();
}

void Act::enter() {
    const std::uint64_t run = state.run;
    state.status = ActStatus::entering;
    state.entered = true;
    fire(event::pre_enter);
    if (!still(run, ActStatus::entering)) return;
    Outcome outcome = state.phases != 0 ? Outcome::pending : Outcome::success;
    if (hooks_.enter != nullptr) outcome = checked(call_hook(object, hooks_.enter));
    if (!still(run, ActStatus::entering)) return;
    fire(event::post_enter);
    if (!still(run, ActStatus::entering)) return;

    if (outcome != Outcome::pending) return end(outcome);
    if (Theater* home = theater(); home != nullptr && state.phases != 0) {
        state.status = ActStatus::ticking;
        home->add_ticking(*this);
    }
}

void Act::tick(std::uint32_t phase) {
    static constexpr std::array before{event::pre_physics_tick, event::pre_tick, event::pre_late_tick};
    static constexpr std::array after{event::post_physics_tick, event::post_tick, event::post_late_tick};
    const auto index = static_cast<std::size_t>(std::countr_zero(phase));
    const std::uint64_t run = state.run;
    ++state.ticks[index];
    fire(before[index]);
    if (!still(run, ActStatus::ticking)) return;
    const Outcome outcome = hooks_.tick != nullptr ? checked(call_hook(object, hooks_.tick, phase)) : Outcome::success;
    if (!still(run, ActStatus::ticking)) return;
    fire(after[index]);
    if (still(run, ActStatus::ticking) && outcome != Outcome::pending) end(outcome);
}

void Act::finish(Outcome outcome) {
    if (ongoing() && state.status != ActStatus::exiting && outcome != Outcome::pending)
        end(checked(detail::raw(outcome)));
}

void Act::abort() {
    drop_deferral();
    finish(Outcome::interrupted);
}

void Act::end(Outcome outcome) {
    const Nested nested{system_, ends_};
    state.status = ActStatus::exiting;
    state.outcome = outcome;
    if (state.entered) {
        owes_exit_ = true;
        fire(event::pre_exit, {}, detail::raw(outcome));
        pay(owes_exit_, hooks_.exit);
        fire(event::post_exit, {}, detail::raw(outcome));
    }
    if (!awaited_.empty()) drop_prologues(outcome == Outcome::retry ? Outcome::interrupted : outcome);
    if (outcome == Outcome::retry) {
        if (admit(true) == Refusal::none) return start(true);
        outcome = state.outcome = Outcome::failure;
    }
    state.lifting = true;
    while (!holding_.empty()) lift_block(holding_[0]);
    if (!waiters_.empty()) tell_waiters();
    if (!chains_.empty()) release_chain();

    state.status = ActStatus::none;
    const Handle counted_in = std::exchange(state.counted_in, {});
    if (Theater* home = counted_in == state.theater ? theater() : store.find<Theater>(counted_in))
        home->count_end(object.handle, outcome);
    fire(event::perform_end, {}, detail::raw(outcome));
}

bool Act::perform_deferred(std::uint32_t phases) {
    Theater* home = theater();
    if (home == nullptr || (phases & all_phases) == 0) return false;
    if (state.deferred_phases == 0) home->set_deferred(object.handle, true);
    state.deferred_phases |= phases & all_phases;
    return true;
}

void Act::drop_deferral() {
    state.due = false;
    if (std::exchange(state.deferred_phases, 0) == 0) return;
    if (Theater* home = theater()) home->set_deferred(object.handle, false);
}

std::int64_t Act::physics_step(const Theater* home) const {
    return home != nullptr ? home->physics_step() : store.state().frame;
}

bool Act::did_perform(std::uint32_t phases) const {
    if (state.performs == 0) return false;
    if ((phases & STEEPLE_PHASE_PHYSICS) != 0 && state.performed_physics_step == physics_step(theater())) return true;
    return (phases & (STEEPLE_PHASE_TICK | STEEPLE_PHASE_LATE)) != 0 && state.performed_frame == store.state().frame;
}

} // namespace steeple::host
