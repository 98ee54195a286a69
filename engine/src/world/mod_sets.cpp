#include "world/mod_sets.hpp"

#include "manifest/mod_manifest.hpp"

#include <fmt/format.h>

namespace steeple::host {

std::vector<ModCode> without_mod(const std::vector<ModCode>& mods, const std::string& id) {
    std::set<std::string> gone{id};
    std::vector<ModCode> kept;
    for (const ModCode& mod : mods) { // a mod comes after those that it needs
        for (const ModReference& need : read_manifest(*mod.description).required)
            if (gone.contains(need.id)) gone.insert(mod.id());
        if (!gone.contains(mod.id())) kept.push_back(mod);
    }
    return kept;
}

void refuse_to_lose(const std::vector<ModCode>& mods, const std::string& id, const std::string& reason) {
    const auto mod = std::ranges::find(mods, id, &ModCode::id);
    if (mod != mods.end() && mod->essential) throw Fault{"the game's own rules failed: " + reason, id};
}

std::vector<ModCode> only_mods(std::vector<ModCode> mods, const std::set<std::string>& ids) {
    std::erase_if(mods, [&](const ModCode& mod) { return !ids.contains(mod.id()); });
    return mods;
}

std::set<std::string> with_dependencies(const std::vector<ModCode>& mods, std::set<std::string> ids) {
    for (auto mod = mods.rbegin(); mod != mods.rend(); ++mod) {
        if (!ids.contains(mod->id())) continue;
        const ModManifest manifest = read_manifest(*mod->description);
        for (const auto* list : {&manifest.required, &manifest.optional})
            for (const ModReference& need : *list)
                if (std::ranges::count(mods, need.id, &ModCode::id) > 0) ids.insert(need.id);
    }
    return ids;
}

void require_mods(const World& world) {
    const Level& level = *world.level();
    for (const std::string& id : level.required_mods) {
        if (std::ranges::count(world.mods(), id, &ModCode::id) > 0) continue;
        const auto failure = std::ranges::find(world.mod_failures(), id, &ModFailure::id);
        throw Error{fmt::format("{0}: the level needs the mod '{1}', which is not on. {2}",
                                level.source.empty() ? level.title : level.source.string(), id,
                                failure != world.mod_failures().end()
                                    ? "It is left out: " + failure->reason
                                    : fmt::format("Install it, or run `steeple mods enable {}`.", id))};
    }
}

World make_world_with_known_tunables(const std::shared_ptr<const Level>& level, WorldOptions options) {
    try {
        return World{level, options};
    } catch (const Error&) {
        auto given = std::exchange(options.tunables, {});
        for (const TunableInfo& known : World{level, options}.tunables().list())
            options.tunables.insert(given.extract(known.name));
        return World{level, options};
    }
}

} // namespace steeple::host
