// Prints text that may come from a level or a mod, and so must not be able to drive the terminal.
#pragma once

#include <string>
#include <string_view>

namespace steeple::host {

/// Writes control characters, but for those in `kept`, and bytes that are not UTF-8 as \xNN.
std::string printable(std::string_view text, std::string_view kept = "");

/// Writes "steeple: " and the message to standard error, as one printable line.
void print_message(std::string_view message);

} // namespace steeple::host
