// The game with its menus around it: who gets each event, and what the menus may do. It knows of no window.
#pragma once

#include "frontend/menus/menu_painter.hpp"
#include "frontend/menus/menu_stack.hpp"

#include "frontend/input/pads.hpp"
#include "frontend/window/gameplay.hpp"
#include "frontend/window/viewport.hpp"

#include <steeple/level_watcher.hpp>

namespace steeple::host {

class Shell {
public:
    /// `largest_scale` is that of the largest window that fits the desktop.
    Shell(const Game& game, Session& session, const PlayOptions& launch, int largest_scale);

    // For the window

    void handle(const WindowEvent& event, const Viewport& viewport = {});
    /// The keys can no longer be heard, so a live run stops.
    void lose_input();
    /// While the inspector is open a pause shows no menu, which would hide what is being inspected.
    [[nodiscard]] bool inspecting() const { return inspecting_; }
    /// Nothing moves until the player presses something.
    [[nodiscard]] bool is_idle() const { return session().paused() || game_.modes().waiting; }
    /// Passes on what mods have asked of the pad.
    void shake(Pads& pads) const;

    /// The level that the player has asked to edit, once.
    std::optional<std::filesystem::path> take_level_to_edit() { return std::exchange(to_edit_, std::nullopt); }

    /// Moves on by one frame.
    void advance();
    [[nodiscard]] const Canvas& draw();
    /// How fast frames should come, in percent.
    [[nodiscard]] int speed() const;
    [[nodiscard]] bool in_menu() const { return !menus_.empty(); }
    [[nodiscard]] bool has_quit() const { return has_quit_; }

    // For the pages. An Error that one of their actions throws is shown as a notice.

    [[nodiscard]] Gameplay& game() { return game_; }
    [[nodiscard]] Session& session() const { return game_.session(); }
    [[nodiscard]] MenuStack& menus() { return menus_; }
    [[nodiscard]] const Options& options() const { return game_.options(); }
    [[nodiscard]] const PlayOptions& launch() const { return launch_; }
    [[nodiscard]] int largest_scale() const { return largest_scale_; }
    /// Empty if the session has none.
    [[nodiscard]] const std::filesystem::path& data_folder() const { return data_folder_; }
    [[nodiscard]] bool has_title() const { return launch_.title || launch_.set_up_session; }

    void open(Page (*make)(Shell&));
    /// Applies and remembers what `edit` does to the options.
    void change(const std::function<void(Options&)>& edit);
    /// The same for a device's bindings. `edit` is given them by position, and they are stored so from then on.
    void rebind(Device device, const std::function<void(KeyMap&)>& edit);
    /// Asks the player to press a control, and gives its name to `take` unless that is cancelled.
    void capture(Device device, const std::string& purpose, std::function<void(const std::string&)> take);
    /// Asks the player to type over a text, and gives the result to `take` unless that is cancelled.
    void ask_for_text(const std::string& purpose, std::string text, std::function<void(const std::string&)> take);
    void resume() {
        menus_.clear();
        typing_.reset();
        capture_.reset();
        deaf_frames_ = 0;
    }
    void start_new_run();
    void go_to_title();
    void edit(const std::filesystem::path& level) {
        go_to_title();
        to_edit_ = level;
    }
    void quit() { has_quit_ = true; }

    /// Plays a level from its save. It needs `set_up_session`, and changes nothing if it throws.
    void open_level(const std::filesystem::path& path);
    /// The one of the game's levels that follows this, if any.
    [[nodiscard]] std::optional<std::filesystem::path> next_level() const;
    /// Remembers the choice, and goes on as the next start would. It changes nothing if the level needs the mod.
    void switch_mod(const std::string& id, bool on);

private:
    struct Capture {
        Device device;
        std::function<void(const std::string&)> take;
        int frames_left;
    };
    struct Typing {
        std::string text;
        std::function<void(const std::string&)> take;
    };
    struct HeldMove {
        Move move;
        int source;
        int frames = 0;
    };

    void on_press(const Press& press);
    void press_in_play(const Press& press);
    void press_in_menu(const Press& press);
    /// For the shortcuts that work in the menus too.
    void run_window_shortcut(const std::string& action);
    void end_capture(const Press& press);
    void on_typing(const WindowEvent& event);
    void serve_requests();
    void serve_slots();
    void serve_questions();
    void watch(const std::filesystem::path& level);
    void on_mouse(const WindowEvent& event, const Viewport& viewport);
    /// Runs a step in the menus, and then sounds its response or shows its Error.
    void respond(const std::function<Response()>& step);
    void pause();
    void watch_level();
    void watch_for_win();
    void reopen(const std::shared_ptr<const Level>& level);
    [[nodiscard]] std::vector<Hint> hints_for(const Page& page) const;

    PlayOptions launch_;
    int largest_scale_;
    std::filesystem::path data_folder_;
    Gameplay game_;
    MenuSpace space_{game_.font(), game_.size(), game_.scene().title_x(game_.size().x)};
    MenuPainter painter_{space_, game_.scene()};
    MenuStack menus_{space_, game_.definition().wording};
    Canvas canvas_;
    /// The title screen is open, under any other pages.
    bool at_title_ = false;
    std::optional<LevelWatcher> level_watcher_;
    std::optional<std::filesystem::path> to_edit_;
    std::optional<Capture> capture_;
    std::optional<Typing> typing_;
    std::optional<HeldMove> held_;
    /// The event that is to answer the question on the screen.
    std::optional<std::string> unanswered_;
    int frame_ = 0;
    /// The end screen opens by itself, so for a moment it takes no press that was meant for a jump.
    int deaf_frames_ = 0;
    /// The pause menu was opened by losing the input, and is still the page that is shown.
    bool paused_unasked_ = false;
    /// The level's files have been changed during play, so its maker wants to see it from another window.
    bool is_edited_outside_ = false;
    bool has_shown_win_ = false;
    bool inspecting_ = false;
    bool has_quit_ = false;
};

} // namespace steeple::host
