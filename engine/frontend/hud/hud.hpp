// The words over the picture during play: the lesson, titles, dialogue, the timer and the status.
#pragma once

#include "frontend/draw/font.hpp"
#include "frontend/hud/gauges.hpp"
#include "frontend/hud/history.hpp"
#include "frontend/input/controls.hpp"
#include "frontend/window/options.hpp"

#include <steeple/presentation.hpp>
#include <steeple/session.hpp>

namespace steeple::host {

/// The state of play that is not the session's.
struct Modes {
    bool practice = false;
    bool muted = false;
    bool rewinding = false;
    /// No tick runs until a button is pressed: in mid-charge, until jump is.
    bool waiting = false;
    /// A menu is over the game.
    bool covered = false;
    int slot = 1;
    /// The slots that the data folder holds.
    std::vector<std::string> stored_slots = {};
    /// The one that was last used, whose controls the hints name.
    Device device = Device::keyboard;
};

bool is_charging(const World& world);
/// That of a savestate in the data folder.
inline std::string slot_name(int slot) { return "Slot " + std::to_string(slot); }

/// Draws what the gauges read. It keeps references to all that it is given.
class Hud {
public:
    Hud(Point size, const std::map<std::string, std::string>& wording, const Font& font, const Session& session,
        const Readings& readings, const Modes& modes, const Options& options, const Controls& controls,
        const History& history)
        : size_{size}, wording_{wording}, font_{font}, session_{session}, readings_{readings}, modes_{modes},
          options_{options}, controls_{controls}, history_{history} {}

    /// Forgets the last run's titles and dialogue.
    void clear();
    void tick();
    /// It keeps clear of `hero`, which is in the canvas's pixels.
    void draw(Canvas& canvas, Box hero);
    /// The top of what it draws along the bottom of the screen.
    [[nodiscard]] int floor() const;

private:
    void show(const TextLine& line);
    [[nodiscard]] bool teaches() const;
    void announce(const std::string& area);
    [[nodiscard]] std::string key_of(const std::string& action) const;
    [[nodiscard]] Box dialogue_box() const;
    void draw_lesson(Canvas& canvas) const;
    void draw_dialogue(Canvas& canvas) const;
    void draw_area(Canvas& canvas) const;
    void draw_status(Canvas& canvas) const;
    void draw_splits(Canvas& canvas) const;
    void draw_wait(Canvas& canvas) const;
    void draw_inputs(Canvas& canvas) const;
    /// The box, or its mirror image on that axis if it would cover the hero.
    [[nodiscard]] Box clear_of_hero(Box box, Flip axis) const;
    [[nodiscard]] bool is_under_dialogue(Box box) const;

    Point size_;
    const std::map<std::string, std::string>& wording_;
    const Font& font_;
    const Session& session_;
    const Readings& readings_;
    const Modes& modes_;
    const Options& options_;
    const Controls& controls_;
    const History& history_;
    Box hero_{};

    /// The area last stood in, and the one that the player is in now.
    std::string area_, passing_;
    /// What the filters made of its name, or what a mod said.
    std::string title_;
    int title_ticks_left_ = 0;
    /// How many of a dressing's announcements are past.
    std::size_t announced_ = 0;
    std::string speaker_;
    std::vector<std::string> dialogue_;
    int dialogue_ticks_left_ = 0;
};

} // namespace steeple::host
