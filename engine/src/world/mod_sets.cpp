#include "world/mod_sets.hpp"

#include "manifest/mod_manifest.hpp"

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
