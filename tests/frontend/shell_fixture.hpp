// The game and its menus with no window, driven by the events that a window would pass on.
#pragma once

#include "frontend/input/pads.hpp"
#include "frontend/menus/shell.hpp"
#include "support/files.hpp"
#include "support/paths.hpp"
#include "support/reading.hpp"
#include "support/virtual_pad.hpp"

namespace steeple::test {

/// Sessions are set up as the program does it: from `folder / "data"`, with the mods of `folder / "mods"`.
struct ShellFixture {
    TempFolder folder;
    std::filesystem::path data = folder / "data";
    /// Two screens, and a goal a short walk to the right of the start.
    std::filesystem::path level = write_level(folder / "levels" / "short", "Short");
    std::vector<ModCode> own_mods;
    std::optional<ModWatcher> watcher;
    std::optional<Session> session;
    std::optional<host::Shell> shell;
    std::optional<host::Pads> pads;
    std::optional<VirtualPad> pad;

    static std::filesystem::path write_level(const std::filesystem::path& path, const std::string& title);
    void install(const std::string& sample_mod) const;
    /// Closes whatever was open, and unplugs the pad. It starts muted.
    void start(PlayOptions options = {});

    void wait(int frames);
    void key(const std::string& name, bool down);
    /// Each is down for a frame, and up for one.
    void tap(std::initializer_list<std::string> names);
    void hold(const std::string& name, int frames);
    /// In place of any other. `wait` passes on what it does.
    void plug_in(const PadModel& model);
    void read_pads();
    void tap_pad(int button);
    void tap_hat(Uint8 direction);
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
