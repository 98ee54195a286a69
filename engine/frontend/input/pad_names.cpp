#include "frontend/input/pad_names.hpp"

namespace steeple::host {
namespace {

constexpr auto xbox_numbering =
    std::to_array<const char*>({"South", "East", "West", "North", "LeftShoulder", "RightShoulder", "Back", "Start",
                                "Guide", "StickPress", "Stick2Press"});

/// A position, and then its label in each known family.
constexpr auto printed_labels = std::to_array<std::array<const char*, 4>>({
    {"South", "A", "✕", "B"},
    {"East", "B", "○", "A"},
    {"West", "X", "□", "Y"},
    {"North", "Y", "△", "X"},
    {"Back", "Back", "Share", "Minus"},
    {"Guide", "Guide", "PS", "Home"},
    {"Start", "Start", "Options", "Plus"},
    {"StickPress", "LS", "L3", "L Stick"},
    {"Stick2Press", "RS", "R3", "R Stick"},
    {"LeftShoulder", "LB", "L1", "L"},
    {"RightShoulder", "RB", "R1", "R"},
    {"LeftTrigger", "LT", "L2", "ZL"},
    {"RightTrigger", "RT", "R2", "ZR"},
    {"Misc", "Share", "Mute", "Capture"},
});

} // namespace

std::string button_number(int button) { return "Button" + std::to_string(button + 1); }

std::string numbered_button(int button) {
    return button < std::ssize(xbox_numbering) ? xbox_numbering[button] : button_number(button);
}

std::vector<std::string> pad_control_names() {
    std::vector<std::string> names{pad_buttons.begin(), pad_buttons.end()};
    for (int button = 0; button < numbered_button_limit; ++button) names.push_back(button_number(button));
    for (const AxisEnds& ends : numbered_axes) names.insert(names.end(), ends.begin(), ends.end());
    return names;
}

DeviceLayout pad_layout(PadFamily family) {
    DeviceLayout layout{Device::pad, true};
    for (int button = 0; button < std::ssize(xbox_numbering); ++button) {
        layout.positions[button_number(button)] = xbox_numbering[button];
        if (family == PadFamily::unknown)
            layout.labels[xbox_numbering[button]] = "Button " + std::to_string(button + 1);
    }
    if (family != PadFamily::unknown)
        for (const auto& row : printed_labels) layout.labels[row[0]] = row.at(1 + static_cast<std::size_t>(family));
    return layout;
}

} // namespace steeple::host
