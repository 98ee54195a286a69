#include "solver/ledge_graph.hpp"

namespace steeple::solver {
namespace {

bool is_lower(const Ledge& a, const Ledge& b) { return a.y != b.y ? a.y > b.y : a < b; }

void tidy(std::vector<Ledge>& ledges) {
    std::sort(ledges.begin(), ledges.end(), is_lower);
    ledges.erase(std::unique(ledges.begin(), ledges.end()), ledges.end());
}

} // namespace

LedgeGraph::Site LedgeGraph::site_of(const Place& place) {
    const std::uint64_t key = mix(mix(place.context, place.footing.id), place.is_final ? 1 : 0);
    const auto [entry, is_new] = by_key_.try_emplace(key, static_cast<Site>(sites_.size()));
    if (is_new) {
        auto& [count, ledge] = footings_.try_emplace(place.footing.id, 0, place.footing.ledge).first->second;
        sites_.push_back({ledge, place.is_final ? 0 : count++, place.is_final, place.is_target});
    }
    return entry->second;
}

void LedgeGraph::connect(Site from, Site to) {
    auto& exits = sites_[from].exits;
    const auto place = std::lower_bound(exits.begin(), exits.end(), to);
    if (from == to || (place != exits.end() && *place == to)) return;
    exits.insert(place, to);
    sites_[to].entrances.push_back(from);
    if (!sites_[to].leads_to_target) return;
    for (std::vector<Site> stack{from}; !stack.empty();) {
        Entry& site = sites_[stack.back()];
        stack.pop_back();
        if (!std::exchange(site.leads_to_target, true))
            stack.insert(stack.end(), site.entrances.begin(), site.entrances.end());
    }
}

std::vector<Ledge> LedgeGraph::ledges() const {
    std::vector<Ledge> all;
    for (const auto& footing : footings_) all.push_back(footing.second.second);
    tidy(all);
    return all;
}

// This and the next are the two passes of Kosaraju's algorithm for strongly connected components.
std::vector<LedgeGraph::Site> LedgeGraph::sinks_first() const {
    std::vector<Site> order;
    std::vector<bool> seen(sites_.size());
    for (Site root = 0; root < sites_.size(); ++root) {
        if (seen[root]) continue;
        seen[root] = true;
        for (std::vector<std::pair<Site, std::size_t>> stack{{root, 0}}; !stack.empty();) {
            auto& [site, done] = stack.back();
            if (done == sites_[site].entrances.size()) {
                order.push_back(site);
                stack.pop_back();
            } else if (const Site next = sites_[site].entrances[done++]; !seen[next]) {
                seen[next] = true;
                stack.emplace_back(next, 0);
            }
        }
    }
    std::reverse(order.begin(), order.end());
    return order;
}

std::vector<DeadEnd> LedgeGraph::dead_ends() const {
    std::vector<DeadEnd> found;
    std::vector<std::optional<Site>> group_of(sites_.size());
    for (const Site root : sinks_first()) {
        if (group_of[root]) continue;
        group_of[root] = root;
        DeadEnd ledges;
        bool is_trap = true;
        for (std::vector<Site> stack{root}; !stack.empty();) {
            const Site site = stack.back();
            stack.pop_back();
            ledges.push_back(sites_[site].ledge);
            if (site == 0 || sites_[site].is_final) is_trap = false;
            for (const Site next : sites_[site].exits) {
                if (!group_of[next]) {
                    group_of[next] = root;
                    stack.push_back(next);
                }
                if (group_of[next] != root) is_trap = false;
            }
        }
        if (!is_trap) continue;
        tidy(ledges);
        found.push_back(std::move(ledges));
    }
    std::sort(found.begin(), found.end(), [](const DeadEnd& a, const DeadEnd& b) {
        return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), is_lower);
    });
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace steeple::solver
