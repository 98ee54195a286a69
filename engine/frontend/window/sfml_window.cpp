#include "frontend/window/sfml_window.hpp"

#include "frontend/input/key_names.hpp"

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/System/Err.hpp>
#include <SFML/Window/Event.hpp>

#include <cmath>
#include <ostream>
#include <utility>

namespace steeple::host {
namespace {

using Events = std::vector<WindowEvent>;

sf::Vector2u to_size(Point size) { return {static_cast<unsigned>(size.x), static_cast<unsigned>(size.y)}; }
sf::String to_string(const std::string& text) { return sf::String::fromUtf8(text.begin(), text.end()); }

template <class Vector>
Point to_point(const Vector& vector) {
    return {static_cast<int>(vector.x), static_cast<int>(vector.y)};
}

void add_click(Events& events, sf::Mouse::Button button, Point at, bool down) {
    if (button == sf::Mouse::Button::Left) events.emplace_back(Click{MouseButton::left, at, down});
    if (button == sf::Mouse::Button::Right) events.emplace_back(Click{MouseButton::right, at, down});
}

void add_focus(Events& events, bool focused) {
    events.emplace_back(FocusChanged{focused});
    if (focused) events.emplace_back(keyboard_layout());
}

#if SFML_VERSION_MAJOR >= 3

Point size_of(const sf::VideoMode& mode) { return to_point(mode.size); }
bool make_texture(sf::Texture& texture, Point size) { return texture.resize(to_size(size)); }

void create(sf::RenderWindow& window, Point size, const sf::String& title, bool framed, bool fullscreen) {
    window.create(sf::VideoMode{to_size(size)}, title, framed ? sf::Style::Default : sf::Style::None,
                  fullscreen ? sf::State::Fullscreen : sf::State::Windowed);
}

void set_icon(sf::Window& window, Point size, const std::uint8_t* pixels) { window.setIcon(to_size(size), pixels); }

void read_events(sf::Window& window, Events& events) {
    using Event = sf::Event;
    while (const std::optional event = window.pollEvent()) {
        if (const auto* it = event->getIf<Event::KeyPressed>())
            events.emplace_back(key_press(static_cast<int>(it->scancode), true));
        if (const auto* it = event->getIf<Event::KeyReleased>())
            events.emplace_back(key_press(static_cast<int>(it->scancode), false));
        if (const auto* it = event->getIf<Event::TextEntered>()) events.emplace_back(Typed{it->unicode});
        if (const auto* it = event->getIf<Event::MouseMoved>())
            events.emplace_back(PointerMoved{to_point(it->position)});
        if (const auto* it = event->getIf<Event::MouseButtonPressed>())
            add_click(events, it->button, to_point(it->position), true);
        if (const auto* it = event->getIf<Event::MouseButtonReleased>())
            add_click(events, it->button, to_point(it->position), false);
        if (const auto* it = event->getIf<Event::MouseWheelScrolled>(); it && it->wheel == sf::Mouse::Wheel::Vertical)
            events.emplace_back(Scrolled{it->delta});
        if (event->is<Event::FocusGained>() || event->is<Event::FocusLost>())
            add_focus(events, event->is<Event::FocusGained>());
        if (event->is<Event::Closed>()) events.emplace_back(CloseRequested{});
    }
}

#else

Point size_of(const sf::VideoMode& mode) { return {static_cast<int>(mode.width), static_cast<int>(mode.height)}; }
bool make_texture(sf::Texture& texture, Point size) { return texture.create(size.x, size.y); }

void create(sf::RenderWindow& window, Point size, const sf::String& title, bool framed, bool fullscreen) {
    window.create(sf::VideoMode(size.x, size.y, sf::VideoMode::getDesktopMode().bitsPerPixel), title,
                  fullscreen ? sf::Style::Fullscreen
                  : framed   ? sf::Style::Default
                             : sf::Style::None);
}

void set_icon(sf::Window& window, Point size, const std::uint8_t* pixels) { window.setIcon(size.x, size.y, pixels); }

int code_of(const sf::Event::KeyEvent& key) {
#if SFML_VERSION_MINOR >= 6
    return key.scancode;
#else
    return key.code;
#endif
}

void read_events(sf::Window& window, Events& events) {
    using Event = sf::Event;
    for (Event event{}; window.pollEvent(event);) {
        const auto is = [&](Event::EventType type) { return event.type == type; };
        if (is(Event::KeyPressed) || is(Event::KeyReleased))
            events.emplace_back(key_press(code_of(event.key), is(Event::KeyPressed)));
        if (is(Event::TextEntered)) events.emplace_back(Typed{event.text.unicode});
        if (is(Event::MouseMoved)) events.emplace_back(PointerMoved{to_point(event.mouseMove)});
        if (is(Event::MouseButtonPressed) || is(Event::MouseButtonReleased))
            add_click(events, event.mouseButton.button, to_point(event.mouseButton), is(Event::MouseButtonPressed));
        if (is(Event::MouseWheelScrolled) && event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel)
            events.emplace_back(Scrolled{event.mouseWheelScroll.delta});
        if (is(Event::GainedFocus) || is(Event::LostFocus)) add_focus(events, is(Event::GainedFocus));
        if (is(Event::Closed)) events.emplace_back(CloseRequested{});
    }
}

#endif

} // namespace

struct SfmlWindow::Parts {
    sf::RenderWindow window;
    sf::Texture texture;
    Canvas enlarged;
    Events waiting;
};

Point SfmlWindow::desktop_size() { return size_of(sf::VideoMode::getDesktopMode()); }

SfmlWindow::SfmlWindow() : parts_{std::make_unique<Parts>()} {}
SfmlWindow::~SfmlWindow() = default;

void SfmlWindow::open(std::optional<Point> size, Point picture, const std::string& title, const Image& icon) {
    auto& [window, texture, enlarged, waiting] = *parts_;
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    // SFML reports there that a display lacks vertical sync, which is no trouble: the pacer keeps the time.
    std::streambuf* complaints = sf::err().rdbuf(nullptr);
    // Without a mode that it knows, SFML would take another, or the first of none.
    create(window, size.value_or(size_of(desktop)), to_string(title), size.has_value(), !size && desktop.isValid());
    window.setVerticalSyncEnabled(true);
    sf::err().rdbuf(complaints);
    window.setKeyRepeatEnabled(false);
    if (!icon.pixels.empty())
        set_icon(window, {icon.width, icon.height}, reinterpret_cast<const std::uint8_t*>(icon.pixels.data()));
    if (!make_texture(texture, picture))
        throw Error{"the display's OpenGL cannot make a texture. Install Mesa's drivers or your card's own."};

    // An X11 window that opens under the pointer loses the focus and gains it again, which must not pause the game.
    // Asking for the focus also waits for the server to send those events.
    if (Events dropped; window.hasFocus()) read_events(window, dropped);
    waiting = {keyboard_layout()};
}

void SfmlWindow::set_title(const std::string& title) { parts_->window.setTitle(to_string(title)); }
void SfmlWindow::repeat_layout() { parts_->waiting.emplace_back(keyboard_layout()); }
void SfmlWindow::move_to(Point corner) { parts_->window.setPosition({corner.x, corner.y}); }
void SfmlWindow::resize(Point size) { parts_->window.setSize(to_size(size)); }
Point SfmlWindow::size() const { return to_point(parts_->window.getSize()); }
void SfmlWindow::show_pointer(bool shown) { parts_->window.setMouseCursorVisible(shown); }

std::vector<WindowEvent> SfmlWindow::poll() {
    read_events(parts_->window, parts_->waiting);
    return std::exchange(parts_->waiting, {});
}

void SfmlWindow::show(const Canvas& picture, const Viewport& viewport, const std::function<void()>& overlay) {
    sf::RenderWindow& window = parts_->window;
    // Between whole numbers, pixels are first enlarged and then smoothed, so that only their edges blur.
    const bool is_whole = viewport.scale == std::floor(viewport.scale);
    const int zoom = is_whole ? 1 : std::min(static_cast<int>(viewport.scale) + 1, 3);
    Canvas& enlarged = parts_->enlarged;
    if (const Point size{picture.width() * zoom, picture.height() * zoom};
        parts_->texture.getSize() != to_size(size) || enlarged.width() != size.x) {
        make_texture(parts_->texture, size);
        enlarged = Canvas{size.x, size.y};
    }
    for (int y = 0; zoom > 1 && y < picture.height(); ++y) {
        Pixel* const row = enlarged.row(y * zoom);
        for (int x = 0; x < picture.width(); ++x) std::fill_n(row + x * zoom, zoom, picture.at(x, y));
        for (int copy = 1; copy < zoom; ++copy) std::copy_n(row, enlarged.width(), enlarged.row(y * zoom + copy));
    }
    parts_->texture.setSmooth(!is_whole);
    parts_->texture.update((zoom > 1 ? enlarged : picture).bytes());
    sf::Sprite sprite{parts_->texture};
    sprite.setPosition({static_cast<float>(viewport.corner.x), static_cast<float>(viewport.corner.y)});
    const float scale = viewport.scale / static_cast<float>(zoom);
    sprite.setScale({scale, scale});
    window.setView(sf::View{sf::FloatRect{{0, 0}, sf::Vector2f{window.getSize()}}});
    window.clear();
    window.draw(sprite, sf::BlendNone);
    if (overlay) {
        // SFML leaves its own texture matrix behind, and does not notice what others change.
        window.resetGLStates();
        overlay();
        window.resetGLStates();
    }
    window.display();
}

} // namespace steeple::host
