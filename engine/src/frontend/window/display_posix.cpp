// SFML aborts the process when it finds no display, so ask the X server first.
#include <steeple/frontend.hpp>

#include <fmt/core.h>

#include <cstdlib>

#include <X11/Xlib.h>

namespace steeple {

void require_display() {
    constexpr auto cure = "Start the game from a desktop session or under xvfb-run; 'steeple run' needs no window.";
    const char* name = std::getenv("DISPLAY");
    if (name == nullptr || *name == '\0')
        throw Error{fmt::format("there is no display for the window: DISPLAY is not set. {}", cure)};
    Display* display = XOpenDisplay(name);
    if (display == nullptr)
        throw Error{fmt::format("the display '{}', which DISPLAY names, cannot be opened. {}", name, cure)};
    int unused = 0;
    const bool has_opengl = XQueryExtension(display, "GLX", &unused, &unused, &unused) != 0;
    // A server such as Xvfb resets when its last client leaves, and refuses SFML meanwhile. So one connection stays.
    static std::string kept_open;
    if (std::exchange(kept_open, name) == name) XCloseDisplay(display);
    if (!has_opengl)
        throw Error{fmt::format(
            "the display '{}' has no OpenGL. Install Mesa's drivers and switch on its GLX extension.", name)};
}

} // namespace steeple
