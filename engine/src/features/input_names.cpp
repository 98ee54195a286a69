#include "features/input_names.hpp"

#include "base/strings.hpp"

#include <steeple/basics.hpp>

#include <fmt/ranges.h>

#include <array>
#include <cmath>

namespace steeple::host {
namespace {

constexpr std::size_t text_limit = 4096;
constexpr auto named_keys = std::to_array<std::string_view>({"Space", "Enter", "Backspace", "Insert", "Delete",
                                                             "LeftShift", "RightShift", "LeftControl", "RightControl",
                                                             "LeftAlt", "RightAlt", "Left", "Right", "Up", "Down"});

/// One letter is too few, so that "L+J" in an input file is never taken for a mod's button.
bool is_name(std::string_view name) {
    return name.size() >= 2 && name.size() <= 64 &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") == std::string_view::npos;
}

} // namespace

void check_button_name(std::string_view name) {
    if (!is_name(name))
        throw Error{
            fmt::format("{} is not the name of a mod's button. Use 2 to 64 lower-case letters, digits, '_', '-' "
                        "and '.'.",
                        excerpt(name))};
}

void check_outside_event(const OutsideEvent& event) {
    // The engine's own events have no dot, so none can be forged.
    if (!is_name(event.name) || event.name.find('.') == std::string::npos)
        throw Error{fmt::format("{} is not the name of an outside event. Use up to 64 lower-case letters, digits, '_' "
                                "and '-', with a dot, as in chat.gust.",
                                excerpt(event.name))};
    if (!std::isfinite(event.value) || event.text.size() > text_limit || event.text.find('\0') != std::string::npos)
        throw Error{fmt::format("outside event '{}' needs a finite value, and text of at most {} bytes, none of them 0",
                                event.name, text_limit)};
}

std::string spell_key(std::string_view key) {
    const std::string lower = lower_case(trim(key));
    if (lower.empty()) return {};
    if (lower.size() == 1 && lower[0] >= '0' && lower[0] <= '9') return lower;
    if (lower.size() == 1 && lower[0] >= 'a' && lower[0] <= 'z') return {static_cast<char>(lower[0] - 'a' + 'A')};
    for (const std::string_view known : named_keys)
        if (lower_case(known) == lower) return std::string{known};
    throw Error{fmt::format("there is no key {}. Use a letter, a digit or one of {}.", excerpt(key),
                            fmt::join(named_keys, ", "))};
}

} // namespace steeple::host
