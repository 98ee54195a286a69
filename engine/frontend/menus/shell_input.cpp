// How the shell shares out keys, pads and the mouse between play and the menus.
#include "base/text_encoding.hpp"
#include "frontend/input/bindings.hpp"
#include "frontend/menus/pages.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr int capture_seconds = 5, frames_a_second = 60;

/// These work in the menus whatever they are bound to, so that no binding can lock the player out.
constexpr auto menu_controls = std::to_array<std::pair<std::string_view, Move>>({
    {"Up", Move::up},          {"StickUp", Move::up},      {"PadUp", Move::up},         {"Down", Move::down},
    {"StickDown", Move::down}, {"PadDown", Move::down},    {"Left", Move::left},        {"StickLeft", Move::left},
    {"PadLeft", Move::left},   {"Right", Move::right},     {"StickRight", Move::right}, {"PadRight", Move::right},
    {"Enter", Move::accept},   {"NumEnter", Move::accept}, {"South", Move::accept},     {"Escape", Move::back},
    {"East", Move::back},      {"Delete", Move::clear},    {"Backspace", Move::clear},  {"West", Move::clear},
});

constexpr auto menu_actions = std::to_array<std::pair<std::string_view, Move>>({
    {"up", Move::up},
    {"down", Move::down},
    {"left", Move::left},
    {"right", Move::right},
    {"jump", Move::accept},
    {"pause", Move::back},
});

std::optional<Move> move_of(const std::string& control, const std::string& action) {
    for (const auto& [name, move] : menu_controls)
        if (name == control) return move;
    for (const auto& [name, move] : menu_actions)
        if (name == action) return move;
    return std::nullopt;
}

bool is_direction(Move move) { return move <= Move::right; }

} // namespace

void Shell::handle(const WindowEvent& event, const Viewport& viewport) {
    const auto* focus = std::get_if<FocusChanged>(&event);
    if ((focus != nullptr && !focus->focused) || std::holds_alternative<PadUnplugged>(event)) lose_input();
    if (const auto* layout = std::get_if<DeviceLayout>(&event)) game_.set_layout(*layout);
    if (typing_ && in_menu()) return on_typing(event);
    if (const auto* press = std::get_if<Press>(&event)) on_press(*press);
    if (const auto* moved = std::get_if<PointerMoved>(&event)) game_.point_at(viewport.to_picture(moved->at));
    if (const auto* click = std::get_if<Click>(&event))
        game_.set_mouse_button(click->button, click->down && !in_menu());
    if (in_menu() && !capture_) on_mouse(event, viewport);
}

void Shell::lose_input() {
    held_.reset();
    game_.lose_input();
    if (in_menu() || session().playing() || game_.modes().practice || inspecting_ || game_.shows_ending() ||
        is_edited_outside_)
        return;
    pause();
    paused_unasked_ = true;
}

void Shell::pause() {
    if (game_.shows_ending() && !has_shown_win_) return game_.skip_ending();
    open(pause_page);
    game_.set_covered(true);
}

void Shell::respond(const std::function<Response()>& step) {
    const int depth = menus_.depth();

    try {
        const Response response = step();
        if (response != Response::nothing)
            game_.play_sound(response == Response::moved      ? "menu_move"
                             : response == Response::accepted ? "menu_accept"
                                                              : "menu_back");
    } catch (const Fault&) {
        throw;
    } catch (const Error& refusal) {
        game_.say(refusal.what());
    }
    if (menus_.depth() != depth) held_.reset();
    paused_unasked_ &= menus_.depth() == depth;
    at_title_ &= in_menu();
    game_.set_covered(in_menu());
}

void Shell::on_press(const Press& press) {
    if (press.down) game_.note_device(press.device);
    if (!press.down && held_ && held_->source == press.source) held_.reset();
    if (press.down && capture_) return end_capture(press);
    if (press.down && in_menu()) return press_in_menu(press);
    press_in_play(press);
}

void Shell::press_in_play(const Press& press) {
    press_buttons(press, game_);
    const std::string action = game_.controls().keys(press.device).action_of(press.control);
    run_shortcut(action, press.down, game_);
    if (!press.down) return;

    run_window_shortcut(action);
    if (action == "pause") {
        const bool studies = game_.modes().practice || session().playing() || inspecting_;
        return session().paused() || (studies && press.device == Device::keyboard) ? game_.run(Command::pause)
                                                                                   : pause();
    }
    if (press.control == menu_key) pause();
    if (action == "shortcuts") open(shortcuts_page);
    if (action == "timer")
        change([](Options& it) {
            it.timer = it.timer == Timer::splits ? Timer::off : Timer{static_cast<int>(it.timer) + 1};
        });
    if (action == "ghost") {
        change([](Options& it) { it.ghost = !it.ghost; });
        game_.say(options().ghost ? "The ghost of the best run is on." : "The ghost is off.");
    }
    game_.set_covered(in_menu());
}

void Shell::press_in_menu(const Press& press) {
    const std::string action = game_.controls().keys(press.device).action_of(press.control);
    // So that a direction that is still held when play goes on counts at once.
    if (action == "left" || action == "right")
        game_.set_button(action == "left" ? Button::left : Button::right, press.source, true);
    const std::optional<Move> move = move_of(press.control, action);
    if (!move && action == "mute") game_.run(Command::mute);
    if ((!move || (move == Move::clear && menus_.depth() == 1)) && action == "new_run" && !at_title_ &&
        session().world().player()->progress().won) {
        const std::uint64_t before = session().world_generation();
        game_.run(Command::new_run);
        if (session().world_generation() != before) return resume();
    }
    if (!move) run_window_shortcut(action);
    if (!move || deaf_frames_ > 0) return;
    held_.reset();
    if (is_direction(*move)) held_ = {*move, press.source};
    respond([&] { return menus_.move(*move); });
}

void Shell::run_window_shortcut(const std::string& action) {
    if (action == "fullscreen") change([](Options& it) { it.fullscreen = !it.fullscreen; });
    if (action == "inspector") inspecting_ = !inspecting_;
}

void Shell::on_mouse(const WindowEvent& event, const Viewport& viewport) {
    if (const auto* moved = std::get_if<PointerMoved>(&event))
        respond([&] { return menus_.point_at(viewport.to_picture(moved->at)); });
    if (const auto* scrolled = std::get_if<Scrolled>(&event))
        respond([&] { return menus_.move(scrolled->lines > 0 ? Move::up : Move::down); });
    if (const auto* click = std::get_if<Click>(&event); click != nullptr && click->down)
        respond([&] {
            return click->button == MouseButton::left ? menus_.click(viewport.to_picture(click->at))
                                                      : menus_.move(Move::back);
        });
}

void Shell::capture(Device device, const std::string& purpose, std::function<void(const std::string&)> take) {
    capture_ = {device, std::move(take), capture_seconds * frames_a_second};
    menus_.push([this, device, purpose] {
        const int seconds = (capture_->frames_left + frames_a_second - 1) / frames_a_second;
        return Page{.title = purpose,
                    .text = fmt::format(
                        "{} ({})", device == Device::pad ? "Press a button, or push a stick" : "Press a key", seconds),
                    .look = PageStyle::card,
                    .width = 240};
    });
}

void Shell::ask_for_text(const std::string& purpose, std::string text, std::function<void(const std::string&)> take) {
    typing_ = {std::move(text), std::move(take)};
    menus_.push([this, purpose] {
        return Page{.title = purpose, .text = typing_->text + "_", .look = PageStyle::card, .width = 300};
    });
}

void Shell::on_typing(const WindowEvent& event) {
    constexpr std::size_t typed_limit = 256;
    std::string& text = typing_->text;
    if (const auto* typed = std::get_if<Typed>(&event);
        typed != nullptr && typed->character >= ' ' && typed->character != 0x7F && text.size() < typed_limit)
        append_utf8(text, typed->character);
    const auto* press = std::get_if<Press>(&event);
    if (press == nullptr) return;
    if (!press->down) return on_press(*press);
    const std::optional<Move> move = move_of(press->control, "");
    while (move == Move::clear && !text.empty()) {
        const bool is_whole = (static_cast<unsigned char>(text.back()) & 0xC0U) != 0x80; // it begins a character
        text.pop_back();
        if (is_whole) break;
    }
    if (move != Move::accept && move != Move::back) return;
    respond([&] {
        const Typing ended = *std::exchange(typing_, std::nullopt);
        menus_.pop();
        if (move == Move::accept) ended.take(ended.text);
        return move == Move::accept ? Response::accepted : Response::went_back;
    });
}

void Shell::end_capture(const Press& press) {
    const bool cancels = press.control == menu_key || (press.control == "East" && capture_->device == Device::keyboard);
    if (!cancels && press.device != capture_->device) return;
    respond([&] {
        const Capture ended = *std::exchange(capture_, std::nullopt);
        menus_.pop();
        if (cancels) return Response::went_back;
        if (press.control.empty()) throw Error{"That key cannot be bound. Choose another."};
        ended.take(press.control);
        return Response::accepted;
    });
}

} // namespace steeple::host
