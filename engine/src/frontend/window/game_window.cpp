#include "frontend/window/game_window.hpp"

#include "frontend/inspector/inspector.hpp"
#include "frontend/window/bindings.hpp"
#include "frontend/window/pacer.hpp"
#include "frontend/window/quit_signals.hpp"

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/System/Err.hpp>

#include <iostream>
#include <thread>

namespace steeple::host {
namespace {

/// The largest that leaves room for the desktop's panels and the window's own frame.
Point usable_desktop() {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    return {static_cast<int>(desktop.width), static_cast<int>(desktop.height) * 9 / 10};
}

class GameWindow {
public:
    GameWindow(Game& game, const PlayOptions& options) : game_{game} {
        const int scale = options.scale != 0 ? options.scale : Viewport::fit(usable_desktop()).scale;
        const std::string& level = game.session().world().level()->title;
        const std::string title = level.empty() ? "Steeple" : level + " - Steeple";
        // SFML reports there that a display lacks vertical sync, which is no trouble: the pacer keeps the time.
        std::streambuf* complaints = sf::err().rdbuf(nullptr);
        window_.create(sf::VideoMode(screen_width * scale, screen_height * scale),
                       sf::String::fromUtf8(title.begin(), title.end()));
        window_.setVerticalSyncEnabled(true);
        sf::err().rdbuf(complaints);
        // SFML 2.5 centres a window by the desktop's width on both axes, which can leave it off the bottom.
        centre(size());
        window_.setKeyRepeatEnabled(false);
        if (!texture_.create(screen_width, screen_height))
            throw Error{"the display's OpenGL cannot make a texture. Install Mesa's drivers or your card's own."};
        if (options.inspector) toggle_inspector();
    }

    void run(const QuitSignals& signals) {
        using Clock = std::chrono::steady_clock;
        Pacer pacer;
        draw();
        for (auto last = Clock::now(); !closing_ && !signals.received();) {
            std::this_thread::sleep_until(last + pacer.until_next_tick());
            const auto now = Clock::now();
            // Ticks that are late run before the events are read, which may have come long after they were due.
            const int due = pacer.advance(now - std::exchange(last, now));
            for (int late = 1; late < due; ++late) game_.advance();
            for (sf::Event event{}; window_.pollEvent(event);) handle(event);
            if (due > 0) game_.advance();
            draw();
        }
    }

private:
    [[nodiscard]] Point size() const {
        return {static_cast<int>(window_.getSize().x), static_cast<int>(window_.getSize().y)};
    }

    void centre(Point window) {
        const Point desktop = usable_desktop();
        window_.setPosition({std::max(desktop.x - window.x, 0) / 2, std::max(desktop.y - window.y, 0) / 2});
    }

    void toggle_inspector() {
        if (inspector_) {
            inspector_.reset();
            return window_.setSize(size_without_inspector_);
        }
        inspector_.emplace(game_, usable_desktop());
        size_without_inspector_ = window_.getSize();
        const Point wanted = inspector_->window_size_for(size());
        const Point most = usable_desktop();
        const Point grown{std::max(size().x, std::min(wanted.x, most.x)),
                          std::max(size().y, std::min(wanted.y, most.y))};
        if (grown.x != size().x || grown.y != size().y) centre(grown);
        window_.setSize(sf::Vector2u(grown.x, grown.y));
    }

    void handle(const sf::Event& event) {
        const auto is_press_of = [&](sf::Keyboard::Key key) {
            return event.type == sf::Event::KeyPressed && event.key.code == key;
        };
        if (event.type == sf::Event::LostFocus || event.type == sf::Event::GainedFocus)
            focused_ = event.type == sf::Event::GainedFocus;
        // A pad's events come whichever window has the focus.
        if (!focused_ && (event.type == sf::Event::JoystickMoved || event.type == sf::Event::JoystickButtonPressed))
            return;
        if (is_press_of(sf::Keyboard::F1)) return toggle_inspector();
        if (inspector_ && inspector_->take(event)) return;
        if (event.type == sf::Event::Closed || is_press_of(sf::Keyboard::Escape)) closing_ = true;
        dispatch(event, game_);
    }

    void draw() {
        const Viewport viewport = Viewport::fit(inspector_ ? inspector_->room_for_game(size()) : size());
        texture_.update(game_.draw().bytes());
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

    Game& game_;
    sf::RenderWindow window_;
    sf::Texture texture_;
    std::optional<Inspector> inspector_;
    sf::Vector2u size_without_inspector_;
    bool focused_ = true;
    bool closing_ = false;
};

} // namespace

void run_window(Session& session, const PlayOptions& options, const std::filesystem::path& assets) {
    const QuitSignals signals;
    Game game{session, options, assets};
    GameWindow{game, options}.run(signals);
    session.flush();
    for (const std::string& message : session.take_messages()) std::cerr << "steeple: " << message << '\n';
}

} // namespace steeple::host
