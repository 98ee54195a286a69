// The words over the picture: controls, status, messages, splits and the win screen.
#pragma once

#include "frontend/art/font.hpp"

#include <steeple/presentation.hpp>
#include <steeple/session.hpp>

#include <deque>

namespace steeple::host {

/// What the player has switched on in the window.
struct Modes {
    bool practice = false;
    bool muted = false;
    bool ghost = true;
    bool help = false;
    bool splits = false;
    bool rewinding = false;
    /// No tick runs until a button is pressed.
    bool waiting = false;
    int slot = 1;
};

/// As in "1:02.05", or "1:00:02.05" from an hour on.
std::string format_time(std::int64_t ticks);

class Hud {
public:
    explicit Hud(const std::filesystem::path& font) : font_{font} {}

    /// Shows it for long enough to read. A few are shown at once, and the rest wait their turn.
    void say(const std::string& message);
    void clear_messages() { messages_.clear(); }
    void tick(const Session& session);
    void draw(Canvas& canvas, const Session& session, const Modes& modes) const;

private:
    struct Message {
        std::vector<std::string> lines;
        int ticks_left;
    };
    void show(const TextLine& line);
    void draw_messages(Canvas& canvas, int bottom) const;
    void draw_status(Canvas& canvas, const Session& session, const Modes& modes) const;
    void draw_area(Canvas& canvas, const Session& session) const;

    Font font_;
    std::deque<Message> messages_;
    /// The area last stood in, and the one that the player is in now.
    std::string area_, passing_;
    /// What the filters made of its name, or what a mod said.
    std::string title_;
    int area_ticks_left_ = 0;
};

} // namespace steeple::host
