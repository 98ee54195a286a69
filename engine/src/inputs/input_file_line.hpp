// The syntax of one line of an input file.
#pragma once

#include <steeple/input_file.hpp>

#include <variant>

namespace steeple::host {

/// About 4,700 hours of play.
inline constexpr std::int64_t input_tick_limit = 1'000'000'000;
/// Of a file itself, apart from what it includes.
inline constexpr std::size_t input_size_limit = std::size_t{1} << 30U;

/// A `Read` line. `from` and `to` are line numbers or labels, and empty where left out.
struct Inclusion {
    std::string file;
    std::string from;
    std::string to;
};

/// A line of ticks.
struct TickLine {
    InputSpan span;
    /// X and P.
    bool restarts = false, pauses = false;
    /// Those that mean nothing here.
    std::string skipped_letters = {};
};

/// A line that begins as no other does.
struct StrayLine {
    std::string_view text;
};

/// Nothing, for a blank line. The `tick` of a comment or a breakpoint is left at 0.
using InputLine = std::variant<std::monostate, TickLine, StrayLine, InputComment, Breakpoint, Inclusion, OutsideEvent>;

/// Throws an Error with the cause and the cure; the caller knows the place.
InputLine parse_input_line(std::string_view line);

} // namespace steeple::host
