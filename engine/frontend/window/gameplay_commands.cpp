// What the shortcuts and the inspector do to a game.
#include "frontend/window/gameplay.hpp"
#include "session/session_tools.hpp"

#include <fmt/format.h>

namespace steeple::host {

constexpr int seek_ticks = 300;
constexpr int confirm_window_ticks = 180;

Session& Gameplay::practice_copy() {
    if (session_.playing() || session_.practising()) return session_;
    session_.practise();
    modes_.practice = true;
    say(fmt::format("You are practising in a copy. {} returns to your run.",
                    controls_.label_for("practice", modes_.device)));
    reconnect();
    return session_;
}

void Gameplay::seek(std::int64_t tick) {
    if (std::clamp(tick, session_.first_tick(), session_.last_tick()) != session_.world().ticks())
        practice_copy().seek(tick);
    after_jump_in_time();
}

void Gameplay::step_forward() {
    practice_copy().set_paused(true);
    if (session_.world().ticks() < session_.last_tick()) return seek(session_.world().ticks() + 1);
    if (!session_.playing()) wiring_.pressed = next_buttons();
    session_.tick();
    wiring_.pressed = {};
    reconnect();
}

bool Gameplay::may_move_in_time() {
    const bool may = modes_.practice || session_.playing();
    if (!may)
        say(fmt::format("That key is for practice mode, which {} switches on.",
                        controls_.label_for("practice", modes_.device)));
    return may;
}

void Gameplay::set_rewinding(bool held) { modes_.rewinding = held && may_move_in_time(); }

void Gameplay::choose_slot(int slot) {
    if (may_move_in_time()) modes_.slot = slot;
}

void Gameplay::ask_for_new_run() {
    const bool nothing_to_lose =
        session_.world().player()->progress().won && !session_.playing() && !session_.practising();
    if (!nothing_to_lose && std::exchange(confirm_ticks_, confirm_window_ticks) == 0)
        return say(fmt::format("Press {} again to give up your run and start a new one.",
                               controls_.label_for("new_run", modes_.device)));
    confirm_ticks_ = 0;
    notices_.clear();
    start_new_run();
}

void Gameplay::go_to_screen(int screen) {
    if (screen < 0 || screen >= session_.world().level()->screen_count())
        return say("There is no screen beyond this one.");
    practice_copy().go_to_screen(screen);
    after_jump_in_time();
}

void Gameplay::run(Command command) {
    switch (command) {
    case Command::pause:
        if (!std::exchange(modes_.waiting, false) || session_.paused()) session_.set_paused(!session_.paused());
        wait_if_charging();
        break;
    case Command::mute: say((modes_.muted = !modes_.muted) ? "Sound is off." : "Sound is on."); break;
    case Command::practice:
        if (modes_.practice) return leave_practice();
        modes_.practice = true;
        say(fmt::format("Practice mode: {} lists its keys. They work on a copy of your run.",
                        controls_.label_for("shortcuts", modes_.device)));
        break;
    case Command::new_run: ask_for_new_run(); break;
    case Command::write_back:
        try {
            say(fmt::format("The file is written. The old one is kept as {}.",
                            write_back(session_).filename().string()));
        } catch (const Error& error) {
            say(error.what());
        }
        break;
    case Command::slower:
    case Command::faster:
    case Command::take_over: run_playback_command(command); break;
    default:
        if (may_move_in_time()) run_time_command(command);
    }
    reconnect();
}

void Gameplay::run_playback_command(Command command) {
    if (!session_.playing()) return say("That key is for playback, which --inputs FILE starts.");
    if (command != Command::take_over)
        return session_.set_speed(session_.speed() * (command == Command::faster ? 2 : 0.5));
    session_.take_over();
    modes_.practice = true;
    say(fmt::format("You have taken over. {} writes what you play into the file.",
                    controls_.label_for("write_back", modes_.device)));
    session_.set_paused(false);
    lose_input();
}

void Gameplay::run_time_command(Command command) {
    const std::int64_t now = session_.world().ticks();
    switch (command) {
    case Command::step_back: session_.set_paused(true); return seek(now - 1);
    case Command::step_forward: return step_forward();
    case Command::seek_back: return seek(now - seek_ticks);
    case Command::seek_forward: return seek(now + seek_ticks);
    case Command::seek_start: return seek(session_.first_tick());
    case Command::seek_end: return seek(session_.last_tick());
    case Command::screen_up: return go_to_screen(shown_screen(session_.world()) + 1);
    case Command::screen_down: return go_to_screen(shown_screen(session_.world()) - 1);
    case Command::save_slot:
        session_.save_slot(modes_.slot);
        store_slot(slot_name(modes_.slot));
        return say(fmt::format("Saved in slot {}.", modes_.slot));
    case Command::load_slot:
        try {
            if (!session_.slot_tick(modes_.slot) && !session_.playing() && !session_.save_path().empty() &&
                load_named(slot_name(modes_.slot)))
                return;
        } catch (const Error& error) {
            return say(error.what());
        }
        if (!session_.slot_tick(modes_.slot))
            return say(fmt::format("Slot {} is empty. {} fills it.", modes_.slot,
                                   controls_.label_for("save_slot", modes_.device)));
        practice_copy().load_slot(modes_.slot);
        return after_jump_in_time();
    default: return;
    }
}

} // namespace steeple::host
