// Every gamepad that is plugged in, now or later.
#pragma once

#include "frontend/input/window_event.hpp"

#include <chrono>
#include <memory>
#include <vector>

namespace steeple::host {

/// Have one at a time, since it takes all of SDL's events. Where pads cannot be read at all, it reports nothing.
class Pads {
public:
    Pads();
    ~Pads();

    /// What has happened since the last call, whichever window has the focus.
    std::vector<WindowEvent> poll();
    /// Shakes the one in use, if it can. `strength` is from 0 to 1.
    void rumble(float strength, std::chrono::milliseconds length);

private:
    class Reader;
    std::unique_ptr<Reader> reader_;
};

} // namespace steeple::host
