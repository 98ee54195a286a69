// The window itself. This and input/key_names hold all that the front end knows of SFML, in any of its versions.
#pragma once

#include "frontend/input/window_event.hpp"
#include "frontend/window/viewport.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace steeple::host {

/// All of it needs a display. Sizes and places are in the desktop's pixels.
class SfmlWindow {
public:
    static Point desktop_size();

    SfmlWindow();
    ~SfmlWindow();

    /// Takes the place of any that is open. Without a size it fills the screen. Throws an Error if it cannot draw.
    void open(std::optional<Point> size, Point picture, const std::string& title, const Image& icon);
    void set_title(const std::string& title);
    void move_to(Point corner);
    void resize(Point size);
    [[nodiscard]] Point size() const;
    void show_pointer(bool shown);
    /// The next `poll` begins with the keyboard's layout, for a new listener.
    void repeat_layout();

    /// What has happened since the last call. The keyboard's layout comes first, and again whenever the focus does.
    std::vector<WindowEvent> poll();
    /// `overlay` may be empty. It draws over the picture, with OpenGL.
    void show(const Canvas& picture, const Viewport& viewport, const std::function<void()>& overlay);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace steeple::host
