#include "replay/mod_sets.hpp"

#include "world/mod_manifest.hpp"

#include <set>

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
