// Input files (.tas): the buttons of a run, tick by tick. docs/input-files.md gives the format.
#pragma once

#include <steeple/world.hpp>

namespace steeple {

/// What one tick is given.
struct TickInput {
    Buttons buttons = {};
    /// Make a fresh player here first.
    std::optional<steeple_spawn> spawn = {};
};

/// The same input for some ticks. One with a spawn lasts one tick.
struct InputSpan {
    TickInput input;
    std::int64_t ticks = 0;
};

/// A line of stars: playback runs fast up to here.
struct Breakpoint {
    /// How many ticks come before it.
    std::int64_t tick = 0;
    /// The N of `***N`; 0 for as fast as possible.
    int speed = 0;
    /// Written `***!`.
    bool forced = false;
};

struct InputComment {
    /// How many ticks come before it.
    std::int64_t tick = 0;
    /// Without the '#'.
    std::string text;
};

struct InputFile {
    std::vector<InputSpan> spans;
    std::vector<Breakpoint> breakpoints;
    std::vector<InputComment> comments;
    /// The file and those that it includes.
    std::vector<std::filesystem::path> sources;

    [[nodiscard]] std::int64_t ticks() const;
    /// Adds a tick, lengthening the last span where it can.
    void append(const TickInput& input);
};

/// Throws an Error that names the file, the line, the cause and the cure.
InputFile load_inputs(const std::filesystem::path& path);
/// `Read` lines are resolved beside `source`, which also names the text in errors.
InputFile parse_inputs(std::string_view text, const std::filesystem::path& source = "inputs.tas");
/// Text that `parse_inputs` reads back as the same spans, breakpoints and comments.
std::string format_inputs(const InputFile& inputs);

/// Runs one tick.
void apply(World& world, const TickInput& input);

} // namespace steeple
