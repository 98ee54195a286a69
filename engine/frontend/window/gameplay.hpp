// A session as it is played: what commands and buttons do to it, and what it looks like. It knows of no window.
#pragma once

#include "base/file_watch.hpp"
#include "frontend/draw/wording.hpp"
#include "frontend/hud/hud.hpp"
#include "frontend/hud/player_components.hpp"
#include "frontend/input/button_latch.hpp"
#include "frontend/input/press_twice.hpp"
#include "frontend/input/window_event.hpp"
#include "frontend/scene/ending_view.hpp"
#include "frontend/window/notice_board.hpp"
#include "frontend/window/viewport.hpp"

#include <steeple/frontend.hpp>

namespace steeple::host {

enum class Command {
    // At any time
    pause,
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
    // After taking over
    write_back,
};

inline constexpr auto practice_slot = "Last practice";

class Gameplay {
public:
    Gameplay(const Game& game, Session& session, const PlayOptions& options);
    Gameplay(const Gameplay&) = delete;
    ~Gameplay();

    void set_button(Button button, int source, bool down);
    /// Lets go of whichever buttons a source holds.
    void release(int source) { latch_.release(source); }
    /// In the picture's pixels.
    void point_at(Point place) { pointer_ = place; }
    void set_mouse_button(MouseButton button, bool down);
    void run(Command command);
    void choose_slot(int slot);
    void set_rewinding(bool held);
    /// The keys can no longer be heard. A live run waits for a button, so that a charge does not become a jump.
    void lose_input();

    [[nodiscard]] const Options& options() const { return options_; }
    void set_options(const Options& options);
    [[nodiscard]] const Controls& controls() const { return controls_; }
    void set_layout(DeviceLayout layout);
    [[nodiscard]] const Modes& modes() const { return modes_; }
    void note_device(Device device) { modes_.device = device; }
    /// While a menu covers the game, the session is paused and the HUD is hidden.
    void set_covered(bool covered);
    void set_at_title(bool at_title) { speaker_.set_at_title(at_title); }

    void start_new_run();
    /// Begins a practice, on a screen (from 0) or where the run is.
    void practise_from(std::optional<int> screen);
    /// Plays a file. It changes nothing if that throws.
    void watch(const std::filesystem::path& file);
    [[nodiscard]] const History& history() const { return history_; }
    /// Practises on from a named slot. False if there is none.
    bool load_named(const std::string& name);
    /// Leaves a file's run for the player's own.
    void stop_playing();
    /// Switches practice mode off, and leaves any copy for the player's own run.
    void leave_practice();
    /// Saves and closes the session, and puts one in its place that has the level of `trial`, a world made with these
    /// options. Throws an Error, and changes nothing, if that cannot be made or drawn.
    void replace_session(const World& trial, const SessionOptions& options);
    void set_watcher(ModWatcher* watcher) { watcher_ = watcher; }

    /// The run is won, and the level's ending has yet to finish. Until it is skipped, the buttons do nothing.
    [[nodiscard]] bool shows_ending() const;
    void skip_ending() { ending_skipped_ = true; }

    /// Moves on by one tick of real time.
    void advance();
    /// While the game is covered this leaves out the notices, which go over the menu.
    [[nodiscard]] const Canvas& draw();
    void draw_notices(Canvas& canvas, int bottom) const { notices_.draw(canvas, bottom); }
    /// Keeps a message on screen until it is replaced. Empty shows nothing.
    void set_alert(const std::string& alert) { notices_.set_alert(alert); }
    /// Says them, on standard error too.
    void announce(const std::vector<std::string>& messages);
    void play_sound(const std::string& name) { speaker_.request(name); }
    [[nodiscard]] const Font& font() const { return scene_.font(); }
    [[nodiscard]] const Game& definition() const { return scene_.game(); }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// Of the picture.
    [[nodiscard]] Point size() const { return picture_size(definition().view); }

    /// These four are for the inspector, and need no practice mode.
    /// The session, with the live run put out of harm's way: what moves in time or place, or edits, goes through this.
    Session& practice_copy();
    void seek(std::int64_t tick);
    void step_forward();
    void say(const std::string& message) { notices_.say(reword(definition().wording, message)); }
    [[nodiscard]] Session& session() const { return session_; }
    /// May be null.
    [[nodiscard]] const ModWatcher* watcher() const { return watcher_; }

private:
    /// Must follow every call that may replace the session's world.
    void reconnect();
    void disconnect();
    void read_assets(const World& world);
    /// Of the files in the mods' folders of assets.
    [[nodiscard]] FileStamps asset_stamps() const;
    /// Saves the practice, if there is one, in a slot of its own.
    void keep_practice();
    void store_slot(const std::string& name);
    void watch_assets();
    void post_pointer();
    void run_frame();
    Buttons next_buttons();
    void play_sounds();
    void begin_afresh();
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
    /// Those that the speaker has read.
    Assets sound_assets_;
    Speaker speaker_{sound_assets_};
    Options options_;
    Controls controls_;
    Modes modes_;
    History history_;
    Gauges gauges_;
    EndingView ending_;
    Hud hud_{size(), definition().wording, font(), session_, gauges_.readings(), modes_, options_, controls_, history_};
    NoticeBoard notices_{font(), size().x};
    Canvas canvas_{size().x, size().y};
    /// For a view that is enlarged into the picture.
    Canvas small_view_{definition().view.x, definition().view.y};
    FileWatch asset_watch_{asset_stamps(), FileWatch::Files::together};
    Point pointer_;
    /// Left and right: those that are down, and those that have been since the last tick.
    std::array<bool, 2> mouse_held_{}, mouse_tapped_{};
    ButtonLatch latch_;
    PressTwice press_twice_;
    Wiring wiring_{scene_, speaker_};
    std::optional<std::uint64_t> generation_;
    bool paused_before_menu_ = false;
    bool ending_skipped_ = false;
    /// How much longer a second request for a new run counts as a confirmation.
    int confirm_ticks_ = 0;
};

} // namespace steeple::host
