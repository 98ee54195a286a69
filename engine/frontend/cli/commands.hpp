// Each adds one command to the program, and lives in the file of its name.
#pragma once

#include "frontend/cli/command_line.hpp"

namespace steeple::cli {

void add_play_command(Command program);
void add_run_command(Command program);
void add_steps_command(Command program);
void add_mods_command(Command program);
void add_new_mod_command(Command program);
void add_new_game_command(Command program);
void add_verify_command(Command program);
void add_check_command(Command program);
void add_convert_command(Command program);
void add_new_level_command(Command program);
void add_solve_command(Command program);
void add_edit_command(Command program);
void add_pack_command(Command program);

} // namespace steeple::cli
