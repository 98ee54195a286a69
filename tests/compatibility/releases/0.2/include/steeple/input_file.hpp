// Input files (.tas): the buttons of a run, tick by tick. docs/input-files.md gives the format.
#pragma once

#include <steeple/outside_event.hpp>
#include <steeple/world.hpp>

namespace steeple {

/// What one tick is given.
struct TickInput {
    Buttons buttons = {};
    /// Make a fresh player here first.
    std::optional<steeple_spawn> spawn = {};
    /// Mods' buttons that are held, sorted. Files and recordings hold these names, and never `buttons.extra`, whose
    /// bits depend on the mods that are on.
    std::vector<std::string> mod_buttons = {};
    /// Delivered as the tick starts. At most 256.
    std::vector<OutsideEvent> events = {};

    /// Whether the two can share a span.
    [[nodiscard]] bool continues(const TickInput& last) const {
        return buttons == last.buttons && !spawn && !last.spawn && events.empty() && last.events.empty() &&
               mod_buttons == last.mod_buttons;
    }
};

/// The same input for some ticks. One with a spawn or with events lasts one tick.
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

namespace host {
/// Where the ticks from `tick` on are written. Lines count from 1.
struct LinePlace {
    std::int64_t tick = 0;
    /// An index of `InputFile::sources`, and the line there.
    std::uint32_t source = 0, line = 0;
    /// The line of the first source that leads to it.
    std::uint32_t outer_line = 0;
};
} // namespace host

struct InputFile {
    std::vector<InputSpan> spans;
    std::vector<Breakpoint> breakpoints;
    std::vector<InputComment> comments;
    /// The file and those that it includes.
    std::vector<std::filesystem::path> sources;
    /// In order. Only reading a file gives these.
    std::vector<host::LinePlace> lines = {};
    /// A line for each thing that reading passed over.
    std::vector<std::string> warnings = {};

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

/// Runs one tick with this input and no other: events that were posted to the world are dropped. A button that no mod
/// has does nothing.
void apply(World& world, const TickInput& input);
/// What to record of the last tick: its buttons before any filter, and its outside events.
TickInput last_tick_input(const World& world);

} // namespace steeple
