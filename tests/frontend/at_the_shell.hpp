// The game and its menus with no window, driven by the events that a window would pass on.
#pragma once

#include "frontend/menus/shell.hpp"
#include "reading.hpp"
#include "support/files.hpp"

#include <SFML/Window/Event.hpp>

namespace steeple::test {

using Key = sf::Keyboard;

/// Sessions are set up as the program does it: from `folder / "data"`, with the mods of `folder / "mods"`.
struct AtTheShell {
    TempFolder folder;
    std::filesystem::path data = folder / "data";
    /// Two screens, and a goal a short walk to the right of the start.
    std::filesystem::path level = write_level(folder / "levels" / "short", "Short");
    std::vector<ModCode> own_mods;
    std::optional<ModWatcher> watcher;
    std::optional<Session> session;
    std::optional<host::Shell> shell;

    static std::filesystem::path write_level(const std::filesystem::path& path, const std::string& title);
    void install(const std::string& sample_mod) const;
    /// Closes whatever was open. It starts muted.
    void start(PlayOptions options = {});

    void wait(int frames);
    void key(Key::Key code, bool down);
    /// Each is down for a frame, and up for one.
    void tap(std::initializer_list<Key::Key> codes);
    void hold(Key::Key code, int frames);
    void pad_button(unsigned button, bool down);
    void tap_pad(unsigned button);
    void push_stick(sf::Joystick::Axis axis, float position);
    /// Goes down the open page to the row with this label. Throws if there is none.
    void go_to(const std::string& label);
    void choose(std::initializer_list<std::string> labels);

    /// "play" if no page is open, and "title" for the title screen.
    std::string page();
    host::Row row();
    Picture picture() { return Picture::of(shell->draw()); }
    bool reads(const std::string& text, int scale = 1) { return shows(picture(), text, scale); }
    [[nodiscard]] std::int64_t now() const { return session->world().ticks(); }
    [[nodiscard]] const Body& body() const { return session->world().player()->body(); }
    [[nodiscard]] const steeple_progress& progress() const { return session->world().player()->progress(); }
};

} // namespace steeple::test
