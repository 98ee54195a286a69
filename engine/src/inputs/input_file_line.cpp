#include "inputs/input_file_line.hpp"

#include "base/strings.hpp"
#include "base/text_encoding.hpp"
#include "base/words.hpp"
#include "features/input_names.hpp"
#include "published/published.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr std::string_view digits = "0123456789";

std::string_view without_comment(std::string_view line) {
    return trim(line.substr(0, std::min(line.find('#'), line.find("//"))));
}

void toggle(const std::string& button, std::vector<std::string>& held) {
    constexpr std::size_t held_limit = 32;
    const auto place = std::lower_bound(held.begin(), held.end(), button);
    if (place != held.end() && *place == button)
        held.erase(place);
    else
        held.insert(place, button);
    if (held.size() > held_limit) throw Error{"a line can hold at most 32 buttons of mods. Remove some."};
}

/// Toggles the button whose name follows the '+' at the start of `rest`, and gives the length of both.
std::size_t toggle_mod_button(std::string_view rest, std::vector<std::string>& held) {
    const std::string_view field = rest.substr(0, rest.find(','));
    const std::string_view word = trim(field.substr(1));
    const std::string name = lower_case(trim(word.substr(0, word.find_first_of("+ \t"))));
    check_button_name(name);
    toggle(name, held);
    return static_cast<std::size_t>(word.data() - rest.data()) + name.size();
}

TickLine parse_ticks(std::string_view line) {
    const std::string_view count = line.substr(0, line.find_first_not_of(digits));
    const auto ticks = parse_integer(count);
    if (!ticks || *ticks > input_tick_limit)
        throw Error{fmt::format("{} ticks is past the limit of {}. Shorten it.", excerpt(count), input_tick_limit)};

    TickLine parsed{{{}, *ticks}};
    Buttons& held = parsed.span.input.buttons;
    std::vector<std::string>& mod_buttons = parsed.span.input.mod_buttons;
    for (auto rest = trim(line.substr(count.size())); !rest.empty(); rest = trim(rest.substr(1))) {
        switch (const char letter = lower_case(rest.substr(0, 1)).front(); letter) {
        case 'l': held.left = !held.left; break;
        case 'r': held.right = !held.right; break;
        case 'u': held.up = !held.up; break;
        case 'd': held.down = !held.down; break;
        case 'j': held.jump = !held.jump; break;
        case '+': rest.remove_prefix(toggle_mod_button(rest, mod_buttons) - 1); break;
        case 'x': parsed.restarts = !parsed.restarts; break;
        case 'p': parsed.pauses = !parsed.pauses; break;
        case 'b': toggle(published::boots_button, mod_buttons); break;
        case 's': toggle(published::ring_button, mod_buttons); break;
        case 'c': // these two only work the original game's menus
        case 'k':
        case ',': break;
        default:
            if (letter >= 'a' && letter <= 'z') {
                parsed.skipped_letters += rest.front();
                break;
            }
            throw Error{
                fmt::format("{} in {} is not a button. Write a whole number of ticks and then any of L, R, U, D "
                            "and J, or a mod's button such as +dash, with commas between.",
                            excerpt(rest.substr(0, std::max<std::size_t>(utf8_length(rest), 1))), excerpt(line))};
        }
    }
    return parsed;
}

InputSpan parse_spawn(std::string_view line) {
    constexpr std::int64_t reach = std::int64_t{100} << 24U; // past 2^24 floats skip pixels
    std::string_view rest = line.substr(1);
    const auto x = parse_integer(trim(take_until(rest, ',')));
    const auto y = parse_integer(trim(take_until(rest, ',')));
    const std::string_view side = trim(take_until(rest, ','));
    const auto facing = side.empty() ? 0 : parse_integer(side);
    if (!x || !y || !facing || rest.find_first_not_of(", \t") != std::string_view::npos)
        throw Error{fmt::format("{} is not a position. Write whole hundredths of a pixel and then 1 to face right, as "
                                "in @23100,30200,1.",
                                excerpt(line))};
    if (std::max(*x, *y) > reach || std::min(*x, *y) < -reach)
        throw Error{fmt::format("{} is too far out. Keep each number within {} of 0.", excerpt(line), reach)};
    const auto pixels = [](std::int64_t hundredths) {
        return static_cast<float>(static_cast<double>(hundredths) / 100);
    };
    return {{.spawn = steeple_spawn{{pixels(*x), pixels(*y)}, *facing == 1}}, 1};
}

OutsideEvent parse_event(std::string_view line) {
    const auto malformed = [&] {
        return Error{fmt::format("{} is not an outside event. Write !name, !name,number or !name,number,\"text\".",
                                 excerpt(line))};
    };
    OutsideEvent event;
    std::string_view fields = without_comment(line).substr(1);
    if (const std::size_t quote = fields.find('"'); quote != std::string_view::npos) {
        std::string_view rest = line.substr(quote + 2); // a comment's marks may be part of the text
        if (rest.find('"') == std::string_view::npos) throw malformed();
        event.text = unescape(take_until(rest, '"'));
        if (without_comment(rest).find_first_not_of(", \t") != std::string_view::npos) throw malformed();
        fields = fields.substr(0, quote);
    }
    event.name = lower_case(trim(take_until(fields, ',')));
    if (const std::string_view number = trim(take_until(fields, ',')); !number.empty())
        event.value = read_number<double>(number.substr(number.starts_with('+') ? 1 : 0));
    if (fields.find_first_not_of(", \t") != std::string_view::npos) throw malformed();
    check_outside_event(event);
    return event;
}

Breakpoint parse_breakpoint(std::string_view line) {
    std::string number{line.substr(std::min(line.find_first_not_of('*'), line.size()))};
    const bool forced = std::erase(number, '!') != 0;
    const auto speed = trim(number).empty() ? 0 : parse_integer(trim(number));
    if (!speed || *speed < 0 || *speed > input_tick_limit)
        throw Error{
            fmt::format("{} is not a breakpoint. Write ***, ***! or stars and a speed, as in ***10.", excerpt(line))};
    return {0, static_cast<int>(*speed), forced};
}

/// A '#' may be part of a file's name or begin a label, so here a comment needs a space, and no comma, before it.
std::string_view without_spaced_comment(std::string_view fields) {
    char last_visible = ',';
    for (std::size_t at = 0; at < fields.size(); ++at) {
        if (fields[at] == ' ' || fields[at] == '\t') continue;
        const bool spaced = last_visible != ',' && fields[at - 1] != last_visible;
        if (spaced && (fields[at] == '#' || fields.substr(at).starts_with("//"))) return fields.substr(0, at);
        last_visible = fields[at];
    }
    return fields;
}

Inclusion parse_inclusion(std::string_view line) {
    std::string_view rest = trim(line.substr(4));
    if (rest.starts_with(',')) rest = trim(rest.substr(1));
    Inclusion inclusion;
    if (rest.starts_with('"')) {
        rest.remove_prefix(1);
        inclusion.file = take_until(rest, '"');
        take_until(rest, ',');
        rest = without_spaced_comment(rest);
    } else {
        rest = without_spaced_comment(rest);
        inclusion.file = trim(take_until(rest, ','));
    }
    std::replace(inclusion.file.begin(), inclusion.file.end(), '\\', '/');
    inclusion.from = trim(take_until(rest, ','));
    inclusion.to = trim(take_until(rest, ','));
    if (inclusion.file.empty() || rest.find_first_not_of(", \t") != std::string_view::npos)
        throw Error{fmt::format("{} is not a Read line. Write Read,file or Read,file,from,to.", excerpt(line))};
    return inclusion;
}

} // namespace

InputLine parse_input_line(std::string_view line) {
    const std::string_view trimmed = trim(line);
    if (trimmed.starts_with('#')) return InputComment{0, std::string{line.substr(line.find('#') + 1)}};
    if (lower_case(trimmed.substr(0, 4)) == "read" && trimmed.find_first_of(", \t") == 4)
        return parse_inclusion(trimmed);
    if (trimmed.starts_with('!')) return parse_event(trimmed);
    line = without_comment(trimmed);
    if (line.empty()) return {};
    if (line.starts_with("***")) return parse_breakpoint(line);
    if (line.starts_with('@')) return TickLine{parse_spawn(line)};
    if (digits.find(line.front()) == std::string_view::npos) return StrayLine{line};
    return parse_ticks(line);
}

} // namespace steeple::host
