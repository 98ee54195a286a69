// The game's own messages, which show over play and over the menus alike.
#pragma once

#include "frontend/draw/font.hpp"

#include <deque>

namespace steeple::host {

/// How many ticks it takes to read a text.
inline int reading_time(std::string_view text) { return 90 + 3 * static_cast<int>(text.size()); }

class NoticeBoard {
public:
    NoticeBoard(const Font& font, int width) : font_{font}, width_{width} {}

    /// Shows it for long enough to read. A few are shown at once, and the rest wait their turn.
    void say(const std::string& message);
    void clear() { messages_.clear(); }
    /// Shows it until it is replaced. Empty shows nothing.
    void set_alert(const std::string& alert) { alert_ = alert; }

    void tick();
    /// They pile up from `bottom`, or from above the hero if they would cover him.
    void draw(Canvas& canvas, int bottom, Box hero = {}) const;

private:
    struct Message {
        std::vector<std::string> lines;
        int ticks_left;
    };
    [[nodiscard]] std::vector<std::string> lines_of(std::string_view text) const;

    const Font& font_;
    int width_;
    std::deque<Message> messages_;
    std::string alert_;
};

} // namespace steeple::host
