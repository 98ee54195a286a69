#include <steeple/game.hpp>

#include "frontend/cli/commands.hpp"

int steeple::run(const Game& game, int argument_count, char** arguments) {
    using namespace cli;
    const auto describe = [&](Command program) {
        add_play_command(program);
        add_run_command(program);
        add_steps_command(program);
        add_mods_command(program);
        add_verify_command(program);
        add_check_command(program);
        add_solve_command(program);
        add_edit_command(program);
        add_pack_command(program);
        if (!game.has_toolkit) return;
        add_new_mod_command(program);
        add_new_game_command(program);
        add_new_level_command(program);
        add_convert_command(program);
    };
    return static_cast<int>(Command::run_program(
        game, {arguments + std::min(argument_count, 1), arguments + argument_count}, "play", describe));
}
