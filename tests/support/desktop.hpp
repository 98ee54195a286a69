// A virtual X display of the test's own, with the real program on it and real key presses.
#pragma once

#include "support/pictures.hpp"
#include "support/process.hpp"

namespace steeple::test {

class Desktop {
public:
    explicit Desktop(const std::vector<std::string>& server_options = {});
    ~Desktop();

    /// What DISPLAY should be.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Runs xdotool with these words, as in "keydown space".
    void xdotool(const std::string& words) const;

    /// Runs setxkbmap, as in "fr".
    void set_layout(const std::string& layout) const;
    /// Has the server start its screen saver after a second with no input.
    void hasten_screen_saver() const;
    [[nodiscard]] bool is_screen_saver_on() const;

    /// The rest are about the one window that is shown. Its picture is empty while there is none.
    [[nodiscard]] Picture picture() const;
    [[nodiscard]] Picture icon() const;
    void resize(int width, int height) const;
    void focus(bool focused) const;
    /// Asks as a window manager's close button does.
    void close_window() const;
    void click(Point in_window) const;

private:
    struct Connection;
    Process server_;
    std::string name_;
    std::unique_ptr<Connection> connection_;
};

} // namespace steeple::test
