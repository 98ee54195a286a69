// A desktop's launcher gives a program standard streams, and keeps what is written there in the session's log.
#include "frontend/cli/console.hpp"

#include <csignal>

namespace steeple::cli {

// A write past the limit on file size then fails with a message, where it would end the program with none.
Console::Console() { std::signal(SIGXFSZ, SIG_IGN); }

void Console::alert(const std::string& /*message*/) const {}

} // namespace steeple::cli
