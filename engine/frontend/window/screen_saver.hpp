// A pad's presses do not count as activity, so the screen would go dark in the middle of a climb.
#pragma once

#include <memory>

namespace steeple::host {

/// It is allowed at first, and again once this is gone.
class ScreenSaver {
public:
    ScreenSaver();
    ~ScreenSaver();

    void allow(bool allowed);

private:
    struct System;
    std::unique_ptr<System> system_;
};

} // namespace steeple::host
