#include "replay/run.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <random>

namespace steeple::host {
namespace {

Handle progress_of(const World& world) { return world.player() ? world.player()->get<ProgressComponent>() : Handle{}; }

/// Loads the save into the world, and gives the run's description from here on.
RunInfo resume(World& world, const WorldOptions& options, const Save& save, std::vector<std::string>& messages) {
    const std::vector<std::string> remarks = world.load_state(save.state);
    if (world.ticks() != save.ticks) throw Error{"its world is at another tick than its inputs"};
    messages.insert(messages.end(), remarks.begin(), remarks.end());

    RunInfo info = *save.tail.info;
    const RunInfo present = describe_run(world, {.tunables = options.tunables});
    info.marks.rule_modded |= present.marks.rule_modded;
    const bool level_changed = present.level != info.level;
    info.marks.rule_modded |= level_changed;
    if (!level_changed && world.hash() == save.hash) return info;
    if (!info.broken_at)
        messages.push_back(fmt::format("{} changed since this run was saved, so its replay holds only up to tick {}.",
                                       level_changed ? "The level has" : "The mods, the settings or the game have",
                                       save.ticks));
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
    : name{save.run_name}, info{resume(world, options, save, notices.messages)},
      timeline{std::move(world), options, std::move(recording), info.splits, notices}, progress_{progress_of(
                                                                                           timeline.world())} {
    if (!info.broken_at) timeline.set_origin({options.mods, info.tunables, info.clock});
}

void Run::note_practice() {
    info.marks.practised = true;
    // What follows a rewind past the win must not replace the win's replay.
    if (!won_at() && std::exchange(filed_as_won, false)) name = new_run_name();
}

void Run::note_other_mods() {
    info.marks.rule_modded = true;
    if (timeline.now() > 0)
        info.break_at(timeline.now());
    else
        info.mods = describe_run(timeline.world(), timeline.options()).mods;
}

void Run::note_other_level() {
    info.marks.rule_modded = true;
    // Even at tick 0 the inputs may not give the run, since the player is left at the old start.
    const std::uint64_t level = fingerprint(*timeline.world().level());
    if (level != info.level) info.break_at(timeline.now());
}

Marks Run::marks() const {
    Marks marks = info.marks;
    marks.rule_modded |= timeline.lost_a_mod();
    return marks;
}

std::optional<std::int64_t> Run::won_at() const {
    const Ref<ProgressComponent> component{timeline.world(), progress_};
    if (!component) return std::nullopt;
    const steeple_progress& progress = component->data();
    return progress.won ? std::optional{progress.won_at} : std::nullopt;
}

bool Run::has_just_won() const { return won_at() == timeline.now(); }

RunInfo Run::present_info() const {
    RunInfo present = info;
    present.marks = marks();
    present.splits = timeline.splits();
    present.won_at = won_at();
    return present;
}

Replay Run::replay() const { return {present_info(), timeline.recording().slice(0, timeline.now())}; }

} // namespace steeple::host
