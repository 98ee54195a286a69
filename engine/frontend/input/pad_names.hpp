// The parts of a gamepad, named by position, and what each family of pads prints on them.
#pragma once

#include "frontend/input/window_event.hpp"

#include <array>
#include <vector>

namespace steeple::host {

/// In the order of SDL_GameControllerButton.
inline constexpr auto pad_buttons = std::to_array<const char*>(
    {"South",      "East",        "West",         "North",         "Back",    "Guide",   "Start",
     "StickPress", "Stick2Press", "LeftShoulder", "RightShoulder", "PadUp",   "PadDown", "PadLeft",
     "PadRight",   "Misc",        "Paddle1",      "Paddle2",       "Paddle3", "Paddle4", "Touchpad"});

/// The low end and the high end.
using AxisEnds = std::array<const char*, 2>;

/// In the order of SDL_GameControllerAxis. A trigger has no low end.
inline constexpr auto pad_axes = std::to_array<AxisEnds>({{"StickLeft", "StickRight"},
                                                          {"StickUp", "StickDown"},
                                                          {"Stick2Left", "Stick2Right"},
                                                          {"Stick2Up", "Stick2Down"},
                                                          {"", "LeftTrigger"},
                                                          {"", "RightTrigger"}});

/// A pad that SDL does not know is taken to number its parts as a wired Xbox pad does, and the rest go by number.
inline constexpr auto numbered_axes = std::to_array<AxisEnds>({pad_axes[0],
                                                               pad_axes[1],
                                                               {"Axis3Low", "LeftTrigger"},
                                                               pad_axes[2],
                                                               pad_axes[3],
                                                               {"Axis6Low", "RightTrigger"},
                                                               {"Axis7Low", "Axis7High"},
                                                               {"Axis8Low", "Axis8High"}});
inline constexpr int numbered_button_limit = 32;

/// These two count from 0. The first gives "Button1" for it, and the second the position "South".
std::string button_number(int button);
std::string numbered_button(int button);

std::vector<std::string> pad_control_names();

enum class PadFamily { xbox, playstation, nintendo, unknown };

/// Its `positions` are those of a wired Xbox pad.
DeviceLayout pad_layout(PadFamily family);

} // namespace steeple::host
