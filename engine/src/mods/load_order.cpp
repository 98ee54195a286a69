#include "mods/load_order.hpp"

#include "support/strings.hpp"

#include <fmt/core.h>

#include <set>

namespace steeple::host {
namespace {

struct Waiting {
    Candidate* candidate;
    /// The dependencies that have not been placed.
    std::set<std::string> needs;
};
using WaitingList = std::map<std::string, Waiting>;

/// "a -> b -> start" for a way from `id` to `start`, or "" if there is none.
std::string way_back(const WaitingList& waiting, const std::string& id, const std::string& start,
                     std::set<std::string>& visited) {
    if (!waiting.contains(id) || !visited.insert(id).second) return "";
    for (const std::string& need : waiting.at(id).needs) {
        const std::string rest = need == start ? start : way_back(waiting, need, start, visited);
        if (!rest.empty()) return id + " -> " + rest;
    }
    return "";
}

std::string explain(const WaitingList& waiting, const std::string& id, const std::vector<Candidate>& candidates) {
    std::set<std::string> visited;
    if (const std::string loop = way_back(waiting, id, id, visited); !loop.empty())
        return fmt::format("its dependencies form a loop: {}. One of these mods must drop its dependency.", loop);

    const std::string& need = *waiting.at(id).needs.begin();
    const auto found = std::find_if(candidates.begin(), candidates.end(), [&](const Candidate& other) {
        return other.status.id == need && other.status.state != ModState::superseded;
    });
    if (found == candidates.end())
        return fmt::format("it needs the mod {}, which was not found. Put that in the mods folder.", excerpt(need));
    if (found->status.state == ModState::disabled)
        return fmt::format("it needs the mod '{0}', which is off. Run `steeple mods enable {0}`.", need);
    return fmt::format("it needs the mod '{}', which could not be loaded. Fix that one first.", need);
}

} // namespace

std::vector<ModCode> order_mods(std::vector<Candidate>& candidates) {
    WaitingList waiting;
    for (Candidate& candidate : candidates) {
        if (!candidate.in_use()) continue;
        Waiting& entry = waiting[candidate.status.id] = {&candidate, {}};
        for (const auto* need = candidate.code.description->dependencies; need != nullptr && *need != nullptr; ++need)
            entry.needs.emplace(*need);
    }

    std::vector<ModCode> order;
    const auto is_ready = [](const auto& entry) { return entry.second.needs.empty(); };
    for (auto next = waiting.end(); (next = std::find_if(waiting.begin(), waiting.end(), is_ready)) != waiting.end();) {
        order.push_back(next->second.candidate->code);
        for (auto& [id, other] : waiting) other.needs.erase(next->first);
        waiting.erase(next);
    }
    for (const auto& [id, entry] : waiting)
        entry.candidate->leave_out(ModState::failed, explain(waiting, id, candidates));
    return order;
}

} // namespace steeple::host
