// The assist by which one press begins a charge and the next one jumps.
#pragma once

#include <utility>

namespace steeple::host {

/// It turns the jump button into the hold that the rules expect, so a replay needs to know nothing of it.
/// Outside a charge the button is passed on as it is, so a press in the air does not begin one on landing.
class PressTwice {
public:
    /// Gives the jump button for the next tick.
    bool next_tick(bool down, bool charging) {
        const bool pressed = !std::exchange(was_down_, down) && down;
        if (charging)
            spent_ |= pressed;
        else
            spent_ &= down;
        return !spent_ && (down || charging);
    }
    /// The press that takes up a charge again after a pause is not the one that jumps.
    void take_up_charge() {
        was_down_ = true;
        spent_ = false;
    }

private:
    bool was_down_ = false;
    /// The second press has come, and counts for nothing more until it is let go.
    bool spent_ = false;
};

} // namespace steeple::host
