// Building, writing and playing input files. input_file_reader.cpp reads them.
#include "base/strings.hpp"
#include "base/words.hpp"
#include "features/input_names.hpp"
#include "world/outside.hpp"

#include <steeple/input_file.hpp>

#include <fmt/format.h>

#include <cmath>

namespace steeple {
namespace {

std::int64_t hundredths(float coordinate) {
    const double whole = std::round(double{coordinate} * 100);
    if (!(std::abs(whole) < 1e12) || static_cast<float>(whole / 100) != coordinate)
        throw Error{fmt::format("an input file cannot place the player at {:.9g}. Use whole hundredths of a pixel.",
                                coordinate)};
    return static_cast<std::int64_t>(whole);
}

std::string format_events(const TickInput& input, std::int64_t ticks) {
    if (!input.events.empty() && ticks != 1)
        throw Error{"an input file cannot repeat outside events. Give each tick that has some a span of its own."};
    std::string lines;
    for (const OutsideEvent& event : input.events) {
        host::check_outside_event(event);
        lines += fmt::format("!{},{}{}\n", event.name, host::float_word(event.value),
                             event.text.empty() ? "" : ",\"" + host::escape(event.text, "\"") + "\"");
    }
    return lines;
}

std::string format_mod_buttons(const TickInput& input) {
    if (input.buttons.extra != 0)
        throw Error{"an input file holds a mod's button by its name. Put it in mod_buttons, and not in buttons.extra."};
    std::string names;
    for (const std::string& name : input.mod_buttons) {
        host::check_button_name(name);
        names += ",+" + name;
    }
    return names;
}

std::string format_line(const TickInput& input, std::int64_t ticks) {
    const Buttons held = input.buttons;
    if (!input.spawn)
        return fmt::format("{:4}{}{}{}{}{}{}\n", ticks, held.left ? ",L" : "", held.right ? ",R" : "",
                           held.up ? ",U" : "", held.down ? ",D" : "", held.jump ? ",J" : "",
                           format_mod_buttons(input));
    if (held != Buttons{} || !input.mod_buttons.empty() || ticks != 1)
        throw Error{"an input file cannot hold buttons while it places the player. Give that one tick to itself."};
    const Vec2 position = input.spawn->position;
    return fmt::format("@{},{},{:d}\n", hundredths(position.x), hundredths(position.y), input.spawn->facing_right);
}

/// The lines that take no ticks, by the number of ticks before them.
std::multimap<std::int64_t, std::string> format_marks(const InputFile& inputs) {
    std::multimap<std::int64_t, std::string> marks;
    for (const InputComment& comment : inputs.comments) {
        std::string text = comment.text;
        std::replace(text.begin(), text.end(), '\r', '\n');
        std::string_view rest = text;
        do marks.emplace(comment.tick, fmt::format("#{}\n", take_until(rest, '\n')));
        while (!rest.empty());
    }
    for (const Breakpoint& stop : inputs.breakpoints)
        marks.emplace(stop.tick, fmt::format("***{}{}\n", stop.forced ? "!" : "",
                                             stop.speed != 0 ? std::to_string(stop.speed) : ""));
    return marks;
}

} // namespace

std::int64_t InputFile::ticks() const {
    std::int64_t total = 0;
    for (const InputSpan& span : spans) total += span.ticks;
    return total;
}

void InputFile::append(const TickInput& input) {
    if (!spans.empty() && input.continues(spans.back().input))
        ++spans.back().ticks;
    else
        spans.push_back({input, 1});
}

std::string format_inputs(const InputFile& inputs) {
    const auto marks = format_marks(inputs);
    auto mark = marks.begin();
    std::string text;
    std::int64_t tick = 0;
    for (const InputSpan& span : inputs.spans) {
        for (const std::int64_t end = tick + span.ticks; tick < end;) {
            for (; mark != marks.end() && mark->first <= tick; ++mark) text += mark->second;
            const std::int64_t stop = mark != marks.end() ? std::min(end, mark->first) : end;
            text += format_events(span.input, span.ticks) + format_line(span.input, stop - tick);
            tick = stop;
        }
    }
    for (; mark != marks.end(); ++mark) text += mark->second;
    return text;
}

void apply(World& world, const TickInput& input) {
    if (input.spawn) world.player()->respawn(input.spawn->position, input.spawn->facing_right);
    host::tick_with(world, input, false);
}

} // namespace steeple
