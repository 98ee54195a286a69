#include "commands.hpp"

namespace steeple::game {

void add_solve_command(Command /*program*/) {}

} // namespace steeple::game
