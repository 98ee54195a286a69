#include <steeple/verify.hpp>

#include "replay/law_check.hpp"
#include "replay/mod_sets.hpp"
#include "replay/replay.hpp"
#include "world/outside.hpp"

#include <fmt/format.h>

namespace steeple {
namespace {

using namespace host;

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

} // namespace

Verification verify(const std::shared_ptr<const Level>& level, const WorldOptions& given, const InputFile& inputs) {
    const Replay replay = read_replay(inputs);
    const WorldOptions options = options_for(replay, given);
    Verification result;
    {
        // The caller's own settings must all be known, unlike those of a replay whose mods are absent.
        const World world{level, given};
        for (const ModFailure& failure : world.mod_failures())
            result.notes.push_back(fmt::format("Mod '{}' is left out: {}", failure.id, failure.reason));
        for (std::string& line : describe_unknown_buttons(world, inputs.spans)) result.notes.push_back(std::move(line));
    }
    const RunInfo present = describe_run(make_world_with_known_tunables(level, options), options);
    if (replay.info)
        for (std::string& line : describe_differences(*replay.info, present)) result.notes.push_back(std::move(line));

    const LawReport report = check_law(level, options, replay.recording);
    result.ticks = report.ticks;
    result.hashes = report.hashes;
    if (!report.breach) return result;

    const Breach& breach = *report.breach;
    std::vector<std::string> suspects;
    if (!breach.culprit.empty()) {
        suspects = {breach.culprit};
    } else if (breach.is_desync) {
        if (replay.info) suspects = differing_mods(*replay.info, present);
    } else if (auto found = find_by_leaving_out(level, options, replay.recording, breach.tick)) {
        suspects = {std::move(*found)};
    }
    suspects.insert(suspects.end(), breach.owners.begin(), breach.owners.end());
    if (!breach.is_desync && present.mods.size() == 1) suspects.push_back(present.mods.begin()->first);
    result.divergence = {breach.tick, suspects.empty() ? "steeple" : suspects.front(), breach.message};
    return result;
}

} // namespace steeple
