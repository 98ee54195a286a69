// What buttons, keys and outside events may be called, alike in calls and in input files.
#pragma once

#include <steeple/outside_event.hpp>

#include <string_view>

namespace steeple::host {

inline constexpr std::size_t outside_event_limit = 256;

/// These throw an Error with the cause and the cure.
void check_button_name(std::string_view name);
void check_outside_event(const OutsideEvent& event);
/// The key's name in its usual spelling. "" is no key.
std::string spell_key(std::string_view key);

} // namespace steeple::host
