#include "frontend/input/bindings.hpp"

#include <steeple/input.hpp>

namespace steeple::host {
namespace {

constexpr auto commands = std::to_array<std::pair<std::string_view, Command>>({
    {"mute", Command::mute},
    {"practice", Command::practice},
    {"new_run", Command::new_run},
    {"step_back", Command::step_back},
    {"step_forward", Command::step_forward},
    {"seek_back", Command::seek_back},
    {"seek_forward", Command::seek_forward},
    {"seek_start", Command::seek_start},
    {"seek_end", Command::seek_end},
    {"save_slot", Command::save_slot},
    {"load_slot", Command::load_slot},
    {"screen_up", Command::screen_up},
    {"screen_down", Command::screen_down},
    {"slower", Command::slower},
    {"faster", Command::faster},
    {"take_over", Command::take_over},
    {"write_back", Command::write_back},
});

} // namespace

void press_buttons(const Press& press, Gameplay& game) {
    if (press.control.empty()) return;
    const std::string action = game.controls().keys(press.device).action_of(press.control);
    if (!press.down) game.release(press.source);
    for (int button = 0; press.down && button <= static_cast<int>(Button::jump); ++button)
        if (action == game_actions[button].name) game.set_button(Button{button}, press.source, true);

    const Input input{game.session().world().local()};
    for (const ModButton& button : input.buttons()) {
        if (press.device == Device::keyboard ? game.controls().position_of_letter(button.key) != press.control
                                             : action != mod_action(button.name))
            continue;
        if (button.mask == 0)
            input.hold(button.name, press.down);
        else if (press.down)
            game.set_button(mod_button(std::countr_zero(button.mask)), press.source, true);
    }
}

void run_shortcut(const std::string& action, bool down, Gameplay& game) {
    if (action == "rewind") game.set_rewinding(down);
    if (!down) return;
    for (const auto& [name, command] : commands)
        if (name == action) game.run(command);
    if (action.starts_with(slot_action_prefix)) game.choose_slot(action.back() - '0');
}

} // namespace steeple::host
