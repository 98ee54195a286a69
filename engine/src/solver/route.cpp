#include "solver/route.hpp"

#include <steeple/input.hpp>

#include <fmt/format.h>

namespace steeple::solver {
namespace {

TickInput input_of(Buttons buttons, const std::vector<ModButton>& declared) {
    TickInput input{buttons};
    input.buttons.extra = 0;
    for (const ModButton& button : declared)
        if ((button.mask & buttons.extra) != 0) input.mod_buttons.push_back(button.name);
    std::sort(input.mod_buttons.begin(), input.mod_buttons.end());
    return input;
}

} // namespace

void begin_at(MovePlayer& move_player, std::optional<Vec2> from) {
    if (!from) return;
    move_player.world().player()->respawn(*from);
    move_player.tick({});
}

void record_route(MovePlayer& move_player, std::optional<Vec2> from, const std::vector<Arrival>& way,
                  Solution& solution) {
    const std::vector<ModButton> declared = Input{move_player.world()}.buttons();
    move_player.on_tick = [&](Buttons buttons) {
        const bool spawns = from && solution.path.empty();
        solution.route.append(spawns ? TickInput{.spawn = steeple_spawn{*from, true}} : input_of(buttons, declared));
        const Body& body = move_player.body();
        solution.path.push_back(body.position + Vec2{float(body.width), float(body.height)} * 0.5F);
    };
    begin_at(move_player, from);

    std::optional<int> labelled_screen;
    for (const auto& [move, place, window, edge] : way) {
        const Spot before{move_player.body().position, move_player.body().screen};
        const std::int64_t tick = std::ssize(solution.path);
        if (std::exchange(labelled_screen, before.screen) != before.screen)
            solution.route.comments.push_back({tick, fmt::format(" Screen {}", before.screen + 1)});
        if (!move_player.play(move) || move_player.body().position != place.spot.position ||
            move_player.place(place).is_target != place.is_target)
            throw Error{fmt::format("the route played differently the second time, by tick {}, so a mod keeps state "
                                    "outside the world. `steeple verify` names such a mod.",
                                    solution.path.size())};
        if (window.size() == 0) continue;
        const int direction = (move.held.right ? 1 : 0) - (move.held.left ? 1 : 0);
        solution.jumps.push_back(
            {tick, before, place.spot, direction, move.ticks, window, std::ssize(solution.path) - tick});
        solution.route.comments.push_back(
            {tick, fmt::format(" Jump {}: window {} (hold {} to {}{})", solution.jumps.size(), window.size(),
                               window.shortest, window.longest, window.reaches_full ? ", which is full" : "")});
    }
    move_player.on_tick = nullptr;
}

} // namespace steeple::solver
