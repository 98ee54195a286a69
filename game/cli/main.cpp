#include "commands.hpp"

int main(int argc, char** argv) {
    using namespace steeple::game;
    const auto describe = [](Command program) {
        add_play_command(program);
        add_run_command(program);
        add_steps_command(program);
        add_mods_command(program);
        add_new_mod_command(program);
        add_verify_command(program);
        add_new_level_command(program);
        add_convert_command(program);
        add_check_command(program);
        add_solve_command(program);
    };
    return static_cast<int>(Command::run_program({argv + 1, argv + argc}, "play", describe));
}
