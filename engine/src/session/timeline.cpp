#include "session/timeline.hpp"

#include "base/run_time.hpp"
#include "world/engine.hpp"
#include "world/mod_sets.hpp"
#include "world/outside.hpp"

#include <fmt/format.h>

#include <cmath>

namespace steeple::host {
namespace {

/// Input files hold a spawn in hundredths of a pixel, with no buttons.
TickInput as_a_file_holds_it(steeple_spawn spawn) {
    for (float* coordinate : {&spawn.position.x, &spawn.position.y})
        *coordinate = static_cast<float>(std::round(static_cast<double>(*coordinate) * 100) / 100);
    return {.spawn = spawn};
}

std::size_t slot_index(int slot) {
    if (slot < 0 || slot >= Session::slot_count)
        throw Error{fmt::format("there is no slot {}. Choose one from 0 to {}.", slot, Session::slot_count - 1)};
    return static_cast<std::size_t>(slot);
}

} // namespace

Timeline::Timeline(World world, WorldOptions options, Recording recording, SplitTimes splits, Notices& notices)
    : world_{std::move(world)}, options_{std::move(options)},
      history_{std::move(recording), Keyframes{world_}, std::move(splits), world_.ticks()}, notices_{notices} {
    announce_world();
    if (const auto trouble = history_.recording.apply_edits(world_)) notices_.messages.push_back(*trouble);
}

Timeline::Timeline(const Timeline& other)
    : world_{other.world_.fork()}, options_{other.options_}, history_{other.history_}, notices_{other.notices_},
      slots_{other.slots_}, lost_a_mod_{other.lost_a_mod_} {
    announce_world();
}

void Timeline::announce_world() {
    ++notices_.world_generation;
    fork_.reset();
    guard_.emplace(world_);
    area_count_ = world_.level()->areas.size();
    body_ = world_.player() ? world_.player()->get<BodyComp>().handle() : Handle{};
}

SplitTimes Timeline::splits() const {
    SplitTimes reached = history_.splits;
    std::erase_if(reached, [&](const auto& split) { return split.second > now(); });
    return reached;
}

void Timeline::run_tick(World& world, const TickInput& input, bool live) {
    run_guarded(world, [&] { live ? tick_with(world, input, true) : apply(world, input); });
}

template <class Tick>
inline void Timeline::run_guarded(World& world, const Tick& tick) {
    try {
        guard_->run_with(world, tick);
    } catch (const CrashFault&) {
        if (&world == &world_) ++notices_.world_generation;
        throw;
    }
}

void Timeline::play_ticks(std::int64_t last) {
    std::int64_t from = now();
    const TickInput& input = history_.recording.input_after(from);
    const Buttons recorded = buttons_for(world_, input);
    Engine& engine = engine_of(world_);
    // Only the last of them needs `arrive`.
    last = std::min({last, history_.recording.next_mark_after(from), history_.keyframes.next_tick()});
    try {
        run_tick(world_, input);
        while (from + 1 < last && !input.spawn && engine.events.emitted().empty() &&
               engine.schedule.is_empty(Pass::devices)) {
            note_splits(world_);
            ++from;
            run_guarded(world_, [&] { engine.tick(recorded, input.events, false); });
        }
    } catch (const Fault& fault) {
        recover(fault, from);
        seek(from + 1);
        return;
    }
    if (engine.last_input() == recorded)
        arrive(world_);
    else
        seek(from + 1); // a device added buttons
}

void Timeline::record_tick(TickInput input) {
    const std::int64_t from = now();
    if (from < last_tick()) forget_future();
    try {
        if (input.spawn) {
            history_.recording.append(as_a_file_holds_it(*input.spawn));
            play_tick();
            return;
        }
        try {
            run_tick(world_, input, true);
        } catch (const Fault& fault) {
            const auto* crash = dynamic_cast<const CrashFault*>(&fault);
            history_.recording.append(crash != nullptr ? crash->input : last_tick_input(world_));
            recover(fault, from);
            seek(from + 1);
            return;
        }
    } catch (const Fault&) {
        forget_future();
        throw;
    }
    history_.recording.append(last_tick_input(world_));
    arrive(world_);
}

void Timeline::record_checkpoint() {
    if (history_.recording.edits_at(now()).empty()) history_.recording.add(Checkpoint{now(), visible_hash(world_)});
}

inline void Timeline::arrive(World& world) {
    const bool is_new = world.ticks() > history_.explored;
    if (is_new) explore(world);
    if (!history_.recording.edits().empty()) apply_edits(world, is_new);
}

void Timeline::apply_edits(World& world, bool is_new) {
    const auto trouble = history_.recording.apply_edits(world);
    if (trouble && is_new)
        notices_.messages.push_back(fmt::format("The edit after tick {} was not made: {}", world.ticks(), *trouble));
}

inline void Timeline::explore(const World& world) {
    const std::int64_t tick = history_.explored = world.ticks();
    history_.keyframes.offer(world);
    if (!history_.recording.checkpoints().empty()) compare_hash(world, tick);
    note_splits(world);
}

inline void Timeline::note_splits(const World& world) {
    if (history_.splits.size() >= area_count_) return;
    if (const Ref<BodyComp> body{world, body_})
        note_split(*world.level(), body->data(), world.ticks(), history_.splits);
}

void Timeline::compare_hash(const World& world, std::int64_t tick) {
    const Checkpoint* expected = history_.recording.checkpoint_at(tick);
    if (expected != nullptr && !history_.desync && expected->hash != visible_hash(world)) {
        history_.desync = tick;
        notices_.messages.push_back(fmt::format("By tick {} the run differs from the one that was recorded.", tick));
    }
}

void Timeline::reach_back_to(std::int64_t tick) {
    const std::int64_t resumed_at = history_.keyframes.first_tick();
    if (!history_.origin || tick >= resumed_at) return;
    const WorldOptions options = *std::exchange(history_.origin, std::nullopt);
    try {
        World world = make_world_with_known_tunables(world_.level(), options);
        Keyframes earlier{world};
        history_.recording.apply_edits(world);
        while (world.ticks() < resumed_at) {
            run_tick(world, history_.recording.input_after(world.ticks()));
            earlier.offer(world);
            history_.recording.apply_edits(world);
        }
        if (world.hash() == fork_at(resumed_at).hash()) {
            history_.keyframes.prepend(std::move(earlier));
            return;
        }
    } catch (const Error&) { // a mod failed on the way, so the past is as much out of reach as if it had differed
    }
    notices_.messages.push_back(
        fmt::format("The run cannot be rewound to before {}, where it was continued: the game has changed since then.",
                    format_time(resumed_at)));
}

World& Timeline::fork_at(std::int64_t tick) {
    attempted_ = std::min(now(), tick) + 1; // building an object can fail too
    if (!fork_) fork_ = world_.fork();
    World& fork = *fork_;
    fork.restore(history_.keyframes.before(tick));
    history_.recording.apply_edits(fork);
    while (fork.ticks() < tick) {
        attempted_ = fork.ticks() + 1;
        run_tick(fork, history_.recording.input_after(fork.ticks()));
        arrive(fork);
    }
    return fork;
}

void Timeline::seek(std::int64_t tick) {
    reach_back_to(tick);
    while (true) {
        try {
            world_.restore(fork_at(std::clamp(tick, first_tick(), last_tick())).snapshot());
            return;
        } catch (const Fault& fault) {
            recover(fault, attempted_ - 1);
        }
    }
}

void Timeline::edit(Edit edit) {
    edit.tick = now();
    edit.apply_to(world_);
    history_.recording.add(std::move(edit));
    history_.recording.forget_checkpoints_after(now());
    forget_results_after(now());
}

void Timeline::forget_future() {
    history_.recording.truncate(now());
    forget_results_after(now());
}

void Timeline::forget_results_after(std::int64_t tick) {
    history_.keyframes.forget_after(tick);
    history_.splits = splits();
    history_.explored = tick;
    if (history_.desync > tick) history_.desync.reset();
    unchanged_until_ = std::min(unchanged_until_, tick);
}

void Timeline::shed_local_objects() {
    World next = make_world_with_known_tunables(world_.level(), options_);
    load_guarded(next, world_.save_state());
    world_ = std::move(next);
    announce_world();
}

void Timeline::take_slots(Timeline& copy) {
    if (copy.world_.mods().size() == world_.mods().size()) slots_ = std::move(copy.slots_);
}

void Timeline::take_slots_in_common(const Timeline& other) {
    for (std::size_t i = 0; i < slots_.size(); ++i)
        if (const auto& old = other.slots_[i];
            old && old->history.recording.slice(0, old->tick).is_start_of(recording()))
            slots_[i] = Slot{history_, old->tick};
}

void Timeline::save_slot(int slot) { slots_[slot_index(slot)] = Slot{history_, now()}; }

bool Timeline::load_slot(int slot) {
    const std::optional<Slot>& saved = slots_[slot_index(slot)];
    if (!saved) return false;
    history_ = saved->history;
    unchanged_until_ = 0;
    seek(saved->tick);
    return true;
}

std::optional<std::int64_t> Timeline::slot_tick(int slot) const {
    const std::optional<Slot>& saved = slots_[slot_index(slot)];
    return saved ? std::optional{saved->tick} : std::nullopt;
}

} // namespace steeple::host
