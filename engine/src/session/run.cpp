#include "session/run.hpp"

#include "base/run_time.hpp"
#include "world/mod_sets.hpp"

#include <fmt/chrono.h>

#include <cmath>
#include <ctime>
#include <random>

namespace steeple::host {
namespace {

Handle progress_of(const World& world) { return world.player() ? world.player()->get<ProgressComponent>() : Handle{}; }

/// Gives the saved player, in place of a coordinate that is not finite, the one that the run's inputs lead to. False if
/// there is no need.
bool repair_position(const World& world, Save& save, const Recording& recording) {
    const Handle body = world.player() ? world.player()->get<BodyComp>().handle() : Handle{};
    const auto saved = std::ranges::find(save.state.objects, body, &SavedObject::handle);
    if (saved == save.state.objects.end()) return false;
    std::optional<Vec2> position;
    for (SavedField& field : saved->fields) {
        if (!field.name.starts_with("position.") || field.values.size() != 1 ||
            std::isfinite(std::bit_cast<float>(static_cast<std::uint32_t>(field.values[0]))))
            continue;
        if (!position) {
            Notices unheard;
            const WorldOptions options{world.mods(), save.tail.info->tunables, save.tail.info->clock};
            Timeline again{make_world_with_known_tunables(world.level(), options), options, recording, {}, unheard};
            again.seek(save.ticks);
            position = again.world().player()->body().position;
        }
        field.values[0] = std::bit_cast<std::uint32_t>(field.name == "position.x" ? position->x : position->y);
    }
    return position.has_value();
}

/// Loads the save into the world, and gives the run's description from here on.
RunInfo resume(World& world, const WorldOptions& options, Save& save, const Recording& recording,
               std::vector<std::string>& messages) {
    RunInfo present = describe_run(world, {.tunables = options.tunables});
    if (repair_position(world, save, recording))
        messages.emplace_back("The saved position was not finite, and has been found again from the run's inputs.");
    const std::vector<std::string> remarks = load_guarded(world, save.state);
    if (world.ticks() != save.ticks) throw Error{"its world is at another tick than its inputs"};
    messages.insert(messages.end(), remarks.begin(), remarks.end());

    RunInfo info = *save.tail.info;
    const bool level_changed = present.level != info.level;
    if (!level_changed) info.idle_mods.insert(present.idle_mods.begin(), present.idle_mods.end()); // format 1 has none
    const bool has_changed =
        level_changed || info.active_mods() != present.active_mods() || info.tunables != present.tunables;
    info.add_mods_of(present);
    info.marks.rule_modded |= level_changed;
    if (!has_changed) return info;
    if (!info.broken_at)
        messages.push_back(fmt::format(
            "{} changed since this run was saved. You can play on, but its replay will show only the first {}.",
            level_changed ? "The level has" : "The mods or the settings have", format_time(save.ticks)));
    info.break_at(save.ticks);
    return info;
}

} // namespace

std::string new_run_name() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
#ifdef _WIN32
    localtime_s(&local, &now);
#else
    localtime_r(&now, &local);
#endif
    return fmt::format("{:%Y-%m-%d_%H-%M-%S}_{:08x}", local, std::random_device{}());
}

Run::Run(World world, const WorldOptions& options, Recording recording, Notices& notices)
    : name{new_run_name()}, info{describe_run(world, options)},
      timeline{std::move(world), options, std::move(recording), {}, notices}, progress_{progress_of(timeline.world())} {
}

Run::Run(World world, const WorldOptions& options, Save save, Recording recording, Notices& notices)
    : name{save.run_name}, info{resume(world, options, save, recording, notices.messages)},
      timeline{std::move(world), options, std::move(recording), info.splits, notices}, progress_{progress_of(
                                                                                           timeline.world())} {
    if (!info.broken_at) timeline.set_origin({options.mods, info.tunables, info.clock});
}

std::unique_ptr<Run> Run::practice_copy() const {
    auto copy = std::make_unique<Run>(*this);
    copy->name = new_run_name();
    copy->info.marks = marks();
    copy->info.marks.practised = true;
    copy->touched = copy->filed_as_won = false;
    return copy;
}

void Run::note_practice() {
    info.marks.practised = true;
    proven_rule_modded.reset();
    // What follows a rewind past the win must not replace the win's replay.
    if (!won_at() && std::exchange(filed_as_won, false)) name = new_run_name();
}

void Run::note_other_mods() {
    info.marks.rule_modded = true;
    if (timeline.now() > 0) {
        info.break_at(timeline.now());
    } else {
        info.mods.clear();
        info.level_mods = info.idle_mods = {};
    }
    info.add_mods_of(describe_run(timeline.world(), timeline.options()));
}

void Run::note_other_level() {
    info.marks.rule_modded = true;
    // Even at tick 0 the inputs may not give the run, since the player is left at the old start.
    const RunInfo present = describe_run(timeline.world(), timeline.options());
    if (present.level != info.level) info.break_at(timeline.now());
    info.level_mods = present.level_mods;
}

Marks Run::marks() const {
    Marks marks = info.marks;
    marks.assisted |= !won_at() && has_been_foreseen(timeline.world());
    marks.rule_modded = proven_rule_modded.value_or(marks.rule_modded || timeline.lost_a_mod());
    return marks;
}

std::optional<std::int64_t> Run::won_at() const {
    const Ref<ProgressComponent> component{timeline.world(), progress_};
    if (!component) return std::nullopt;
    const steeple_progress& progress = component->data();
    return progress.won ? std::optional{progress.won_at} : std::nullopt;
}

bool Run::has_just_won() const { return won_at() == timeline.now(); }

void Run::drop_claims() {
    if (!header) return;
    header->won_at.reset();
    header->splits.clear();
}

std::optional<FalseClaim> Run::take_false_claim() {
    if (!header || false_claim_at_) return std::nullopt;
    const bool is_end = timeline.now() == timeline.last_tick();
    auto claim = find_false_claim(*header, present_info(), *timeline.world().level(), timeline.now(), is_end);
    if (claim) false_claim_at_ = claim->tick;
    return claim;
}

std::optional<std::int64_t> Run::desync() const {
    if (!timeline.desync() || !false_claim_at_) return false_claim_at_ ? false_claim_at_ : timeline.desync();
    return std::min(timeline.desync(), false_claim_at_);
}

RunInfo Run::present_info() const {
    RunInfo present = info;
    present.marks = marks();
    present.splits = timeline.splits();
    present.won_at = won_at();
    return present;
}

Replay Run::replay() const { return {present_info(), timeline.recording().slice(0, timeline.now())}; }

} // namespace steeple::host
