#include "desktop.hpp"

#include <fmt/format.h>

#include <iterator>
#include <sstream>
#include <thread>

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

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    return true;
}

struct Desktop::Connection {
    std::unique_ptr<Display, int (*)(Display*)> display;

    /// Fills in `attributes`, and gives None if no window is shown.
    Window shown(XWindowAttributes& attributes) const {
        Window unused = None;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display.get(), DefaultRootWindow(display.get()), &unused, &unused, &children, &count);
        Window found = None;
        for (unsigned i = 0; i < count && found == None; ++i)
            if (XGetWindowAttributes(display.get(), children[i], &attributes) != 0 &&
                attributes.map_state == IsViewable)
                found = children[i];
        XFree(children);
        return found;
    }
    [[nodiscard]] Window shown() const {
        XWindowAttributes unused{};
        return shown(unused);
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

Picture Desktop::picture() const {
    XWindowAttributes size{};
    const Window window = connection_->shown(size);
    XImage* image = window == None ? nullptr
                                   : XGetImage(connection_->display.get(), window, 0, 0, size.width, size.height,
                                               AllPlanes, ZPixmap);
    if (image == nullptr) return {};
    Picture picture{size.width, size.height,
                    std::vector<host::Pixel>(static_cast<std::size_t>(size.width) * size.height)};
    host::Pixel* next = picture.pixels.data();
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) *next++ = host::rgb(XGetPixel(image, x, y));
    XDestroyImage(image);
    return picture;
}

Picture Desktop::icon() const {
    Display* display = connection_->display.get();
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long unread = 0;
    unsigned char* bytes = nullptr;
    XGetWindowProperty(display, connection_->shown(), XInternAtom(display, "_NET_WM_ICON", False), 0, 1L << 20, False,
                       AnyPropertyType, &type, &format, &count, &unread, &bytes);
    // The width, the height and then the pixels, each in a long.
    const auto* numbers = reinterpret_cast<const unsigned long*>(bytes);
    Picture picture;
    if (count > 2) picture = {static_cast<int>(numbers[0]), static_cast<int>(numbers[1]), {}};
    for (unsigned long i = 2; i < count; ++i) picture.pixels.push_back(host::rgb(numbers[i]));
    XFree(bytes);
    return picture;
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

void Desktop::click(host::Point in_window) const {
    xdotool(
        fmt::format("mousemove --window {} {} {} sleep 0.1 click 1", connection_->shown(), in_window.x, in_window.y));
}

} // namespace steeple::test
