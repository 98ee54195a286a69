// SDL tells the desktop's session, or else the X server, though the window is not its own. SDL 2.26 does not tell the
// X server when it is allowed again, so without such a session it waits until the game closes.
#include "frontend/window/screen_saver.hpp"

#include "frontend/sdl_subsystem.hpp"

namespace steeple::host {

struct ScreenSaver::System {
    SdlSubsystem video{SDL_INIT_VIDEO};
};

ScreenSaver::ScreenSaver() {
    SDL_SetHint("SDL_VIDEODRIVER", "x11"); // where the window is
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    system_ = std::make_unique<System>();
}

ScreenSaver::~ScreenSaver() { allow(true); }

void ScreenSaver::allow(bool allowed) {
    if (system_->video) allowed ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
}

} // namespace steeple::host
