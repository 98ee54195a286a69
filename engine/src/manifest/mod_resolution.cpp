#include "manifest/mod_resolution.hpp"

#include <fmt/format.h>

#include <set>

namespace steeple::host {
namespace {

using Ids = std::set<std::string>;
/// From each mod to some others that are present.
using Graph = std::map<std::string, Ids>;
using Failures = std::vector<ModFailure>;

enum class Links { required, required_and_optional };

Graph dependency_graph(const ModManifests& mods, Links links) {
    Graph graph;
    for (const auto& [id, mod] : mods) {
        Ids& needs = graph[id];
        for (const ModReference& need : mod.required) needs.insert(need.id);
        if (links == Links::required_and_optional)
            for (const ModReference& need : mod.optional) needs.insert(need.id);
        std::erase_if(needs, [&](const std::string& need) { return !mods.contains(need); });
    }
    return graph;
}

/// Each mod that one or more links lead to from `start`, with the one before it on a shortest way.
std::map<std::string, std::string> reached_from(const Graph& graph, const std::string& start) {
    std::map<std::string, std::string> previous;
    std::vector<const std::string*> queue{&start};
    for (std::size_t i = 0; i < queue.size(); ++i)
        for (const std::string& next : graph.at(*queue[i]))
            if (previous.emplace(next, *queue[i]).second) queue.push_back(&next);
    return previous;
}

/// Stops short of the mods that a loop holds back.
std::vector<std::string> sort_graph(Graph waiting) {
    std::vector<std::string> order;
    const auto is_ready = [](const auto& entry) { return entry.second.empty(); };
    for (auto next = waiting.end(); (next = std::find_if(waiting.begin(), waiting.end(), is_ready)) != waiting.end();) {
        order.push_back(next->first);
        waiting.erase(next);
        for (auto& [id, needs] : waiting) needs.erase(order.back());
    }
    return order;
}

Failures find_loops(const ModManifests& mods, Links links) {
    const Graph graph = dependency_graph(mods, links);
    if (sort_graph(graph).size() == graph.size()) return {};
    Failures failures;
    for (const auto& [id, needs] : graph) {
        const auto previous = reached_from(graph, id);
        if (!previous.contains(id)) continue;
        std::string loop = id;
        for (std::string at = previous.at(id); at != id; at = previous.at(at)) loop.insert(0, at + " -> ");
        failures.push_back({id, fmt::format("its dependencies form a loop: {} -> {}. One of these mods must drop its "
                                            "dependency.",
                                            id, loop)});
    }
    return failures;
}

std::string wrong_version(std::string_view verb, const ModReference& need, const ModManifest& found) {
    return fmt::format("it {} version {} of the mod '{}', and the one here is {}. Install a version that fits, or "
                       "update this mod.",
                       verb, need.range_text, need.id, found.version_text);
}

Failures find_unmet_needs(const ModManifests& mods, const ExplainAbsence& explain_absence) {
    Failures failures;
    for (const auto& [id, mod] : mods) {
        std::string reason;
        for (const ModReference& need : mod.required) {
            const auto found = mods.find(need.id);
            if (found != mods.end() && need.range.contains(found->second.version)) continue;
            if (!reason.empty()) reason += " Also, ";
            reason += found != mods.end()
                          ? wrong_version("needs", need, found->second)
                          : fmt::format("it needs mod '{}'{}{}, which {}", need.id, need.range_text.empty() ? "" : " ",
                                        need.range_text, explain_absence(need.id));
        }
        if (!reason.empty()) failures.push_back({id, reason});
    }
    return failures;
}

/// Why a mod would not run while another is there.
struct Objection {
    std::string other;
    std::string reason;
};

std::optional<Objection> find_objection(const ModManifest& mod, const ModManifests& mods) {
    for (const ModReference& conflict : mod.conflicts) {
        const auto found = mods.find(conflict.id);
        if (found == mods.end() || conflict.id == mod.id || !conflict.range.contains(found->second.version)) continue;
        return Objection{conflict.id, fmt::format("it conflicts with the mod '{0}' {1}. Run `steeple mods disable {0}` "
                                                  "or `steeple mods disable {2}`.",
                                                  conflict.id, found->second.version_text, mod.id)};
    }
    for (const ModReference& need : mod.optional)
        if (const auto found = mods.find(need.id); found != mods.end() && !need.range.contains(found->second.version))
            return Objection{need.id, wrong_version("works only without or with", need, found->second)};
    return std::nullopt;
}

/// An objection to a mod that may yet go for an objection of its own has to wait, unless they wait for each other.
Failures find_objectors(const ModManifests& mods) {
    std::map<std::string, Objection> objections;
    Graph waits_for = dependency_graph(mods, Links::required);
    for (const auto& [id, mod] : mods) {
        const auto objection = find_objection(mod, mods);
        if (!objection) continue;
        objections.emplace(id, *objection);
        waits_for[id].insert(objection->other);
    }
    Failures failures;
    for (const auto& [id, objection] : objections) {
        bool waits = false;
        for (const auto& [other, previous] : reached_from(waits_for, id))
            waits = waits || (objections.contains(other) && !reached_from(waits_for, other).contains(id));
        if (!waits) failures.push_back({id, objection.reason});
    }
    return failures;
}

Failures find_misplaced(const std::vector<ModCode>& list, const ModManifests& mods) {
    Graph waiting = dependency_graph(mods, Links::required_and_optional);
    for (const ModCode& mod : list) {
        for (const std::string& need : waiting.at(mod.id()))
            if (waiting.contains(need))
                return {{mod.id(), fmt::format("it is listed before the mod '{}', on which it depends. List that one "
                                               "first.",
                                               need)}};
        waiting.erase(mod.id());
    }
    return {};
}

bool is_among(const Failures& failures, const std::string& id) {
    return std::any_of(failures.begin(), failures.end(), [&](const ModFailure& failure) { return failure.id == id; });
}

} // namespace

Failures remove_unusable(ModManifests& mods, const ExplainAbsence& explain_absence) {
    Failures all;
    const auto explain = [&](const std::string& id) {
        return is_among(all, id) ? broken_dependency : explain_absence(id);
    };
    // The certain causes go first, since a mod that is gone is in nobody's way.
    while (true) {
        Failures found = find_loops(mods, Links::required);
        if (found.empty()) found = find_unmet_needs(mods, explain);
        if (found.empty()) found = find_objectors(mods);
        if (found.empty()) found = find_loops(mods, Links::required_and_optional);
        if (found.empty()) return all;
        for (const ModFailure& failure : found) mods.erase(failure.id);
        all.insert(all.end(), found.begin(), found.end());
    }
}

std::vector<std::string> setup_order(const ModManifests& mods) {
    return sort_graph(dependency_graph(mods, Links::required_and_optional));
}

void leave_out_misfits(std::vector<ModCode>& mods, Failures& failures) {
    ModManifests manifests;
    for (const ModCode& mod : std::exchange(mods, {})) {
        try {
            if (!manifests.emplace(mod.id(), read_manifest(*mod.description)).second)
                throw Error{"its id is already in use. Give it another."};
            mods.push_back(mod);
        } catch (const Error& error) {
            failures.push_back({mod.id(), error.what()});
        }
    }
    const auto explain = [&](const std::string& id) {
        return is_among(failures, id) ? broken_dependency : "is not among this world's mods. Add that one.";
    };
    while (true) {
        Failures found = remove_unusable(manifests, explain);
        if (found.empty()) found = find_misplaced(mods, manifests);
        if (found.empty()) return;
        for (const ModFailure& failure : found) manifests.erase(failure.id);
        std::erase_if(mods, [&](const ModCode& mod) { return !manifests.contains(mod.id()); });
        failures.insert(failures.end(), found.begin(), found.end());
    }
}

} // namespace steeple::host
