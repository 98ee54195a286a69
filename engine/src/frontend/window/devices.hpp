// The keyboard and the gamepads as named controls that go down and up.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace sf {
class Event;
}

namespace steeple::host {

enum class Device { keyboard, pad };

struct Press {
    Device device;
    /// As the settings file spells it, such as "Space", "Button1" or "StickLeft". Empty for a key that has no name.
    std::string control;
    bool down;
    /// Tells apart every key, and the same control on two pads.
    int source;
};

/// Every control that a device has.
std::vector<std::string> control_names(Device device);
/// How the screen shows one, as in "←" or "Button 1".
std::string control_label(const std::string& control);

class DeviceReader {
public:
    /// What an event has changed: nothing, unless it is a key's or a pad's, and two things if a stick has swung across.
    std::vector<Press> read(const sf::Event& event);
    /// Takes every stick to be at rest, for when their events may have been missed.
    void forget() { pushed_.clear(); }

private:
    std::set<int> pushed_;
};

} // namespace steeple::host
