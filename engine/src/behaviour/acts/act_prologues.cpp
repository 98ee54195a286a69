#include "behaviour/acts/act.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr std::size_t member_limit = 512;

/// The highest stage below `stage` that has a member, or 0.
std::uint32_t stage_before(std::span<const steeple_prologue> list, std::uint64_t stage) {
    std::uint32_t found = 0;
    for (const steeple_prologue& entry : list)
        if (entry.stage < stage) found = std::max(found, entry.stage);
    return found;
}

template <class Entries>
auto* entry_for(Entries& entries, Handle act) {
    auto* found = std::find_if(entries.begin(), entries.end(), [&](const auto& entry) { return entry.act == act; });
    return found != entries.end() ? found : nullptr;
}

} // namespace

void Act::Edge::list_fields(FieldList& list) const {
    list.add("waiter", waiter);
    list.add("prologue", prologue);
    list.add("owner", owner);
    list.add("satisfied", satisfied);
}

void Act::Member::list_fields(FieldList& list) const {
    list.add("act", act);
    list.add("broken", broken);
}

void Act::Awaited::list_fields(FieldList& list) const {
    list.add("act", act);
    list.add("taken", taken);
}

Act* Act::find_graph(std::uint64_t run) {
    Act* top = store.find<Act>(state.top);
    if (top == nullptr || top == this || entry_for(top->members_, object.handle) == nullptr) {
        top = this;
        state.top = object.handle;
        if (!resolve_graph(run)) return nullptr;
    }
    if (entry_for(top->members_, object.handle)->broken) {
        end(Outcome::failure);
        return nullptr;
    }
    for (Edge& edge : top->edges_)
        if (edge.owner == object.handle) edge.satisfied = false;
    return top;
}

std::size_t Act::list_prologues(std::span<steeple_prologue> list) {
    const std::uint64_t misses = store.miss_count();
    std::size_t count = hooks_.prologues != nullptr
                            ? std::min<std::size_t>(call_hook(object, hooks_.prologues, list.data()), list.size())
                            : 0;
    const bool has_null = std::ranges::count(list.first(count), Handle{}, &steeple_prologue::act) > 0;
    if (has_null && store.miss_count() != misses && !std::exchange(has_reported_miss_, true))
        store.report(fmt::format("act '{}' fails, since it lists a prologue that does not exist.{}", object.name,
                                 store.describe_last_miss()));
    for (const Object* child : object.children)
        if (child->as<AddedPrologue>() != nullptr && child->enabled && count < list.size())
            list[count++] = {child->argument(0).handle(), 0};
    return count;
}

bool Act::resolve_graph(std::uint64_t run) {
    release_chain();
    members_.clear();
    edges_.clear();
    members_.push_back({object.handle, false});
    for (std::size_t i = 0; i < members_.size() && members_.size() <= member_limit; ++i) {
        Act* member = store.find<Act>(members_[i].act);
        if (member == nullptr) continue;
        std::array<steeple_prologue, STEEPLE_PROLOGUE_LIMIT> list; // the hook fills what it counts
        const std::size_t count = member->list_prologues(list);
        if (!still(run, ActStatus::prologuing)) return false;
        add_prologues(i, std::span{list}.first(count));
    }
    if (edges_.empty()) return true;

    std::string problem;
    if (members_.size() > member_limit) {
        problem = fmt::format("its prologues number more than the limit of {}", member_limit);
    } else {
        cycle_path_.assign(1, object.handle);
        cleared_.clear();
        if (find_cycle()) {
            problem = "its prologues form a cycle: ";
            for (auto next = std::find(cycle_path_.begin(), cycle_path_.end(), cycle_path_.back());
                 next != cycle_path_.end(); ++next)
                problem +=
                    fmt::format("'{}'{}", store.name_of(*next),
                                next + 1 != cycle_path_.end() ? " waits for " : ". Remove one of those prologues");
        }
    }
    if (!problem.empty()) {
        store.report(fmt::format("act '{}' failed, because {}.", object.name, problem));
        members_.clear();
        edges_.clear();
        end(Outcome::failure);
        return false;
    }
    for (const Member& member : members_)
        if (Act* act = store.find<Act>(member.act)) act->chains_.push_back(object.handle);
    return true;
}

void Act::add_prologues(std::size_t member, std::span<const steeple_prologue> list) {
    const Handle owner = members_[member].act;
    const auto is_null = [this](const steeple_prologue& entry) {
        const Act* act = store.find<Act>(entry.act);
        return act == nullptr || act->object.presence != object.presence;
    };
    if (std::any_of(list.begin(), list.end(), is_null)) {
        members_[member].broken = true;
        return;
    }
    const auto add_edge = [&](Handle waiter, Handle prologue, Handle stage_owner) {
        if (waiter != prologue) edges_.push_back({waiter, prologue, stage_owner, false});
    };
    const std::uint32_t last_stage = stage_before(list, UINT64_MAX);
    for (const steeple_prologue& entry : list) {
        if (entry_for(members_, entry.act) == nullptr) members_.push_back({entry.act, false});
        if (entry.stage == 0 || entry.stage == last_stage) add_edge(owner, entry.act, {});
        const std::uint32_t previous = stage_before(list, entry.stage);
        for (const steeple_prologue& earlier : list)
            if (previous != 0 && earlier.stage == previous) add_edge(entry.act, earlier.act, owner);
    }
}

bool Act::find_cycle() {
    const Handle waiter = cycle_path_.back();
    for (const Edge& edge : edges_) {
        if (edge.waiter != waiter || std::find(cleared_.begin(), cleared_.end(), edge.prologue) != cleared_.end())
            continue;
        const bool again = std::find(cycle_path_.begin(), cycle_path_.end(), edge.prologue) != cycle_path_.end();
        cycle_path_.push_back(edge.prologue);
        if (again || find_cycle()) return true;
        cycle_path_.pop_back();
    }
    cleared_.push_back(waiter);
    return false;
}

void Act::run_prologues(Act& top, std::uint64_t run) {
    for (const Edge& edge : top.edges_) {
        if (edge.waiter != object.handle || entry_for(awaited_, edge.prologue) != nullptr) continue;
        awaited_.push_back({edge.prologue, false});
        if (Act* prologue = store.find<Act>(edge.prologue)) prologue->waiters_.push_back(object.handle);
    }
    if (awaited_.empty()) return enter();
    state.unconfirmed = static_cast<std::uint32_t>(awaited_.size());
    fire(event::pre_prologue);

    // Those that finish meanwhile leave the list, and so are skipped.
    while (still(run, ActStatus::prologuing)) {
        auto* next = std::find_if(awaited_.begin(), awaited_.end(), [](const Awaited& entry) { return !entry.taken; });
        if (next == awaited_.end()) break;
        next->taken = true;
        take_prologue(next->act, run);
    }
}

void Act::take_prologue(Handle prologue, std::uint64_t run) {
    Act* act = store.find<Act>(prologue);
    if (act == nullptr) return end(Outcome::failure);
    const Act* top = store.find<Act>(state.top);
    const auto is_satisfied = [&](const Edge& edge) {
        return edge.satisfied && edge.waiter == object.handle && edge.prologue == prologue;
    };
    if (top != nullptr && std::any_of(top->edges_.begin(), top->edges_.end(), is_satisfied)) {
        act->waiters_.erase(object.handle);
        prologue_finished(prologue, Outcome::success);
    } else if (!act->ongoing() && act->perform_for(state.top) != Refusal::none && still(run, ActStatus::prologuing)) {
        end(Outcome::failure);
    }
}

void Act::prologue_finished(Handle prologue, Outcome outcome) {
    if (!awaited_.erase_if([&](const Awaited& entry) { return entry.act == prologue; })) return;
    const std::uint64_t run = state.run;
    if (!still(run, ActStatus::prologuing)) return;
    if (Act* top = store.find<Act>(state.top); top != nullptr && outcome == Outcome::success) {
        for (const Edge& mine : top->edges_) {
            if (mine.waiter != object.handle || mine.prologue != prologue || mine.owner.id == 0) continue;
            for (Edge& edge : top->edges_) edge.satisfied |= edge.owner == mine.owner && edge.prologue == prologue;
        }
    }

    fire(event::prologue_complete, prologue, detail::raw(outcome));
    if (!still(run, ActStatus::prologuing)) return;
    if (outcome != Outcome::success) return end(outcome);
    if (--state.unconfirmed > 0) return;
    fire(event::post_prologue);
    if (still(run, ActStatus::prologuing)) enter();
}

void Act::drop_prologues(Outcome outcome) {
    state.unconfirmed = 0;
    while (!awaited_.empty()) {
        Act* prologue = store.find<Act>(awaited_.pop_front().act);
        if (prologue == nullptr) continue;
        prologue->waiters_.erase(object.handle);
        if (prologue->waiters_.empty() && !prologue->state.independent) prologue->finish(outcome);
    }
}

void Act::tell_waiters() {
    for (std::size_t told = 0, at_first = waiters_.size(); !waiters_.empty(); ++told) {
        Act* waiter = store.find<Act>(waiters_.pop_front());
        if (waiter == nullptr) continue;
        // A waiter that starts again whenever it ends rejoins this list for ever, without nesting any call.
        if (told >= at_first) {
            if (std::exchange(waiter->retold_epoch_, system_.epoch) != system_.epoch) waiter->retold_ = 0;
            if (++waiter->retold_ > restart_limit) waiter->run_away();
        }
        waiter->prologue_finished(object.handle, state.outcome);
    }
}

void Act::release_chain() {
    if (!chains_.contains(object.handle)) return;
    for (const Member& member : members_)
        if (Act* act = store.find<Act>(member.act)) act->chains_.erase(object.handle);
    chains_.erase(object.handle);
}

} // namespace steeple::host
