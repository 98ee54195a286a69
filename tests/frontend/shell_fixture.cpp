#include "shell_fixture.hpp"

#include "frontend/input/key_names.hpp"
#include "tower.hpp"

#include <steeple/paths.hpp>

namespace steeple::test {

std::filesystem::path ShellFixture::write_level(const std::filesystem::path& path, const std::string& title) {
    write_file(path / "level.txt", floors_map(2));
    write_file(path / "level.json",
               R"({"goal": {"screen": 1, "x": 400, "y": 0, "width": 80, "height": 360}, "title": ")" + title + "\"}");
    return path;
}

void ShellFixture::install(const std::string& sample_mod) const {
    write_file(folder / "mods" / (sample_mod + ".so"), read_file(binary_dir() / "mods" / (sample_mod + ".so")));
}

void ShellFixture::start(PlayOptions options) {
    pad.reset();
    pads.reset();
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
    shell.emplace(tower::game(), *session, options, 3);
}

void ShellFixture::read_pads() {
    for (const host::WindowEvent& event : pads ? pads->poll() : std::vector<host::WindowEvent>{}) shell->handle(event);
}

void ShellFixture::wait(int frames) {
    while (frames-- > 0) {
        read_pads();
        shell->advance();
        static_cast<void>(session->best_ticks()); // waits for any proof, so that each takes one frame
    }
}

void ShellFixture::key(const std::string& name, bool down) {
    static const std::vector<std::string> names = host::key_names();
    const auto place = std::ranges::find(names, name);
    if (place == names.end() && !name.empty()) throw Error{"there is no key " + name};
    shell->handle(host::Press{host::Device::keyboard, name, down, static_cast<int>(place - names.begin())});
}

void ShellFixture::hold(const std::string& name, int frames) {
    key(name, true);
    wait(frames);
    key(name, false);
}

void ShellFixture::tap(std::initializer_list<std::string> names) {
    for (const std::string& name : names) {
        hold(name, 1);
        wait(1);
    }
}

void ShellFixture::plug_in(const PadModel& model) {
    if (!pads) pads.emplace();
    pad.emplace(model);
    read_pads();
}

void ShellFixture::tap_pad(int button) {
    for (const bool down : {true, false}) {
        pad->press(button, down);
        wait(1);
    }
}

void ShellFixture::tap_hat(Uint8 direction) {
    for (const Uint8 directions : {direction, Uint8{SDL_HAT_CENTERED}}) {
        pad->tilt_hat(directions);
        wait(2);
    }
}

std::string ShellFixture::page() {
    if (!shell->in_menu()) return "play";
    const host::Page shown = shell->menus().page();
    return shown.look == host::PageStyle::title ? "title" : shown.title;
}

host::Row ShellFixture::row() {
    if (!shell->in_menu()) throw Error{"no page is open"};
    const host::Page shown = shell->menus().page();
    return shown.rows.at(shell->menus().cursor().row);
}

void ShellFixture::go_to(const std::string& label) {
    for (int tries = 0; row().label != label; ++tries) {
        if (tries == 100) throw Error{"the page '" + page() + "' has no row '" + label + "'"};
        tap({"Down"});
    }
}

void ShellFixture::choose(std::initializer_list<std::string> labels) {
    for (const std::string& label : labels) {
        go_to(label);
        key("Enter", true);
        key("Enter", false);
    }
}

} // namespace steeple::test
