#include "session/proof.hpp"

#include "session/run.hpp"
#include "world/mod_sets.hpp"

namespace steeple::host {
namespace {

/// What came of the inputs. None if they go out of step, or a mod fails, or the level lacks one.
std::optional<RunInfo> play_again(const std::shared_ptr<const Level>& level, const WorldOptions& options,
                                  Recording recording) {
    try {
        Notices notices;
        Run run{make_world_with_known_tunables(level, options), options, std::move(recording), notices};
        Timeline& timeline = run.timeline;
        const std::vector<ModCode>& mods = timeline.world().mods();
        const auto is_on = [&](const std::string& id) { return std::ranges::count(mods, id, &ModCode::id) > 0; };
        if (mods.size() < options.mods.size() || !timeline.world().missing_blocks().empty() ||
            !std::ranges::all_of(level->required_mods, is_on))
            return std::nullopt;
        const auto holds = [&] { return !timeline.desync() && notices.failures.empty(); };
        while (holds() && timeline.now() < timeline.last_tick()) timeline.play_tick();
        return holds() ? std::optional{run.present_info()} : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

std::optional<Replay> Prover::as_record(const Replay& replay, bool any_path) const {
    if (!replay.info || !replay.info->is_unaided_win() || !replay.recording.edits().empty() ||
        replay.recording.is_staged())
        return std::nullopt;
    const WorldOptions options{only_mods(mods, level_mods)};
    Recording recording = replay.recording.slice(0, std::min(*replay.info->won_at, replay.recording.ticks()));
    if (any_path) recording.forget_checkpoints_after(0);
    std::optional<RunInfo> found =
        options.mods.size() == level_mods.size() ? play_again(level, options, recording) : std::nullopt;
    if (!found || found->won_at != replay.info->won_at || found->marks.assisted) return std::nullopt;
    found->marks = {};
    return Replay{std::move(found), std::move(recording)};
}

ModIds Prover::drop_idle_mods(Replay& replay) const {
    RunInfo& info = *replay.info;
    // None, and then each alone. A wrong choice goes out of step soon after the mod first acts.
    std::vector<ModIds> choices{{}};
    for (const std::string& id : info.idle_mods) choices.push_back({id});
    for (const ModIds& taking_part : choices) {
        ModIds ids = taking_part;
        for (const auto& mod : info.active_mods()) ids.insert(mod.first);
        ids = with_dependencies(mods, ids);
        if (!play_again(level, {only_mods(mods, ids), info.tunables, info.clock},
                        replay.recording.slice(0, replay.recording.ticks())))
            continue;
        std::erase_if(info.mods, [&](const auto& mod) { return !ids.contains(mod.first); });
        info.idle_mods.clear();
        info.marks.rule_modded |= !taking_part.empty();
        return taking_part;
    }
    return {};
}

} // namespace steeple::host
