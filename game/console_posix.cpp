// A desktop's launcher gives a program standard streams, and keeps what is written there in the session's log.
#include "console.hpp"

namespace steeple::game {

Console::Console() = default;
void Console::alert(const std::string& /*message*/) const {}

} // namespace steeple::game
