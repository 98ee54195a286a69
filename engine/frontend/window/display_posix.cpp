// SFML aborts the process when it finds no display, so ask the X server first.
#include <steeple/frontend.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <vector>

#include <X11/Xlib.h>

namespace steeple {
namespace {

/// A server such as Xvfb resets when its last client leaves, and refuses SFML meanwhile.
void keep_one_connection(const char* name, Display* display) {
    // Never destroyed, since Xlib ends the process that closes a connection to a server that has gone.
    static auto& kept = *new std::vector<std::pair<std::string, Display*>>;
    if (!kept.empty() && kept.back().first == name)
        XCloseDisplay(display);
    else
        kept.emplace_back(name, display);
}

} // namespace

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
    keep_one_connection(name, display);
    if (!has_opengl)
        throw Error{fmt::format(
            "the display '{}' has no OpenGL. Install Mesa's drivers and switch on its GLX extension.", name)};
}

} // namespace steeple
