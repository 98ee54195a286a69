#include "at_the_shell.hpp"

#include "support/paths.hpp"

#include <steeple/paths.hpp>

namespace steeple::test {

std::filesystem::path AtTheShell::write_level(const std::filesystem::path& path, const std::string& title) {
    write_file(path / "level.txt", floors_map(2));
    write_file(path / "level.json",
               R"({"goal": {"screen": 1, "x": 400, "y": 0, "width": 80, "height": 360}, "title": ")" + title + "\"}");
    return path;
}

void AtTheShell::install(const std::string& sample_mod) const {
    write_file(folder / "mods" / (sample_mod + ".so"), read_file(binary_dir() / "mods" / (sample_mod + ".so")));
}

void AtTheShell::start(PlayOptions options) {
    shell.reset();
    session.reset();
    options.set_up_session = [this] {
        watcher.emplace(std::vector<ModFolder>{{folder / "mods"}}, data, load_mod_choices(data));
        std::vector<ModCode> mods = watcher->mods().code;
        mods.insert(mods.end(), own_mods.begin(), own_mods.end());
        return SessionSetup{{{mods}, data}, &*watcher};
    };
    const SessionSetup setup = options.set_up_session();
    session.emplace(load_level(level), setup.options);
    options.muted = true;
    options.watcher = setup.watcher;
    options.level_path = level;
    options.level_folders = {folder / "levels", data / "levels"};
    shell.emplace(*session, options, assets_folder(), 3);
}

void AtTheShell::wait(int frames) {
    while (frames-- > 0) shell->advance();
}

void AtTheShell::key(Key::Key code, bool down) {
    sf::Event event{down ? sf::Event::KeyPressed : sf::Event::KeyReleased, {}};
    event.key = {};
    event.key.code = code;
    shell->handle(event);
}

void AtTheShell::hold(Key::Key code, int frames) {
    key(code, true);
    wait(frames);
    key(code, false);
}

void AtTheShell::tap(std::initializer_list<Key::Key> codes) {
    for (const Key::Key code : codes) {
        hold(code, 1);
        wait(1);
    }
}

void AtTheShell::pad_button(unsigned button, bool down) {
    sf::Event event{down ? sf::Event::JoystickButtonPressed : sf::Event::JoystickButtonReleased, {}};
    event.joystickButton = {0, button};
    shell->handle(event);
}

void AtTheShell::tap_pad(unsigned button) {
    for (const bool down : {true, false}) {
        pad_button(button, down);
        wait(1);
    }
}

void AtTheShell::push_stick(sf::Joystick::Axis axis, float position) {
    sf::Event event{sf::Event::JoystickMoved, {}};
    event.joystickMove = {0, axis, position};
    shell->handle(event);
}

std::string AtTheShell::page() {
    if (!shell->in_menu()) return "play";
    const host::Page shown = shell->menus().page();
    return shown.look == host::Look::title ? "title" : shown.title;
}

host::Row AtTheShell::row() {
    if (!shell->in_menu()) throw Error{"no page is open"};
    const host::Page shown = shell->menus().page();
    return shown.rows.at(shell->menus().cursor().row);
}

void AtTheShell::go_to(const std::string& label) {
    for (int tries = 0; row().label != label; ++tries) {
        if (tries == 100) throw Error{"the page '" + page() + "' has no row '" + label + "'"};
        tap({Key::Down});
    }
}

void AtTheShell::choose(std::initializer_list<std::string> labels) {
    for (const std::string& label : labels) {
        go_to(label);
        key(Key::Enter, true);
        key(Key::Enter, false);
    }
}

} // namespace steeple::test
