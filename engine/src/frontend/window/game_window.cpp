#include "frontend/window/game_window.hpp"

#include "frontend/inspector/inspector.hpp"
#include "frontend/menus/shell.hpp"
#include "frontend/window/pacer.hpp"
#include "frontend/window/quit_signals.hpp"
#include "level/picture.hpp"
#include "support/text_file.hpp"

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/System/Err.hpp>
#include <fmt/core.h>

#include <iostream>
#include <thread>

namespace steeple::host {
namespace {

/// The largest that leaves room for the desktop's panels and the window's own frame.
Point usable_desktop() {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    return {static_cast<int>(desktop.width), static_cast<int>(desktop.height) * 9 / 10};
}

Image load_icon(const std::filesystem::path& file) {
    return load_picture(file, [&](std::int64_t width, std::int64_t height) {
        constexpr std::int64_t side_limit = 256;
        if (std::max(width, height) > side_limit)
            throw Error{fmt::format("{}: the icon is {} x {} pixels, and the limit is {} a side. Make it smaller.",
                                    file.string(), width, height, side_limit)};
    });
}

class GameWindow {
public:
    GameWindow(Shell& shell, const PlayOptions& options, Image icon) : shell_{shell}, icon_{std::move(icon)} {
        open();
        if (!texture_.create(screen_width, screen_height))
            throw Error{"the display's OpenGL cannot make a texture. Install Mesa's drivers or your card's own."};
        if (options.inspector) toggle_inspector();
    }

    void run(const QuitSignals& signals) {
        using Clock = std::chrono::steady_clock;
        Pacer pacer;
        draw();
        for (auto last = Clock::now(); !closing_ && !shell_.has_quit() && !signals.received();) {
            std::this_thread::sleep_until(last + pacer.until_next_tick());
            const auto now = Clock::now();
            // Ticks that are late run before the events are read, which may have come long after they were due.
            const int due = pacer.advance(now - std::exchange(last, now));
            for (int late = 1; late < due; ++late) shell_.advance();
            for (sf::Event event{}; window_.pollEvent(event);) handle(event);
            if (due > 0) shell_.advance();
            pacer.set_speed(shell_.speed());
            follow_shell();
            draw();
        }
    }

private:
    /// The window that the options ask for, in place of any that is open.
    void open() {
        fullscreen_ = shell_.options().fullscreen;
        scale_ = shell_.options().scale;
        const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
        // SFML reports there that a display lacks vertical sync, which is no trouble: the pacer keeps the time.
        std::streambuf* complaints = sf::err().rdbuf(nullptr);
        if (fullscreen_) // without a mode that it knows, SFML would take another, or the first of none
            window_.create(desktop, caption(), desktop.isValid() ? sf::Style::Fullscreen : sf::Style::None);
        else
            window_.create(sf::VideoMode(scaled_size().x, scaled_size().y), caption());
        window_.setVerticalSyncEnabled(true);
        sf::err().rdbuf(complaints);
        // SFML 2.5 centres a window by the desktop's width on both axes, which can leave it off the bottom.
        if (!fullscreen_) centre(size());
        window_.setKeyRepeatEnabled(false);
        window_.setIcon(icon_.width, icon_.height, reinterpret_cast<const sf::Uint8*>(icon_.pixels.data()));
        drop_opening_events();
    }

    /// An X11 window that opens under the pointer loses the focus and gains it again, which must not pause the game.
    void drop_opening_events() {
        if (!window_.hasFocus()) return; // asking also waits for the server to send them
        sf::Event event{};
        while (window_.pollEvent(event)) {
        }
    }

    [[nodiscard]] Point scaled_size() const {
        const int scale = scale_ != 0 ? scale_ : Viewport::fit(usable_desktop()).scale;
        return {screen_width * scale, screen_height * scale};
    }

    sf::String caption() {
        level_title_ = shell_.session().world().level()->title;
        const std::string title = level_title_.empty() ? "Steeple" : decode_text(level_title_) + " - Steeple";
        return sf::String::fromUtf8(title.begin(), title.end());
    }

    /// Takes on what the menus have changed.
    void follow_shell() {
        if (level_title_ != shell_.session().world().level()->title) window_.setTitle(caption());
        const bool wants_pointer = inspector_ || shell_.in_menu() || !fullscreen_;
        if (std::exchange(shows_pointer_, wants_pointer) != wants_pointer) window_.setMouseCursorVisible(wants_pointer);

        const Options& options = shell_.options();
        if (options.fullscreen == fullscreen_ && (fullscreen_ || options.scale == scale_)) return;
        const bool was_inspecting = inspector_.has_value();
        inspector_.reset();
        if (options.fullscreen != fullscreen_) {
            open();
            shows_pointer_ = focused_ = true;
            shell_.lose_input(); // the old window takes the releases of its keys with it
        } else {
            scale_ = options.scale;
            centre(scaled_size());
            window_.setSize(sf::Vector2u(scaled_size().x, scaled_size().y));
        }
        if (was_inspecting) toggle_inspector();
    }

    [[nodiscard]] Viewport viewport() const {
        return Viewport::fit(inspector_ ? inspector_->room_for_game(size()) : size());
    }

    [[nodiscard]] Point size() const {
        return {static_cast<int>(window_.getSize().x), static_cast<int>(window_.getSize().y)};
    }

    void centre(Point window) {
        const Point desktop = usable_desktop();
        window_.setPosition({std::max(desktop.x - window.x, 0) / 2, std::max(desktop.y - window.y, 0) / 2});
    }

    void toggle_inspector() {
        shell_.set_inspecting(!inspector_);
        if (inspector_) {
            inspector_.reset();
            return fullscreen_ ? void() : window_.setSize(size_without_inspector_);
        }
        inspector_.emplace(shell_.game(), usable_desktop());
        if (fullscreen_) return;
        size_without_inspector_ = window_.getSize();
        const Point wanted = inspector_->window_size_for(size());
        const Point most = usable_desktop();
        const Point grown{std::max(size().x, std::min(wanted.x, most.x)),
                          std::max(size().y, std::min(wanted.y, most.y))};
        if (grown.x != size().x || grown.y != size().y) centre(grown);
        window_.setSize(sf::Vector2u(grown.x, grown.y));
    }

    void handle(const sf::Event& event) {
        if (event.type == sf::Event::LostFocus || event.type == sf::Event::GainedFocus)
            focused_ = event.type == sf::Event::GainedFocus;
        // A pad's events come whichever window has the focus.
        if (!focused_ && (event.type == sf::Event::JoystickMoved || event.type == sf::Event::JoystickButtonPressed))
            return;
        if (event.type == sf::Event::KeyPressed && event.key.code == sf::Keyboard::F1) return toggle_inspector();
        if (inspector_ && inspector_->take(event)) return;
        if (event.type == sf::Event::Closed) closing_ = true;
        shell_.handle(event, viewport());
    }

    void draw() {
        const Viewport viewport = this->viewport();
        texture_.update(shell_.draw().bytes());
        sf::Sprite picture{texture_};
        picture.setPosition(static_cast<float>(viewport.corner.x), static_cast<float>(viewport.corner.y));
        picture.setScale(static_cast<float>(viewport.scale), static_cast<float>(viewport.scale));
        window_.setView(sf::View{sf::FloatRect{{0, 0}, sf::Vector2f{window_.getSize()}}});
        window_.clear();
        window_.draw(picture, sf::BlendNone);
        if (inspector_) {
            // SFML leaves its own texture matrix behind, and does not notice what ImGui changes.
            window_.resetGLStates();
            inspector_->draw(size(), viewport);
            window_.resetGLStates();
        }
        window_.display();
    }

    Shell& shell_;
    Image icon_;
    sf::RenderWindow window_;
    sf::Texture texture_;
    std::optional<Inspector> inspector_;
    sf::Vector2u size_without_inspector_;
    /// What the window was last made to be.
    bool fullscreen_ = false;
    int scale_ = 0;
    std::string level_title_;
    bool shows_pointer_ = true;
    bool focused_ = true;
    bool closing_ = false;
};

} // namespace

void run_window(Session& session, const PlayOptions& options, const std::filesystem::path& assets) {
    const QuitSignals signals;
    Shell shell{session, options, assets, Viewport::fit(usable_desktop()).scale};
    GameWindow{shell, options, load_icon(assets / "icon.png")}.run(signals);
    session.flush();
    for (const std::string& message : session.take_messages()) std::cerr << "steeple: " << message << '\n';
}

} // namespace steeple::host
