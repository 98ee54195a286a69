// SDL would hold it off only for a window of its own.
#include "frontend/window/screen_saver.hpp"

#include "base/windows.hpp"

#include <utility>

namespace steeple::host {

struct ScreenSaver::System {
    bool allowed = true;
};

ScreenSaver::ScreenSaver() : system_{std::make_unique<System>()} {}
ScreenSaver::~ScreenSaver() { allow(true); }

void ScreenSaver::allow(bool allowed) {
    if (std::exchange(system_->allowed, allowed) != allowed)
        SetThreadExecutionState(ES_CONTINUOUS | (allowed ? 0 : ES_DISPLAY_REQUIRED));
}

} // namespace steeple::host
