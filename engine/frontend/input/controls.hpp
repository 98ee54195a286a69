// The player's bindings as they fall on the keyboard and the pad at hand, and how the screen names them.
#pragma once

#include "frontend/input/key_map.hpp"
#include "frontend/input/pad_names.hpp"

namespace steeple::host {

class Controls {
public:
    /// As the settings hold them.
    void set_bindings(Device device, KeyMap stored);
    void set_layout(DeviceLayout layout);

    /// Its names are those of presses.
    [[nodiscard]] const KeyMap& keys(Device device) const { return of(device).placed; }
    /// As in "←", "Z" or "✕".
    [[nodiscard]] std::string label(Device device, const std::string& control) const;
    /// That of the action's first control.
    [[nodiscard]] std::string label_for(const std::string& action, Device device = Device::keyboard) const;

    /// Mods name keys by their letters. One that the layout lacks is where a US keyboard has it.
    [[nodiscard]] std::string position_of_letter(const std::string& letter) const;
    /// The other way. Empty if no name leads to that position.
    [[nodiscard]] std::string letter_at(const std::string& position) const;

private:
    struct DeviceControls {
        DeviceLayout layout;
        KeyMap stored = KeyMap::defaults(layout.device);
        KeyMap placed = stored;
    };
    [[nodiscard]] const DeviceControls& of(Device device) const { return device == Device::pad ? pad_ : keyboard_; }
    DeviceControls& of(Device device) { return device == Device::pad ? pad_ : keyboard_; }

    DeviceControls keyboard_{{Device::keyboard, true}};
    DeviceControls pad_{pad_layout(PadFamily::xbox)};
};

} // namespace steeple::host
