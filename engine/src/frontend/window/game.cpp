#include "frontend/window/game.hpp"

#include <fmt/core.h>

#include <iostream>

namespace steeple::host {
namespace {

constexpr int rewind_speed = 2;
constexpr int seek_ticks = 300;
constexpr int confirm_window_ticks = 180;

} // namespace

Game::Game(Session& session, const PlayOptions& options, const std::filesystem::path& assets)
    : session_{session}, watcher_{options.watcher}, scene_{assets}, speaker_{assets / "sounds.txt"},
      hud_{assets / "font.txt"}, modes_{.practice = options.practice, .muted = options.muted} {
    after_jump_in_time();
}

Game::~Game() {
    if (generation_ == session_.world_generation()) detach_behaviours(session_.world());
}

void Game::reconnect() {
    if (generation_ != session_.world_generation()) attach_behaviours(session_.world(), wiring_);
    generation_ = session_.world_generation();
    announce(session_.take_messages());
}

void Game::announce(const std::vector<std::string>& messages) {
    for (const std::string& message : messages) {
        std::cerr << "steeple: " << message << '\n';
        say(message);
    }
}

void Game::after_jump_in_time() {
    reconnect();
    scene_.settle();
    speaker_.drop_requests();
    drop_sounds_and_lines(session_.world());
    wait_if_charging();
}

void Game::wait_if_charging() {
    // Going on with the key up would let go of a charge that the player did not choose to.
    const bool charging = Pose{session_.world().player()->get<PoseComponent>()->data().pose} == Pose::charge;
    modes_.waiting = charging && !latch_.is_down(Button::jump) && !session_.playing();
}

void Game::set_button(Button button, int source, bool down) {
    latch_.set(button, source, down);
    if (down && std::exchange(modes_.waiting, false)) latch_.skip_taps();
}

void Game::lose_input() {
    latch_.release_all();
    modes_.rewinding = false;
    modes_.waiting = !session_.playing();
}

void Game::advance() {
    if (watcher_ != nullptr) {
        announce(watcher_->update(session_));
        reconnect();
    }
    if (modes_.rewinding) {
        latch_.skip_taps();
        seek(session_.world().ticks() - rewind_speed);
    } else if (!modes_.waiting) {
        if (session_.paused() || session_.playing())
            latch_.skip_taps();
        else
            wiring_.pressed = latch_.next_tick();
        session_.frame();
        wiring_.pressed = {};
    }
    reconnect();
    hud_.tick(session_);
    if (modes_.muted) drop_sounds_and_lines(session_.world());
    if (modes_.muted) speaker_.drop_requests();
    for (const std::string& complaint : speaker_.play_requests(session_.world())) say(complaint);
    confirm_ticks_ = std::max(confirm_ticks_ - 1, 0);
}

const Canvas& Game::draw() {
    reconnect();
    const bool racing = modes_.ghost && !session_.world().player()->progress().won;
    const std::optional<Ghost> ghost = racing ? session_.ghost(session_.world().ticks()) : std::nullopt;
    reconnect();
    scene_.draw(canvas_, session_.world(), ghost, [this] { hud_.draw(canvas_, session_, modes_); });
    return canvas_;
}

void Game::seek(std::int64_t tick) {
    session_.seek(tick);
    after_jump_in_time();
}

void Game::step_forward() {
    session_.set_paused(true);
    if (session_.world().ticks() < session_.last_tick()) return seek(session_.world().ticks() + 1);
    if (!session_.playing()) wiring_.pressed = latch_.next_tick();
    session_.tick();
    wiring_.pressed = {};
    reconnect();
}

bool Game::may_move_in_time() {
    const bool may = modes_.practice || session_.playing();
    if (!may) say("That key is for practice mode, which F2 switches on.");
    return may;
}

void Game::set_rewinding(bool held) { modes_.rewinding = held && may_move_in_time(); }

void Game::choose_slot(int slot) {
    if (may_move_in_time()) modes_.slot = slot;
}

void Game::ask_for_new_run() {
    const bool nothing_to_lose = session_.world().player()->progress().won && !session_.playing();
    if (!nothing_to_lose && std::exchange(confirm_ticks_, confirm_window_ticks) == 0)
        return say("Press N again to give up your run and start a new one.");
    confirm_ticks_ = 0;
    session_.new_run();
    session_.set_paused(false);
    hud_.clear_messages();
    after_jump_in_time();
}

void Game::go_to_screen(int screen) {
    if (screen < 0 || screen >= session_.world().level()->screen_count())
        return say("There is no screen beyond this one.");
    session_.go_to_screen(screen);
    after_jump_in_time();
}

void Game::run(Command command) {
    switch (command) {
    case Command::pause:
        if (!std::exchange(modes_.waiting, false) || session_.paused()) session_.set_paused(!session_.paused());
        wait_if_charging();
        break;
    case Command::help: modes_.help = !modes_.help; break;
    case Command::splits: modes_.splits = !modes_.splits; break;
    case Command::ghost:
        say((modes_.ghost = !modes_.ghost) ? "The ghost of the best run is on." : "The ghost is off.");
        break;
    case Command::mute: say((modes_.muted = !modes_.muted) ? "Sound is off." : "Sound is on."); break;
    case Command::practice:
        modes_.practice = !modes_.practice;
        say(modes_.practice ? "Practice mode: H lists its keys. A run that uses them sets no record."
                            : "Practice mode is off.");
        break;
    case Command::new_run: ask_for_new_run(); break;
    case Command::slower:
    case Command::faster:
    case Command::take_over: run_playback_command(command); break;
    default:
        if (may_move_in_time()) run_time_command(command);
    }
    reconnect();
}

void Game::run_playback_command(Command command) {
    if (!session_.playing()) return say("That key is for playback, which --inputs FILE starts.");
    if (command != Command::take_over)
        return session_.set_speed(session_.speed() * (command == Command::faster ? 2 : 0.5));
    session_.take_over();
    session_.set_paused(false);
    lose_input();
}

void Game::run_time_command(Command command) {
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
    case Command::save_slot: session_.save_slot(modes_.slot); return say(fmt::format("Saved in slot {}.", modes_.slot));
    case Command::load_slot:
        if (!session_.load_slot(modes_.slot)) return say(fmt::format("Slot {} is empty. F5 fills it.", modes_.slot));
        return after_jump_in_time();
    default: return;
    }
}

} // namespace steeple::host
