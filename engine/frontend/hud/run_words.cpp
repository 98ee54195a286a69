#include "frontend/hud/run_words.hpp"

#include "base/run_time.hpp"
#include "frontend/draw/cards.hpp"
#include "world/outside.hpp"

#include <fmt/format.h>

#include <steeple/act.hpp>

namespace steeple::host {

std::string describe(const Marks& marks) {
    std::string text;
    for (const auto& [set, word] :
         {std::pair{marks.practised, "practised"}, {marks.assisted, "assisted"}, {marks.rule_modded, "rules changed"}})
        if (set) text += fmt::format("{}{}", text.empty() ? "" : ", ", word);
    return text;
}

bool rules_out_record(const Marks& marks, const WorldView& world) {
    return marks.practised || marks.assisted || (marks.rule_modded && world.player()->progress().won);
}

std::string describe_gap(const Split& split) {
    if (!split.tick || !split.best || split.tick == split.best) return "";
    return (*split.tick > *split.best ? "+" : "-") + format_time(std::abs(*split.tick - *split.best));
}

Pixel gap_colour(const Split& split) { return split.tick > split.best ? bad : good; }

std::int64_t run_time(const WorldView& world) {
    const steeple_progress& progress = world.player()->progress();
    return (progress.won ? progress.won_at : world.ticks()) - untimed_ticks(world);
}

bool charges_jumps(const WorldView& world) {
    const auto theater = world.player()->get<Theater>();
    return theater && theater->find("charge");
}

} // namespace steeple::host
