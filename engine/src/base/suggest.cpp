#include "base/suggest.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace steeple::host {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const std::size_t best = std::min({row[i] + 1, row[i + 1] + 1, diagonal + (letter != to[i] ? 1 : 0)});
            diagonal = std::exchange(row[i + 1], best);
        }
    }
    return row.back();
}

} // namespace steeple::host

std::string steeple::did_you_mean(std::string_view name, const std::vector<std::string>& known) {
    name = name.substr(0, 256); // keeps a huge name from costing time
    const std::string* nearest = nullptr;
    std::size_t least = std::numeric_limits<std::size_t>::max();
    for (const std::string& candidate : known) {
        std::size_t distance = 2 * host::edit_distance(name, candidate);
        // "gravity" is nearer to "apply_gravity" than to any short name.
        if (name.size() > 3 && candidate.find(name) != std::string::npos) distance = std::min<std::size_t>(distance, 3);
        if (distance < least) {
            least = distance;
            nearest = &candidate;
        }
    }
    return nearest == nullptr ? "" : " Did you mean '" + *nearest + "'?";
}
