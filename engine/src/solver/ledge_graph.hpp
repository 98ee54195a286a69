// Which ledges lead to which. It is what finds dead ends.
#pragma once

#include "solver/moves.hpp"

#include <unordered_map>

namespace steeple::solver {

/// A site is one ledge in one context: with a lever thrown, the same ledge is another site.
class LedgeGraph {
public:
    using Site = std::uint32_t;

    /// Adds it if it is new. The first site is the start.
    Site site_of(const Place& place);
    void connect(Site from, Site to);

    /// How many sites its ledge had before it.
    [[nodiscard]] int rank(Site site) const { return sites_[site].rank; }
    [[nodiscard]] bool leads_to_target(Site site) const { return sites_[site].leads_to_target; }
    [[nodiscard]] std::vector<Ledge> ledges() const;
    /// The groups of sites that lead only to each other, but for the start's own. They mean something only once every
    /// site has been explored.
    [[nodiscard]] std::vector<DeadEnd> dead_ends() const;

private:
    struct Entry {
        Ledge ledge;
        int rank = 0;
        bool is_final = false;
        bool leads_to_target = false;
        std::vector<Site> exits = {};
        std::vector<Site> entrances = {};
    };

    /// Each site comes before those that lead to it, unless it leads to them too.
    [[nodiscard]] std::vector<Site> sinks_first() const;

    std::vector<Entry> sites_;
    std::unordered_map<std::uint64_t, Site> by_key_;
    /// For each footing, how many sites it has and where it was first seen.
    std::unordered_map<std::uint64_t, std::pair<int, Ledge>> footings_;
};

} // namespace steeple::solver
