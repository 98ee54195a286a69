#include <steeple/verify.hpp>

#include "session/proof.hpp"
#include "verify/law_check.hpp"
#include "world/mod_sets.hpp"
#include "world/outside.hpp"

#include <fmt/format.h>

namespace steeple {
namespace host {
namespace {

/// How far past a breach to look for it again: what is kept outside the world has moved on since, and may act later.
constexpr std::int64_t search_margin = 3600;

/// Adds the mods one at a time, and gives the one with which the law begins to break.
std::optional<std::string> find_by_leaving_out(const std::shared_ptr<const Level>& level, const WorldOptions& options,
                                               const Recording& recording, std::int64_t tick) {
    Recording inputs = recording.slice(0, std::min(recording.ticks(), tick + search_margin));
    inputs.forget_checkpoints_after(0);
    WorldOptions fewer = options;
    fewer.mods.clear();
    while (true) {
        try {
            if (check_law(level, fewer, inputs).breach) return fewer.mods.empty() ? "steeple" : fewer.mods.back().id();
        } catch (const Error&) { // the level cannot do without one of the mods that are still to come
        }
        if (fewer.mods.size() == options.mods.size()) return std::nullopt;
        fewer.mods.push_back(options.mods[fewer.mods.size()]);
    }
}

/// Finds the marks, and any claim of the header's that the run does not bear out.
void referee(const Replay& replay, const RunInfo& present, const RunInfo& found, const Prover& prover,
             Verification& result) {
    const Marks admitted = replay.info ? replay.info->marks : Marks{};
    const bool is_edited = !replay.recording.edits().empty();
    result.marks = {admitted.practised || replay.recording.is_staged(), admitted.assisted || is_edited,
                    admitted.rule_modded || is_edited || present.marks.rule_modded};
    if (result.divergence) return;
    if (found.won_at && !result.marks.practised && !result.marks.assisted)
        result.marks.rule_modded = admitted.rule_modded || !prover.as_record({found, replay.recording});
    if (!replay.info) return;

    if (const auto claim = find_false_claim(*replay.info, found, *prover.level, result.ticks, true)) {
        const std::vector<std::string> suspects = differing_mods(*replay.info, present);
        result.divergence = {claim->tick, suspects.empty() ? "steeple" : suspects.front(), claim->message};
    } else if (replay.info->won_at && !admitted.any() && result.marks.any()) {
        result.divergence = {*found.won_at, "steeple",
                             result.marks.practised || result.marks.assisted
                                 ? "the replay claims a win with no mark, but it places the player or makes an edit"
                                 : "the replay claims a win with no mark, but with only the level's own mods and "
                                   "settings its inputs do not give it"};
    }
}

Divergence blame(const LawReport& report, const Replay& replay, const RunInfo& present,
                 const std::shared_ptr<const Level>& level, const WorldOptions& options) {
    const Breach& breach = *report.breach;
    std::vector<std::string> suspects;
    if (!breach.culprit.empty() && breach.culprit != "steeple") {
        suspects = {breach.culprit};
    } else if (breach.is_desync) {
        if (replay.info) suspects = differing_mods(*replay.info, present);
    } else if (auto found = find_by_leaving_out(level, options, replay.recording, breach.tick)) {
        suspects = {std::move(*found)};
    }
    suspects.insert(suspects.end(), breach.owners.begin(), breach.owners.end());
    if (!breach.is_desync && present.mods.size() == 1) suspects.push_back(present.mods.begin()->first);
    return {breach.tick, suspects.empty() ? "steeple" : suspects.front(), breach.message};
}

} // namespace
} // namespace host

Verification verify(const std::shared_ptr<const Level>& level, const WorldOptions& given, const InputFile& inputs,
                    const InstalledMods& installed) {
    using namespace host;
    const Replay replay = read_replay(inputs);
    Verification result{.divergence = {}, .notes = replay.notes};
    const auto note = [&](std::vector<std::string> lines) {
        std::ranges::move(lines, std::back_inserter(result.notes));
    };

    // The caller's own settings must all be known, unlike those of a replay whose mods are absent.
    World world{level, given};
    WorldOptions options = given;
    if (replay.info) {
        options = options_for(*replay.info, given, describe_run(world, given).level_mods, installed);
        world = make_world_with_known_tunables(level, options);
        note(describe_differences(*replay.info, world, options));
    }
    for (const ModFailure& failure : world.mod_failures())
        note({fmt::format("Mod '{}' is left out: {}", failure.id, failure.reason)});
    note(describe_unknown_buttons(world, inputs.spans));
    result.mods = options.mods = world.mods();
    const RunInfo present = describe_run(world, options);

    const LawReport report = check_law(level, options, replay.recording);
    result.ticks = report.ticks;
    result.hashes = report.hashes;
    result.won_at = report.found.won_at;
    if (report.breach) result.divergence = blame(report, replay, present, level, options);
    referee(replay, present, report.found, {level, options.mods, present.level_mods}, result);
    return result;
}

} // namespace steeple
