// How a timeline goes on in a new world: after a mod's fault, or with other mods or another level.
#include "session/timeline.hpp"

#include "world/mod_sets.hpp"
#include "world/outside.hpp"

#include <fmt/format.h>

namespace steeple::host {

void Timeline::recover(const Fault& fault, std::int64_t good_tick) {
    try {
        world_.restore(fork_at(good_tick).snapshot());
    } catch (const Fault&) {
        // What keeps state outside the world may now fail sooner. The caller makes up the ticks without it.
        world_.restore(history_.keyframes.before(good_tick));
        history_.recording.apply_edits(world_);
    }
    const std::string when = fmt::format("on tick {}", good_tick + 1);
    if (std::ranges::count(world_.mods(), fault.owner, &ModCode::id) > 0) return switch_off(fault, when);
    const std::optional<std::string> cause = fault.owner == "steeple" ? find_mod_behind(good_tick + 1) : std::nullopt;
    if (!cause) throw Fault{fault};
    switch_off({fmt::format("it left the world so that the engine failed ({})", fault.what()), *cause}, when);
}

// A mod can leave a number that only fails later, in the engine's hands. If one is found, the world is left at a tick
// from which the run goes well without it.
std::optional<std::string> Timeline::find_mod_behind(std::int64_t failed_tick) {
    const std::vector<ModCode> mods = world_.mods();
    const auto gets_through = [&](std::vector<ModCode> with) {
        try {
            Successor trial = prepare_for(std::move(with));
            if (!trial.failures.empty()) return false;
            for (TickGuard guard{trial.world}; trial.world.ticks() < failed_tick;) {
                guard.run(trial.world, history_.recording.input_after(trial.world.ticks()));
                history_.recording.apply_edits(trial.world);
            }
            return true;
        } catch (const Error&) {
            return false;
        }
    };
    constexpr std::int64_t longest_delay = 60;
    const Snapshot last_good = world_.snapshot();
    for (const Snapshot& from : {last_good, history_.keyframes.before(failed_tick - longest_delay)}) {
        world_.restore(from);
        history_.recording.apply_edits(world_);
        if (mods.empty() || failed_tick > last_tick() || gets_through(mods)) break;
        for (auto mod = mods.rbegin(); mod != mods.rend(); ++mod)
            if (!mod->essential && gets_through(without_mod(mods, mod->id()))) return mod->id();
    }
    world_.restore(last_good);
    return std::nullopt;
}

void Timeline::switch_off(const Fault& fault, const std::string& when) {
    refuse_to_lose(world_.mods(), fault.owner, fmt::format("{}, {}", when, fault.what()));
    const std::vector<ModCode> kept = without_mod(world_.mods(), fault.owner);
    for (const ModCode& mod : world_.mods())
        if (mod.origin.is_of_level && std::ranges::count(kept, mod.origin, &ModCode::origin) == 0)
            options_.failed_scripts.push_back(mod.origin);
    // Its remarks are about the mod that is about to be named.
    Successor next = prepare_for(kept);
    while (!next.failures.empty()) next = prepare_for(without_mod(next.options.mods, next.failures.front().id));

    notices_.messages.push_back(
        fmt::format("Mod '{}' failed {} and is switched off: {}", fault.owner, when, fault.what()));
    notices_.failures.push_back({fault.owner, fmt::format("it failed {}: {}", when, fault.what())});
    for (const ModCode& mod : world_.mods()) {
        const auto is_same = [&](const ModCode& other) { return other.id() == mod.id(); };
        if (mod.id() != fault.owner && std::none_of(next.options.mods.begin(), next.options.mods.end(), is_same)) {
            notices_.messages.push_back(
                fmt::format("Mod '{}' needs '{}', and is switched off too.", mod.id(), fault.owner));
            notices_.failures.push_back({mod.id(), fmt::format("it needs '{}', which failed.", fault.owner)});
        }
        if (mod.id() == fault.owner && mod.category() != ModCategory::observer) lost_a_mod_ = true;
    }
    move_to(std::move(next));
}

Timeline::Successor Timeline::prepare_for(std::vector<ModCode> mods) const {
    WorldOptions options = options_;
    options.mods = std::move(mods);
    return make_successor(world_.level(), options, world_.save_state());
}

Timeline::Successor Timeline::prepare_for(const std::shared_ptr<const Level>& level) const {
    SavedState state = world_.save_state();
    for (SavedObject& object : state.objects) {
        if (object.handle != body_) continue;
        for (SavedField& field : object.fields) {
            const bool is_size = field.name.ends_with("width") || field.name.ends_with("height"); // set by tunables
            if (!is_size) field.as_set_up = false;
        }
    }
    WorldOptions options = options_;
    options.mods = world_.mods();
    return make_successor(level, options, state);
}

Timeline::Successor Timeline::make_successor(const std::shared_ptr<const Level>& level, const WorldOptions& options,
                                             const SavedState& state) {
    Successor next{make_world_with_known_tunables(level, options), options};
    next.failures = next.world.mod_failures();
    if (!next.failures.empty()) return next;

    try {
        next.remarks = load_guarded(next.world, state);
    } catch (const Fault& fault) {
        if (std::ranges::count(options.mods, fault.owner, &ModCode::id) == 0) throw;
        next.failures = {{fault.owner, fault.what()}};
    }
    return next;
}

void Timeline::move_to(Successor next) {
    const std::vector<TunableInfo> known = next.world.tunables().list();
    std::erase_if(next.options.tunables, [&](const auto& given) {
        return std::none_of(known.begin(), known.end(), [&](const auto& it) { return it.name == given.first; });
    });
    options_ = std::move(next.options);
    world_ = std::move(next.world);
    announce_world();
    // Earlier snapshots hold kinds that this world does not have.
    history_.keyframes = Keyframes{world_};
    history_.origin.reset();
    forget_results_after(now());
    slots_ = {};
}

} // namespace steeple::host
