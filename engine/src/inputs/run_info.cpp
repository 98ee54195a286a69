#include "inputs/run_info.hpp"

#include "base/strings.hpp"
#include "inputs/hashes.hpp"
#include "props/box2d_build.hpp"
#include "state/registry.hpp"
#include "world/mod_sets.hpp"
#include "world/outside.hpp"

#include <fmt/format.h>

namespace steeple::host {

void RunInfo::add_mods_of(const RunInfo& other) {
    for (const auto& [id, version] : other.mods)
        if (mods.try_emplace(id, version).second && other.idle_mods.contains(id)) idle_mods.insert(id);
    level_mods.insert(other.level_mods.begin(), other.level_mods.end());
    marks.rule_modded |= other.marks.rule_modded;
    marks.assisted |= other.marks.assisted;
}

std::map<std::string, std::string> RunInfo::active_mods() const {
    auto active = mods;
    for (const std::string& id : idle_mods) active.erase(id);
    return active;
}

RunInfo describe_run(const World& world, const WorldOptions& options) {
    RunInfo info;
    info.title = world.level()->title;
    info.level = fingerprint(*world.level());
    info.tunables = options.tunables;
    info.clock = options.clock;
    info.release = STEEPLE_VERSION;
    info.box2d = physics::box2d_build();
    info.marks.rule_modded = !options.tunables.empty() || options.clock != 0;
    info.level_mods = with_dependencies(world.mods(), mods_of_level(world));

    ModIds active = info.level_mods, simulated;
    for (const ModCode& mod : world.mods()) {
        if (mod.category() != ModCategory::observer) simulated.insert(mod.id());
        if (mod.category() == ModCategory::rules && active.insert(mod.id()).second) info.marks.rule_modded = true;
        if (read_sized(mod.description, "its description").assists != nullptr) info.marks.assisted = true;
    }
    active = with_dependencies(world.mods(), active);
    for (const ModCode& mod : only_mods(world.mods(), with_dependencies(world.mods(), simulated))) {
        if (mod.origin.is_of_level) { // the level's fingerprint stands for it
            info.level_mods.erase(mod.id());
            continue;
        }
        info.mods[mod.id()] = mod.version();
        if (!active.contains(mod.id())) info.idle_mods.insert(mod.id());
    }
    return info;
}

void note_split(const Level& level, const Body& body, std::int64_t tick, SplitTimes& splits) {
    if (!is_supported(body)) return;
    for (const Area& area : level.areas)
        if (area.first_screen <= body.screen && body.screen <= area.last_screen) splits.try_emplace(area.name, tick);
}

WorldOptions options_for(const RunInfo& recorded, WorldOptions given, const ModIds& level_mods,
                         const InstalledMods& installed) {
    given.tunables.insert(recorded.tunables.begin(), recorded.tunables.end());
    if (given.clock == 0) given.clock = recorded.clock;

    ModIds wanted = level_mods;
    for (const auto& mod : recorded.mods) wanted.insert(mod.first);
    for (const ModCode& mod : given.mods)
        if (!recorded.level || mod.essential || mod.category() == ModCategory::observer) wanted.insert(mod.id());
    std::vector<ModCode> on = only_mods(given.mods, wanted);
    given.mods = installed && on.size() < wanted.size() ? installed(wanted) : std::vector<ModCode>{};
    for (ModCode& mod : on)
        if (std::ranges::count(given.mods, mod.id(), &ModCode::id) == 0) given.mods.push_back(std::move(mod));
    std::stable_partition(given.mods.begin(), given.mods.end(), [](const ModCode& mod) { return mod.essential; });
    return given;
}

std::vector<std::string> differing_mods(const RunInfo& recorded, const RunInfo& present) {
    std::vector<std::string> ids;
    for (const auto& [id, version] : recorded.mods)
        if (!present.mods.contains(id) || present.mods.at(id) != version) ids.push_back(id);
    return ids;
}

std::vector<std::string> describe_differences(const RunInfo& recorded, const World& world,
                                              const WorldOptions& options) {
    const RunInfo present = describe_run(world, options);
    std::vector<std::string> lines;
    if (recorded.level && recorded.level != present.level)
        lines.push_back(fmt::format("The replay was recorded on another level, or another version of it: {}.",
                                    excerpt(recorded.title)));
    for (const std::string& id : differing_mods(recorded, present)) {
        if (present.mods.contains(id))
            lines.push_back(fmt::format("The replay was recorded with version {} of mod '{}', and this is '{}'.",
                                        excerpt(recorded.mods.at(id)), id, present.mods.at(id)));
        else if (std::ranges::count(world.mods(), id, &ModCode::id) == 0)
            lines.push_back(fmt::format(
                "The replay was recorded with mod {}, which is not installed, or cannot be loaded.", excerpt(id)));
    }
    const std::vector<TunableInfo> known = world.tunables().list();
    for (const auto& [name, value] : present.tunables) {
        if (std::ranges::count(known, name, &TunableInfo::name) == 0)
            lines.push_back(fmt::format("The setting {} is ignored: neither the game nor the replay's mods have it.",
                                        excerpt(name)));
        else if (!recorded.tunables.contains(name) || recorded.tunables.at(name) != value)
            lines.push_back(fmt::format("The replay was recorded without the setting {}={}.", name, value));
    }
    for (const auto& split : recorded.splits)
        if (std::ranges::count(world.level()->areas, split.first, &Area::name) == 0)
            lines.push_back(
                fmt::format("The replay's split in {} is ignored: the level has no such area.", excerpt(split.first)));
    if (recorded.clock != present.clock)
        lines.push_back(
            fmt::format("The replay was recorded with the clock at {}, not {}.", recorded.clock, present.clock));
    if (!recorded.box2d.empty() && recorded.box2d != present.box2d && world.level()->mod_data.contains("props"))
        lines.push_back(fmt::format("The replay was recorded with Box2D {}, and this is '{}', so it may not hold where "
                                    "it touches a solid prop.",
                                    excerpt(recorded.box2d), present.box2d));
    if (recorded.broken_at)
        lines.push_back(fmt::format("The replay holds only up to tick {}, where its run was resumed under other rules "
                                    "or lost some of its inputs.",
                                    *recorded.broken_at));
    return lines;
}

std::optional<FalseClaim> find_false_claim(const RunInfo& claimed, const RunInfo& found, const Level& level,
                                           std::int64_t ticks, bool is_end) {
    std::optional<FalseClaim> first;
    const auto compare = [&](const std::string& what, std::int64_t claim, std::optional<std::int64_t> fact) {
        if (fact ? *fact == claim : ticks < claim && !is_end) return;
        const std::int64_t tick = std::min(claim, fact.value_or(ticks));
        if (first && first->tick <= tick) return;
        first = {tick, fmt::format("the replay claims {} on tick {}, but {}", what, claim,
                                   fact ? fmt::format("that comes on tick {}", *fact)
                                        : fmt::format("{} ticks bring none", ticks))};
    };
    if (claimed.won_at) compare("a win", *claimed.won_at, found.won_at);
    for (const auto& [area, tick] : claimed.splits)
        if (std::ranges::count(level.areas, area, &Area::name) > 0)
            compare("a split in " + excerpt(area), tick,
                    found.splits.contains(area) ? std::optional{found.splits.at(area)} : std::nullopt);
    return first;
}

} // namespace steeple::host
