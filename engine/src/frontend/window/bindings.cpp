#include "frontend/window/bindings.hpp"

#include <steeple/input.hpp>

namespace steeple::host {
namespace {

constexpr auto command_keys = std::to_array<std::pair<std::string_view, Command>>({
    {"M", Command::mute},
    {"F2", Command::practice},
    {"N", Command::new_run},
    {"Comma", Command::step_back},
    {"Period", Command::step_forward},
    {"LeftBracket", Command::seek_back},
    {"RightBracket", Command::seek_forward},
    {"Home", Command::seek_start},
    {"End", Command::seek_end},
    {"F5", Command::save_slot},
    {"F9", Command::load_slot},
    {"PageUp", Command::screen_up},
    {"PageDown", Command::screen_down},
    {"Minus", Command::slower},
    {"NumMinus", Command::slower},
    {"Equals", Command::faster},
    {"NumPlus", Command::faster},
    {"T", Command::take_over},
});

} // namespace

void press_buttons(const Press& press, Game& game) {
    if (press.control.empty()) return;
    const std::string action = game.options().keys(press.device).action_of(press.control);
    if (!press.down) game.release(press.source);
    for (int button = 0; press.down && button <= static_cast<int>(Button::jump); ++button)
        if (action == game_actions[button].name) game.set_button(Button{button}, press.source, true);

    const Input input{game.session().world().local()};
    for (const ModButton& button : input.buttons()) {
        if (press.device == Device::keyboard ? button.key != press.control : action != mod_action(button.name))
            continue;
        if (button.mask == 0)
            input.hold(button.name, press.down);
        else if (press.down)
            game.set_button(mod_button(std::countr_zero(button.mask)), press.source, true);
    }
}

void run_shortcut(const Press& press, Game& game) {
    const std::string& key = press.control;
    if (key == "R") game.set_rewinding(press.down);
    if (!press.down) return;
    for (const auto& [bound, command] : command_keys)
        if (bound == key) game.run(command);
    if (key.size() == 1 && key[0] >= '0' && key[0] <= '9') game.choose_slot(key[0] - '0');
}

} // namespace steeple::host
