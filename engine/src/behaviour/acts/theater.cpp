#include "behaviour/acts/theater.hpp"

#include "behaviour/acts/act_replacement.hpp"

#include <fmt/format.h>

namespace steeple::host {

void Theater::Progress::list_fields(FieldList& list) const {
    list.add("ongoing", ongoing);
    list.add("physics_steps", physics_steps);
    list.add("physics_passes", physics_passes, incidental);
    list.add("last_frame", last_frame, incidental);
}

void Theater::Ticking::list_fields(FieldList& list) const {
    list.add("act", act);
    list.add("run", run, incidental);
}

Theater::Theater(Builder& builder) : Component{builder, family_id}, state_{builder.state<Progress>("")} {
    builder.list(members_, "members");
    builder.list(ticking_, "ticking");
    builder.list(deferred_, "deferred");
}

Act* Theater::find(Id name) const {
    for (const Handle member : members_)
        if (Act* act = store.find<Act>(member); act != nullptr && act->object.name_id == name)
            return &ActReplacement::newest(*act);
    return nullptr;
}

void Theater::set_member(Handle act, bool member) {
    if (aborting_)
        postponed_memberships_.emplace_back(act, member);
    else if (member)
        members_.push_back(act);
    else
        members_.erase(act);
}

void Theater::set_deferred(Handle act, bool deferred) {
    if (deferred)
        deferred_.push_back(act);
    else
        deferred_.erase(act);
}

void Theater::count_end(Handle act, Outcome outcome) {
    --state_.ongoing;
    events.fire(object, event::perform_end, act, detail::raw(outcome));
    if (!any_ongoing()) events.fire(object, event::all_perform_end);
}

void Theater::abort_all() {
    if (std::exchange(aborting_, true)) return;
    for (const Handle member : members_)
        if (Act* act = store.find<Act>(member); act != nullptr && act->state.theater == object.handle) act->abort();
    aborting_ = false;
    for (const auto& [act, member] : std::exchange(postponed_memberships_, {})) set_member(act, member);
}

void Theater::set_physics_steps(std::uint32_t steps) {
    constexpr std::uint32_t limit = 64;
    if (steps > limit)
        throw Error{fmt::format("a theater takes at most {} physics steps a tick, not {}", limit, steps)};
    state_.physics_steps = steps;
}

Update Theater::prepare() {
    return {[](void* self, float /*step*/) { static_cast<Theater*>(self)->update(); }, this};
}

void Theater::update() {
    state_.last_frame = store.state().frame;
    if (ticking_.empty() && deferred_.empty())
        state_.physics_passes += state_.physics_steps;
    else
        run_phases();
}

void Theater::run_phases() {
    find_acts();
    for (std::uint32_t left = state_.physics_steps; left > 0; --left) {
        ++state_.physics_passes;
        run_phase(STEEPLE_PHASE_PHYSICS);
    }
    run_phase(STEEPLE_PHASE_TICK);
    run_phase(STEEPLE_PHASE_LATE);
    if (!std::ranges::all_of(found_, &Found::is_ticking))
        ticking_.erase_if([this](const Ticking& entry) { return !found_[&entry - ticking_.begin()].is_ticking(); });
}

inline void Theater::find_acts() {
    if (std::exchange(found_at_, store.version) != store.version) found_.clear();
    has_new_acts_ = false;
    found_.resize(ticking_.size());
    const Ticking* entry = ticking_.begin();
    for (Found& found : found_) {
        if (found.act != entry->act) {
            found.native = store.find<Act>(entry->act);
            found.state = found.native != nullptr ? &found.native->state : nullptr;
        }
        static_cast<Ticking&>(found) = *entry++;
    }
}

[[gnu::always_inline]] inline void Theater::run_phase(std::uint32_t phase) {
    // Acts that start ticking during the pass are not among those found, and so wait for the next.
    for (const Found& found : found_)
        if (found.is_ticking() && (found.state->phases & phase) != 0) found.native->tick(phase);
    if (!deferred_.empty()) perform_deferred(phase);
    if (has_new_acts_) find_acts();
}

void Theater::perform_deferred(std::uint32_t phase) {
    due_.clear();
    deferred_.erase_if([&](Handle handle) {
        Act* act = store.find<Act>(handle);
        if (act == nullptr) return true;
        if ((act->state.deferred_phases & phase) == 0) return false;
        act->state.deferred_phases = 0;
        act->state.due = true;
        due_.push_back(handle);
        return true;
    });
    for (const Handle handle : due_)
        if (Act* act = store.find<Act>(handle); act != nullptr && std::exchange(act->state.due, false)) act->perform();
}

void Theater::on_created() {
    state_.last_frame = store.state().frame;
    Component::on_created();
}

void Theater::on_destroying() {
    store.switch_quietly(object, false); // so that no listener can start an act again
    abort_all();
    Component::on_destroying();
}

void Theater::on_enabled_changed() {
    const bool enabled = object.enabled;
    Component::on_enabled_changed();
    if (!enabled) abort_all();
    events.fire(object, event::enable_changed, {}, enabled ? 1 : 0);
}

void Theater::describe(std::string& out, int depth) {
    add_line(out, depth, object.enabled ? "theater" : "theater (disabled)");
    for (const Handle member : members_)
        if (Act* act = store.find<Act>(member)) act->describe(out, depth + 1);
}

} // namespace steeple::host
