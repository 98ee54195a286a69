#include "support/desktop.hpp"

#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/scrnsaver.h>

namespace steeple::test {
namespace {

std::vector<std::string> server_command(const std::vector<std::string>& options) {
    std::vector<std::string> command{"Xvfb",        "-displayfd", "1",   "-screen", "0",
                                     "1280x800x24", "-nolisten",  "tcp", "-noreset"};
    command.insert(command.end(), options.begin(), options.end());
    return command;
}

} // namespace

struct Desktop::Connection {
    std::unique_ptr<Display, int (*)(Display*)> display;

    /// None if no window is shown.
    [[nodiscard]] Window shown() const {
        Window unused = None;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display.get(), DefaultRootWindow(display.get()), &unused, &unused, &children, &count);
        Window found = None;
        XWindowAttributes attributes{};
        for (unsigned i = 0; i < count && found == None; ++i)
            if (XGetWindowAttributes(display.get(), children[i], &attributes) != 0 &&
                attributes.map_state == IsViewable)
                found = children[i];
        XFree(children);
        return found;
    }
    /// Empty for None, or one that has gone.
    [[nodiscard]] Picture picture_of(Drawable drawable) const {
        Window root = None;
        int corner = 0;
        unsigned width = 0, height = 0, unused = 0;
        if (drawable == None ||
            XGetGeometry(display.get(), drawable, &root, &corner, &corner, &width, &height, &unused, &unused) == 0)
            return {};
        XImage* image = XGetImage(display.get(), drawable, 0, 0, width, height, AllPlanes, ZPixmap);
        if (image == nullptr) return {};
        Picture picture{image->width, image->height, std::vector<Pixel>(std::size_t{width} * height)};
        Pixel* next = picture.pixels.data();
        for (int y = 0; y < image->height; ++y) {
            const auto* row =
                reinterpret_cast<const std::uint32_t*>(image->data + std::ptrdiff_t{y} * image->bytes_per_line);
            for (int x = 0; x < image->width; ++x) *next++ = rgb(row[x]); // the server's depth of 24 takes 32 bits
        }
        XDestroyImage(image);
        return picture;
    }
    void sync() const { XSync(display.get(), False); }
};

Desktop::Desktop(const std::vector<std::string>& server_options) : server_{server_command(server_options)} {
    eventually([&] { return server_.out().ends_with('\n') || !server_.running(); });
    if (!server_.out().ends_with('\n')) throw Error{"Xvfb did not start: " + server_.err()};
    name_ = fmt::format(":{}", std::stoi(server_.out()));
    connection_ = std::make_unique<Connection>(Connection{{XOpenDisplay(name_.c_str()), XCloseDisplay}});
    if (!connection_->display) throw Error{"Xvfb refused a connection: " + server_.err()};
    // A window may go or change size between two requests. By default that would end the process.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

Desktop::~Desktop() = default;

void Desktop::xdotool(const std::string& words) const {
    std::istringstream stream{"xdotool " + words};
    const ProcessResult result =
        run_program({std::istream_iterator<std::string>{stream}, {}}, {.environment = {{"DISPLAY", name_}}});
    if (result.status != 0) throw Error{fmt::format("xdotool {} failed: {}", words, result.err)};
}

void Desktop::set_layout(const std::string& layout) const {
    xdotool("key Shift_L"); // the first press makes xdotool's keyboard the one whose layout counts
    const ProcessResult result = run_program({"setxkbmap", "-display", name_, layout});
    if (result.status != 0) throw Error{"setxkbmap failed: " + result.err};
}

void Desktop::hasten_screen_saver() const {
    XSetScreenSaver(connection_->display.get(), 1, 0, DefaultBlanking, DefaultExposures);
    connection_->sync();
}

bool Desktop::is_screen_saver_on() const {
    XScreenSaverInfo info{};
    XScreenSaverQueryInfo(connection_->display.get(), DefaultRootWindow(connection_->display.get()), &info);
    return info.state == ScreenSaverOn;
}

Picture Desktop::picture() const { return connection_->picture_of(connection_->shown()); }

// Without a window manager, SFML 3.1 gives the icon only in the older of the two ways.
Picture Desktop::icon() const {
    const std::unique_ptr<XWMHints, int (*)(void*)> hints{XGetWMHints(connection_->display.get(), connection_->shown()),
                                                          XFree};
    return connection_->picture_of(hints && (hints->flags & IconPixmapHint) != 0 ? hints->icon_pixmap : None);
}

void Desktop::resize(int width, int height) const {
    XMoveResizeWindow(connection_->display.get(), connection_->shown(), 0, 0, width, height);
    connection_->sync();
}

void Desktop::focus(bool focused) const {
    XSetInputFocus(connection_->display.get(), focused ? connection_->shown() : None, RevertToNone, CurrentTime);
    connection_->sync();
}

void Desktop::close_window() const {
    Display* display = connection_->display.get();
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = connection_->shown();
    event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
    connection_->sync();
}

void Desktop::click(Point in_window) const {
    xdotool(
        fmt::format("mousemove --window {} {} {} sleep 0.1 click 1", connection_->shown(), in_window.x, in_window.y));
}

} // namespace steeple::test
