// Rebinding the keyboard, the gamepad and the shortcuts.
#include "frontend/menus/pages.hpp"

namespace steeple::host {
namespace {

Row action_row(Shell& shell, Device device, const std::string& action, const std::string& label) {
    Row row{.label = label, .help = "Select one to replace it, or + to add another."};
    const Controls& controls = shell.game().controls();
    for (const std::string& control : controls.keys(device).of(action))
        row.keys.push_back(controls.label(device, control));
    if (std::ssize(row.keys) < KeyMap::controls_limit) row.keys.emplace_back(empty_cell);
    row.accept_cell = [&shell, device, action, label](int place) {
        shell.capture(device, label, [&shell, device, action, place](const std::string& control) {
            shell.rebind(device, [&](KeyMap& keys) { keys.bind(action, place, control); });
        });
    };
    row.clear_cell = [&shell, device, action](int place) {
        shell.rebind(device, [&](KeyMap& keys) { keys.unbind(action, place); });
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

void add_shortcut_rows(Page& page, Shell& shell, Device device) {
    for (const Shortcut& shortcut : shortcuts()) {
        if (!shortcut.heading.empty()) page.rows.push_back(heading(shortcut.heading));
        page.rows.push_back(action_row(shell, device, shortcut.name, shortcut.label));
    }
}

void add_closing_rows(Page& page, Shell& shell, Device device) {
    page.rows.push_back(heading(""));
    page.rows.push_back(action("Restore the defaults", [&shell, device] {
        ask(shell, "Restore?",
            device == Device::pad ? "Every action gets its first buttons back."
                                  : "Every action and every shortcut gets its first keys back.",
            "Keep mine", action("Restore the defaults", [&shell, device] { restore_defaults(shell, device); }));
    }));
    page.rows.push_back(back_row(shell));
}

Page device_page(Shell& shell, Device device) {
    Page page{.title = device == Device::pad ? "Gamepad" : "Keyboard", .width = 360, .help_lines = 1};
    for (const GameAction& action : game_actions)
        page.rows.push_back(action_row(shell, device, action.name, action.label));
    page.rows[static_cast<int>(Button::up)].help = "Talks to whoever stands near.";
    page.rows[static_cast<int>(Button::down)].help = "Only mods and the menus use it.";
    if (device == Device::keyboard)
        page.rows.back().help = "In practice it freezes the picture. Esc always opens the menu.";

    const std::vector<ModButton> buttons = mod_buttons(shell);
    if (!buttons.empty()) page.rows.push_back(heading("Mods"));
    for (const ModButton& button : buttons) page.rows.push_back(mod_button_row(shell, button, device));
    if (device == Device::pad) add_shortcut_rows(page, shell, device);
    add_closing_rows(page, shell, device);
    return page;
}

} // namespace

Row mod_button_row(Shell& shell, const ModButton& button, Device device) {
    const std::string name = button.name;
    const std::string label = button.label.empty() ? name : button.label;
    if (device == Device::pad) return action_row(shell, device, mod_action(name), label);
    const Controls& controls = shell.game().controls();
    const auto bind = [&shell, &controls, name](const std::string& position) {
        const std::string letter = controls.letter_at(position);
        if (letter.empty() && !position.empty()) throw Error{"A mod's button cannot have that key. Choose another."};
        shell.session().bind_button(name, letter);
    };
    return {.label = label,
            .help = "A key that the game also uses does both things.",
            .keys = {button.key.empty() ? empty_cell
                                        : controls.label(Device::keyboard, controls.position_of_letter(button.key))},
            .accept_cell = [&shell, label, bind](int /*cell*/) { shell.capture(Device::keyboard, label, bind); },
            .clear_cell = [bind](int /*cell*/) { bind(""); }};
}

Page keyboard_page(Shell& shell) { return device_page(shell, Device::keyboard); }
Page pad_page(Shell& shell) { return device_page(shell, Device::pad); }

Page shortcuts_page(Shell& shell) {
    Page page{.title = "Shortcuts", .width = 360, .help_lines = 1};
    add_shortcut_rows(page, shell, Device::keyboard);
    add_closing_rows(page, shell, Device::keyboard);
    return page;
}

} // namespace steeple::host
