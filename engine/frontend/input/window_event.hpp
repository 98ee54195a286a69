// What the window and the pads report, in terms that belong to no library.
#pragma once

#include <map>
#include <string>
#include <variant>

#include <steeple/canvas.hpp>

namespace steeple::host {

enum class Device { keyboard, pad };

/// A key, a pad's button or one end of an axis goes down or up.
struct Press {
    Device device;
    /// Its position, as the settings file spells it: "Space", "South" or "StickLeft". Empty for a key with no name.
    std::string control;
    bool down;
    /// Tells apart every key, and the same control on two pads. Those of keys are below `first_pad_source`.
    int source = 0;
};

inline constexpr int first_pad_source = 1000;

/// What is particular to the keyboard's layout, or to the pad in use. It is reported before their first press.
struct DeviceLayout {
    Device device = Device::keyboard;
    /// False for a keyboard whose presses name each key by its letter, for want of scancodes.
    bool has_positions = false;
    /// What is printed at a position, where that is not its name.
    std::map<std::string, std::string> labels = {};
    /// The position of a key's letter or of a button's number ("Button8"), where that is not the same name.
    std::map<std::string, std::string> positions = {};
};

struct Typed {
    char32_t character;
};

/// Places are in the window's pixels.
struct PointerMoved {
    Point at;
};

enum class MouseButton { left, right };

struct Click {
    MouseButton button;
    Point at;
    bool down;
};

struct Scrolled {
    /// Positive is up.
    float lines;
};

struct FocusChanged {
    bool focused;
};

struct PadUnplugged {};
struct CloseRequested {};

using WindowEvent =
    std::variant<Press, DeviceLayout, Typed, PointerMoved, Click, Scrolled, FocusChanged, PadUnplugged, CloseRequested>;

} // namespace steeple::host
