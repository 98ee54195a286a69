#include "frontend/window/game_window.hpp"

#include "base/terminal.hpp"
#include "base/text_encoding.hpp"
#include "frontend/editor/editor_window.hpp"
#include "frontend/input/pads.hpp"
#include "frontend/inspector/inspector.hpp"
#include "frontend/menus/shell.hpp"
#include "frontend/notebook.hpp"
#include "frontend/window/pacer.hpp"
#include "frontend/window/quit_signals.hpp"
#include "frontend/window/screen_saver.hpp"
#include "frontend/window/sfml_window.hpp"
#include "level/formats/picture.hpp"
#include "world/outside.hpp"

#include <fmt/format.h>

#include <thread>

namespace steeple::host {
namespace {

/// The largest that leaves room for the desktop's panels and the window's own frame.
Point usable_desktop() {
    const Point desktop = SfmlWindow::desktop_size();
    return {desktop.x, desktop.y * 9 / 10};
}

Image icon_of(const Game& game) {
    const auto icon = Assets{{game.assets}}.find("icon.png");
    return icon ? load_picture(*icon, sides_within(256, icon->string())) : Image{};
}

class GameWindow {
public:
    GameWindow(Shell& shell, Image icon) : shell_{shell}, icon_{std::move(icon)} { open(); }

    void run(const QuitSignals& signals) {
        using Clock = std::chrono::steady_clock;
        Pacer pacer;
        read_events();
        follow_shell();
        draw();
        for (auto last = Clock::now(); !closing_ && !shell_.has_quit() && !signals.received();) {
            std::this_thread::sleep_until(last + pacer.until_next_tick());
            const auto now = Clock::now();
            // Ticks that are late run before the events are read, which may have come long after they were due.
            const int due = pacer.advance(now - std::exchange(last, now));
            for (int late = 1; late < due; ++late) shell_.advance();
            read_events();
            if (due > 0) shell_.advance();
            shell_.shake(pads_);
            pacer.set_speed(shell_.speed());
            if (const auto level = shell_.take_level_to_edit()) edit(*level, signals);
            follow_shell();
            draw();
        }
        remember_size();
    }

private:
    /// Lends the window to the editor until that is closed.
    void edit(const std::filesystem::path& level, const QuitSignals& signals) {
        WorldOptions options{shell_.session().world().mods()};
        std::erase_if(options.mods, [](const ModCode& mod) { return mod.origin.is_of_level; });
        std::optional<Editor> editor;
        try {
            editor.emplace(EditorSetup{shell_.game().definition(), level, options, shell_.data_folder()});
        } catch (const Error& error) {
            return shell_.game().say(error.what());
        }
        inspector_.reset();
        const Point size = window_.size();
        const auto resize = [&](Point wanted) {
            if (fullscreen_) return;
            centre(wanted);
            window_.resize(wanted);
        };
        resize(editor_window_size());

        closing_ = run_editor(*editor, window_, pads_, signals);
        resize(size);
        window_.set_title(caption());
        shell_.lose_input();
    }

    /// The window that the options ask for, in place of any that is open.
    void open() {
        fullscreen_ = shell_.options().fullscreen;
        scale_ = shell_.options().scale;
        window_.open(fullscreen_ ? std::nullopt : std::optional{remembered_size()}, picture_, caption(), icon_);
        // SFML 2.5 centres a window by the desktop's width on both axes, which can leave it off the bottom.
        if (!fullscreen_) centre(window_.size());
    }

    [[nodiscard]] Point scaled_size() const {
        return scale_ != 0 ? Point{picture_.x * scale_, picture_.y * scale_} : fitted_size();
    }

    [[nodiscard]] Point fitted_size() const {
        return Viewport::fit(usable_desktop(), picture_, shell_.options().scaling).size_of(picture_);
    }

    /// The one that the player last dragged it to, if that fits this desktop.
    [[nodiscard]] Point remembered_size() const {
        const Notebook last = last_visit(shell_.data_folder());
        const std::int64_t width = last.number("width").value_or(0), height = last.number("height").value_or(0);
        const Point desktop = SfmlWindow::desktop_size();
        const bool fits =
            scale_ == 0 && width >= picture_.x && height >= picture_.y && width <= desktop.x && height <= desktop.y;
        return fits ? Point{static_cast<int>(width), static_cast<int>(height)} : scaled_size();
    }

    void remember_size() const {
        const Point size = inspector_ ? size_without_inspector_ : window_.size();
        if (fullscreen_ || scale_ != 0 || (size.x == remembered_size().x && size.y == remembered_size().y)) return;
        Notebook last = last_visit(shell_.data_folder());
        last.set("width", size.x);
        last.set("height", size.y);
    }

    std::string caption() {
        level_title_ = shell_.session().world().level()->title;
        const std::string& name = shell_.game().definition().name;
        return level_title_.empty() ? name : decode_text(level_title_) + " - " + name;
    }

    /// Takes on what the menus and the shortcuts have changed.
    void follow_shell() {
        if (level_title_ != shell_.session().world().level()->title) window_.set_title(caption());
        follow_display_options();
        if (shell_.inspecting() != inspector_.has_value()) toggle_inspector();
        const bool wants_pointer =
            inspector_ || shell_.in_menu() || !fullscreen_ || uses_pointer(shell_.session().world());
        if (std::exchange(shows_pointer_, wants_pointer) != wants_pointer) window_.show_pointer(wants_pointer);
        screen_saver_.allow(shell_.is_idle());
    }

    void follow_display_options() {
        const Options& options = shell_.options();
        if (options.fullscreen == fullscreen_ && (fullscreen_ || options.scale == scale_)) return;
        inspector_.reset();
        if (options.fullscreen != fullscreen_) {
            open();
            shows_pointer_ = focused_ = true;
            shell_.lose_input(); // the old window takes the releases of its keys with it
        } else {
            scale_ = options.scale;
            centre(scaled_size());
            window_.resize(scaled_size());
        }
    }

    [[nodiscard]] Viewport viewport() const {
        return Viewport::fit(inspector_ ? inspector_->room_for_game(window_.size()) : window_.size(), picture_,
                             inspector_ ? Scaling::whole : shell_.options().scaling);
    }

    void centre(Point window) {
        const Point desktop = usable_desktop();
        window_.move_to({std::max(desktop.x - window.x, 0) / 2, std::max(desktop.y - window.y, 0) / 2});
    }

    void toggle_inspector() {
        if (inspector_) {
            inspector_.reset();
            return fullscreen_ ? void() : window_.resize(size_without_inspector_);
        }
        inspector_.emplace(shell_.game(), usable_desktop());
        if (fullscreen_) return;
        const Point size = size_without_inspector_ = window_.size();
        const Point wanted = inspector_->window_size_for(size);
        const Point most = usable_desktop();
        const Point grown{std::max(size.x, std::min(wanted.x, most.x)), std::max(size.y, std::min(wanted.y, most.y))};
        if (grown.x != size.x || grown.y != size.y) centre(grown);
        window_.resize(grown);
    }

    void read_events() {
        for (const WindowEvent& event : window_.poll()) {
            if (const auto* focus = std::get_if<FocusChanged>(&event)) focused_ = focus->focused;
            closing_ |= std::holds_alternative<CloseRequested>(event);
            if (!inspector_ || !inspector_->take(event)) shell_.handle(event, viewport());
        }
        for (const WindowEvent& event : pads_.poll())
            if (focused_ || !std::holds_alternative<Press>(event)) shell_.handle(event);
    }

    void draw() {
        const Viewport viewport = this->viewport();
        std::function<void()> overlay;
        if (inspector_) overlay = [&] { inspector_->draw(window_.size(), viewport); };
        window_.show(shell_.draw(), viewport, overlay);
    }

    Shell& shell_;
    Point picture_ = shell_.game().size();
    Image icon_;
    ScreenSaver screen_saver_;
    Pads pads_;
    SfmlWindow window_;
    std::optional<Inspector> inspector_;
    Point size_without_inspector_{};
    /// What the window was last made to be.
    bool fullscreen_ = false;
    int scale_ = 0;
    std::string level_title_;
    bool shows_pointer_ = true;
    bool focused_ = true;
    bool closing_ = false;
};

} // namespace

void run_window(const Game& game, Session& session, const PlayOptions& options) {
    const QuitSignals signals;
    Shell shell{game, session, options,
                static_cast<int>(Viewport::fit(usable_desktop(), picture_size(game.view)).scale)};
    GameWindow{shell, icon_of(game)}.run(signals);
    session.flush();
    for (const std::string& message : session.take_messages()) print_message(message);
}

void run_editor_window(const EditorSetup& setup) {
    const QuitSignals signals;
    Editor editor{setup};
    Pads pads;
    SfmlWindow window;
    const Point size = editor_window_size(), desktop = usable_desktop();
    window.open(size, size, setup.game.name, icon_of(setup.game));
    window.move_to({(desktop.x - size.x) / 2, (desktop.y - size.y) / 2});
    run_editor(editor, window, pads, signals);
}

} // namespace steeple::host
