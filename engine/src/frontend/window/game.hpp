// A session as it is played: what commands and buttons do to it, and what it looks like. It knows of no window.
#pragma once

#include "frontend/window/behaviours.hpp"
#include "frontend/window/button_latch.hpp"
#include "frontend/window/hud.hpp"

#include <steeple/frontend.hpp>

namespace steeple::host {

enum class Command {
    // At any time
    pause,
    help,
    splits,
    ghost,
    mute,
    practice,
    new_run,
    // In practice mode and in playback
    step_back,
    step_forward,
    seek_back,
    seek_forward,
    seek_start,
    seek_end,
    save_slot,
    load_slot,
    screen_up,
    screen_down,
    // In playback
    slower,
    faster,
    take_over,
};

class Game {
public:
    Game(Session& session, const PlayOptions& options, const std::filesystem::path& assets);
    Game(const Game&) = delete;
    ~Game();

    void set_button(Button button, int source, bool down);
    void run(Command command);
    void choose_slot(int slot);
    void set_rewinding(bool held);
    /// The keys can no longer be heard. A live run waits for a button, so that a charge does not become a jump.
    void lose_input();

    /// Moves on by one tick of real time.
    void advance();
    [[nodiscard]] const Canvas& draw();

    /// These three are for the inspector, and need no practice mode.
    void seek(std::int64_t tick);
    void step_forward();
    void say(const std::string& message) { hud_.say(message); }
    [[nodiscard]] Session& session() const { return session_; }
    /// May be null.
    [[nodiscard]] const ModWatcher* watcher() const { return watcher_; }

private:
    /// Must follow every call that may replace the session's world.
    void reconnect();
    void announce(const std::vector<std::string>& messages);
    void after_jump_in_time();
    void wait_if_charging();
    /// Says why not, if not.
    bool may_move_in_time();
    void run_time_command(Command command);
    void run_playback_command(Command command);
    void ask_for_new_run();
    void go_to_screen(int screen);

    Session& session_;
    ModWatcher* watcher_;
    Scene scene_;
    Speaker speaker_;
    Hud hud_;
    Canvas canvas_;
    ButtonLatch latch_;
    Wiring wiring_{scene_, speaker_};
    std::optional<std::uint64_t> generation_;
    Modes modes_;
    /// How much longer a second request for a new run counts as a confirmation.
    int confirm_ticks_ = 0;
};

} // namespace steeple::host
