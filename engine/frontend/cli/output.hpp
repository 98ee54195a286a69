// All that the commands print goes through here, since levels and mods supply some of the words.
#pragma once

#include <fmt/format.h>

#include "base/terminal.hpp"

namespace steeple::cli {

using host::print_message;
using host::printable;

/// As fmt::print, but with no control character other than the ends of lines.
template <class... Arguments>
void print_text(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::print("{}", printable(fmt::format(format, std::forward<Arguments>(arguments)...), "\n"));
}

} // namespace steeple::cli
