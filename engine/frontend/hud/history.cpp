#include "frontend/hud/history.hpp"

#include "base/words.hpp"
#include "inputs/hashes.hpp"
#include "world/outside.hpp"

#include <steeple/player.hpp>

#include <algorithm>

namespace steeple::host {
namespace {

using Ticks = std::optional<std::int64_t>;

Ticks sooner(Ticks a, Ticks b) { return a && b ? std::min(a, b) : a ? a : b; }
Ticks between(Ticks from, Ticks to) { return from && to && *to > *from ? Ticks{*to - *from} : std::nullopt; }

bool is_beyond_goal(const Level& level, const Area& area) {
    return !level.goals.empty() &&
           std::ranges::all_of(level.goals, [&](const Goal& goal) { return area.first_screen > goal.screen; });
}

} // namespace

void History::open(const std::filesystem::path& folder) {
    // Apart from the saves, whose writer clears their folder of drafts from its own thread.
    notes_ = Notebook{folder.empty() ? folder : folder / "history" / "history.json"};
}

void History::open(const Session& session) {
    open(session.save_path().parent_path());
    version_ = hex_word(fingerprint(*session.world().level()));
}

void History::note(const Session& session) {
    if (session.playing() || session.practising() || session.proving()) return;
    const int reached = session.world().player()->progress().best_screen;
    if (reached > highest_screen()) notes_.set("highest screen", reached);
    if (session.marks().any()) return;
    for (const Segment& segment : segments(session))
        if (const Ticks best = sooner(segment.length, segment.best_length); best && segment.length)
            notes_.set(key_of(segment.end.area), *best);
}

int History::highest_screen() const {
    return static_cast<int>(std::clamp<std::int64_t>(notes_.number("highest screen").value_or(0), 0, screen_limit));
}

std::vector<Segment> History::segments(const Session& session) const {
    const Level& level = *session.world().level();
    const steeple_progress& progress = session.world().player()->progress();
    const std::vector<Split> arrivals = session.splits();
    std::vector<Segment> all;
    Split end{"", progress.won ? Ticks{progress.won_at - untimed_ticks(session.world())} : std::nullopt,
              session.best_ticks()};
    for (std::size_t i = arrivals.size(); i-- > 0;) {
        const Split& arrival = arrivals[i];
        if (is_beyond_goal(level, level.areas[i])) {
            if (arrival.tick) all.push_back({{arrival.area, {}, {}}, {}, {}});
            continue;
        }
        const Ticks record = between(i == 0 ? 0 : arrival.best, end.best);
        all.push_back({{arrival.area, end.tick, end.best},
                       between(i == 0 ? 0 : arrival.tick, end.tick),
                       sooner(record, notes_.number(key_of(arrival.area)))});
        end = {"", sooner(end.tick, arrival.tick), sooner(end.best, arrival.best)};
    }
    std::ranges::reverse(all);
    return all;
}

std::optional<std::int64_t> History::sum_of_best(const Session& session) const {
    const Level& level = *session.world().level();
    Ticks sum;
    for (const Segment& segment : segments(session)) {
        if (segment.best_length)
            sum = sum.value_or(0) + *segment.best_length;
        else if (!is_beyond_goal(level, *std::ranges::find(level.areas, segment.end.area, &Area::name)))
            return {};
    }
    return sum;
}

} // namespace steeple::host
