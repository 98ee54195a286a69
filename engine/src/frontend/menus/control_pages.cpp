// Rebinding the keyboard and the gamepad, and the list of shortcuts.
#include "frontend/menus/pages.hpp"

namespace steeple::host {
namespace {

Row action_row(Shell& shell, Device device, const std::string& action, const std::string& label) {
    Row row{.label = label, .help = "Select one to replace it, or + to add another."};
    for (const std::string& control : shell.options().keys(device).of(action))
        row.keys.push_back(control_label(control));
    if (std::ssize(row.keys) < KeyMap::controls_limit) row.keys.emplace_back(empty_cell);
    row.accept_cell = [&shell, device, action, label](int place) {
        shell.capture(device, label, [&shell, device, action, place](const std::string& control) {
            shell.change([&](Options& it) { it.keys(device).bind(action, place, control); });
        });
    };
    row.clear_cell = [&shell, device, action](int place) {
        shell.change([&](Options& it) { it.keys(device).unbind(action, place); });
    };
    return row;
}

std::vector<ModButton> mod_buttons(Shell& shell) { return Input{shell.session().world().local()}.buttons(); }

void restore_defaults(Shell& shell, Device device) {
    shell.change([&](Options& it) { it.keys(device) = KeyMap::defaults(device); });
    for (const ModButton& button : mod_buttons(shell))
        if (device == Device::keyboard && button.key != button.default_key)
            shell.session().bind_button(button.name, button.default_key);
    shell.menus().pop();
}

Page device_page(Shell& shell, Device device) {
    Page page{.title = device == Device::pad ? "Gamepad" : "Keyboard", .width = 360, .help_lines = 1};
    for (const GameAction& action : game_actions)
        page.rows.push_back(action_row(shell, device, action.name, action.label));
    page.rows[static_cast<int>(Button::up)].help = "Talks to whoever stands near.";
    page.rows[static_cast<int>(Button::down)].help = "Only mods and the menus use it.";
    if (device == Device::keyboard) page.rows.back().help = "Esc always opens the menu too.";

    const std::vector<ModButton> buttons = mod_buttons(shell);
    if (!buttons.empty()) page.rows.push_back(heading("Mods"));
    for (const ModButton& button : buttons) page.rows.push_back(mod_button_row(shell, button, device));
    page.rows.push_back(heading(""));
    page.rows.push_back(action("Restore the defaults", [&shell, device] {
        ask(shell, "Restore?", "Every action on this page gets its first controls back.", "Keep mine",
            action("Restore the defaults", [&shell, device] { restore_defaults(shell, device); }));
    }));
    page.rows.push_back(back_row(shell));
    return page;
}

} // namespace

Row mod_button_row(Shell& shell, const ModButton& button, Device device) {
    const std::string name = button.name;
    const std::string label = button.label.empty() ? name : button.label;
    if (device == Device::pad) return action_row(shell, device, mod_action(name), label);
    const auto bind = [&shell, name](const std::string& key) { shell.session().bind_button(name, key); };
    return {.label = label,
            .help = "A key that the game also uses does both things.",
            .keys = {button.key.empty() ? empty_cell : control_label(button.key)},
            .accept_cell = [&shell, label, bind](int /*cell*/) { shell.capture(Device::keyboard, label, bind); },
            .clear_cell = [bind](int /*cell*/) { bind(""); }};
}

Page keyboard_page(Shell& shell) { return device_page(shell, Device::keyboard); }
Page pad_page(Shell& shell) { return device_page(shell, Device::pad); }

Page shortcuts_page(Shell& shell) {
    const auto shortcut = [](std::string label, std::vector<std::string> keys) {
        return Row{.label = std::move(label), .keys = std::move(keys)};
    };
    const std::string pause = control_label(shell.options().keyboard.of("pause").front());
    return {.title = "Shortcuts",
            .width = 300,
            .browsable = true,
            .rows = {heading("Playing"), shortcut("Timer, ghost, mute", {"Tab", "G", "M"}),
                     shortcut("New game", {"N", "N"}), shortcut("This list", {"H"}), shortcut("Fullscreen", {"F11"}),
                     shortcut("Inspector", {"F1"}), shortcut("Practice mode", {"F2"}), heading("Practice and playback"),
                     shortcut("Hold to rewind", {"R"}), shortcut("Freeze, step a tick", {pause, ",", "."}),
                     shortcut("Skip five seconds", {"[", "]"}), shortcut("First, last tick", {"Home", "End"}),
                     shortcut("Slot, save, load", {"0-9", "F5", "F9"}),
                     shortcut("Go to a screen", {"Page Up", "Page Down"}), heading("Playback"),
                     shortcut("Slower, faster", {"-", "="}), shortcut("Take over", {"T"})}};
}

} // namespace steeple::host
