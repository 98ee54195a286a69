// Turns the presses and releases of keys and pads into each tick's buttons.
#pragma once

#include <steeple/basics.hpp>

#include <array>
#include <set>

namespace steeple::host {

enum class Button { left, right, up, down, jump };

inline constexpr int mod_button_limit = 32;
/// The one for a bit of `Buttons::extra`.
constexpr Button mod_button(int bit) { return Button{static_cast<int>(Button::jump) + 1 + bit}; }

/// A button changes at most once a tick, so a tap between two ticks is held for one, and so is a gap between presses.
class ButtonLatch {
public:
    /// `source` tells apart the keys of one button, which is down while any of them is.
    void set(Button button, int source, bool down);
    /// Lets go of whichever buttons a source holds, since it may have been rebound while it was down.
    void release(int source);
    /// Everything is up at once, and taps that were waiting are forgotten.
    void release_all() { lanes_ = {}; }
    /// Forgets the taps that were waiting, so that those made during a pause do nothing after it.
    void skip_taps();
    [[nodiscard]] bool is_down(Button button) const {
        return !lanes_[static_cast<std::size_t>(button)].sources.empty();
    }

    Buttons next_tick();

private:
    struct Lane {
        std::set<int> sources;
        bool shown = false;
        int changes_waiting = 0;
    };
    std::array<Lane, static_cast<std::size_t>(mod_button(mod_button_limit))> lanes_;
};

} // namespace steeple::host
