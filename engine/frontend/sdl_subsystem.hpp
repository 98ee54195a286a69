// SDL reads the pads, plays the sound and holds off the screen saver. The window is SFML's.
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace steeple::host {

/// Keeps a part of SDL running, such as SDL_INIT_AUDIO. It is false if that could not be started.
class SdlSubsystem {
public:
    explicit SdlSubsystem(Uint32 flags) : flags_{flags} {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        started_ = SDL_InitSubSystem(flags) == 0;
    }
    SdlSubsystem(const SdlSubsystem&) = delete;
    ~SdlSubsystem() {
        if (started_) SDL_QuitSubSystem(flags_);
    }

    explicit operator bool() const { return started_; }

private:
    Uint32 flags_;
    bool started_ = false;
};

} // namespace steeple::host
