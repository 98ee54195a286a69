// What the player has chosen in the menus, and settings.json, which keeps it.
#pragma once

#include "frontend/input/key_map.hpp"
#include "frontend/window/viewport.hpp"

#include <filesystem>

namespace steeple::host {

enum class Timer { off, time, splits };

struct Options {
    static constexpr int slowest_speed = 50;

    /// In percent.
    int effects_volume = 100;
    int music_volume = 100;

    bool fullscreen = false;
    /// 0 fits the window to the desktop.
    int scale = 0;
    Timer timer = Timer::off;
    bool ghost = true;

    bool charge_meter = false;
    bool press_twice = false;
    /// In percent.
    int speed = 100;

    Scaling scaling = Scaling::automatic;

    KeyMap keyboard = KeyMap::defaults(Device::keyboard);
    KeyMap pad = KeyMap::defaults(Device::pad);

    [[nodiscard]] bool assisted() const { return charge_meter || press_twice || speed < 100; }
    [[nodiscard]] KeyMap& keys(Device device) { return device == Device::pad ? pad : keyboard; }
    [[nodiscard]] const KeyMap& keys(Device device) const { return device == Device::pad ? pad : keyboard; }
    bool operator==(const Options&) const = default;
};

/// Trouble with the file is a line in `messages`, never an exception. What is missing or bad has its default.
Options load_options(const std::filesystem::path& file, std::vector<std::string>& messages);

/// Writes what differs between the two, and the defaults for what the file lacks. The rest of the file stays. A file
/// that is damaged or has comments is first copied aside, and one from a newer version is left alone.
void save_options(const std::filesystem::path& file, const Options& before, const Options& after,
                  std::vector<std::string>& messages);

} // namespace steeple::host
