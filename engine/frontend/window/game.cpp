#include "frontend/window/game.hpp"

#include <steeple/input.hpp>
#include <steeple/task_graph.hpp>
#include <steeple/terminal.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr int rewind_speed = 2;
constexpr int seek_ticks = 300;
constexpr int confirm_window_ticks = 180;

} // namespace

Game::Game(Session& session, const PlayOptions& options, const std::filesystem::path& assets)
    : session_{session}, watcher_{options.watcher}, scene_{assets}, speaker_{assets / "sounds.txt"},
      font_{assets / "font.txt"}, modes_{.practice = options.practice, .muted = options.muted} {
    after_jump_in_time();
}

Game::~Game() { disconnect(); }

void Game::reconnect() {
    if (generation_ != session_.world_generation()) {
        attach_behaviours(session_.world(), wiring_);
        gauges_.attach(session_.world());
    }
    generation_ = session_.world_generation();
    announce(session_.take_messages());
}

void Game::disconnect() {
    if (std::exchange(generation_, std::nullopt) != session_.world_generation()) return;
    gauges_.detach();
    detach_behaviours(session_.world());
}

void Game::announce(const std::vector<std::string>& messages) {
    for (const std::string& message : messages) {
        print_message(message);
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
    modes_.waiting = is_charging(session_.world()) && !latch_.is_down(Button::jump) && !session_.playing();
}

void Game::set_options(const Options& options) {
    options_ = options;
    for (const Device device : {Device::keyboard, Device::pad}) controls_.set_bindings(device, options.keys(device));
}

void Game::set_layout(DeviceLayout layout) {
    std::erase_if(layout.labels, [this](const auto& entry) { return !font_.can_draw(entry.second); });
    controls_.set_layout(std::move(layout));
}

void Game::set_button(Button button, int source, bool down) {
    latch_.set(button, source, down);
    const bool charging = is_charging(session_.world());
    if (!down || !modes_.waiting || (charging && button != Button::jump)) return;
    modes_.waiting = false;
    latch_.skip_taps();
    if (charging) press_twice_.take_up_charge();
}

void Game::lose_input() {
    latch_.release_all();
    // Observers' buttons have no bit, so they are not in the latch.
    const Input input{session_.world().local()};
    for (const ModButton& button : input.buttons())
        if (button.mask == 0) input.hold(button.name, false);
    modes_.rewinding = false;
    modes_.waiting = !session_.playing();
}

void Game::set_covered(bool covered) {
    if (std::exchange(modes_.covered, covered) == covered) return;
    if (covered) paused_before_menu_ = session_.paused();
    session_.set_paused(covered || paused_before_menu_);
    modes_.rewinding = false;
    latch_.skip_taps();
    wait_if_charging();
}

void Game::begin_afresh() {
    paused_before_menu_ = false;
    session_.set_paused(modes_.covered);
    hud_.clear();
    after_jump_in_time();
}

void Game::start_new_run() {
    session_.new_run();
    begin_afresh();
}

void Game::stop_playing() {
    session_.stop_playing();
    begin_afresh();
}

void Game::leave_practice() {
    modes_.practice = modes_.rewinding = false;
    if (!session_.practising()) return say("Practice mode is off.");
    stop_playing();
    lose_input(); // the climb may be in the air, or on a slope
    notices_.clear();
    say("Practice mode is off. This is your climb, as you left it.");
}

void Game::replace_session(const World& trial, const SessionOptions& options) {
    try {
        scene_.enter(trial);
        session_.reopen(trial.level(), options);
    } catch (const Error&) {
        scene_.enter(session_.world());
        throw;
    }
    notices_.clear();
    begin_afresh();
}

bool Game::shows_ending() const {
    const World& world = session_.world();
    if (ending_skipped_ || !world.player()->progress().won) return false;
    const auto ending = world.local().entities().find("ending");
    const auto graph = ending ? ending->get<TaskGraph>() : Ref<TaskGraph>{};
    return graph && graph->status() == GraphStatus::unfinished;
}

Buttons Game::next_buttons() {
    Buttons buttons = latch_.next_tick();
    if (options_.press_twice) buttons.jump = press_twice_.next_tick(buttons.jump, is_charging(session_.world()));
    // Before the tick, which may be the one that wins.
    if (options_.assisted() && !session_.world().player()->progress().won) session_.mark_assisted();
    return shows_ending() ? Buttons{} : buttons;
}

void Game::run_frame() {
    if (modes_.rewinding) {
        latch_.skip_taps();
        return seek(session_.world().ticks() - rewind_speed);
    }
    if (modes_.waiting) return;
    if (session_.paused() || session_.playing())
        latch_.skip_taps();
    else
        wiring_.pressed = next_buttons();
    session_.frame();
    wiring_.pressed = {};
}

void Game::play_sounds() {
    const float percent = modes_.muted ? 0 : 0.01F;
    speaker_.set_volumes(percent * static_cast<float>(options_.effects_volume),
                         percent * static_cast<float>(options_.music_volume));
    speaker_.set_in_menu(session_.paused() || modes_.waiting);
    for (const std::string& complaint : speaker_.play_requests(session_.world())) say(complaint);
}

void Game::advance() {
    if (watcher_ != nullptr) announce(watcher_->update(session_));
    reconnect();
    if (!modes_.covered) run_frame();
    reconnect();
    if (!modes_.covered) hud_.tick();
    notices_.tick();
    play_sounds();
    ending_skipped_ &= session_.world().player()->progress().won;
    confirm_ticks_ = std::max(confirm_ticks_ - 1, 0);
}

const Canvas& Game::draw() {
    reconnect();
    const bool racing = options_.ghost && !session_.world().player()->progress().won && !session_.proving();
    const std::optional<Ghost> ghost = racing ? session_.ghost(session_.world().ticks()) : std::nullopt;
    reconnect();
    gauges_.show_charge_meter(options_.charge_meter);
    scene_.draw(canvas_, session_.world(), ghost, [this] {
        if (!modes_.covered) hud_.draw(canvas_);
    });
    if (!modes_.covered) draw_notices(canvas_, hud_.floor());
    return canvas_;
}

Session& Game::practice_copy() {
    if (session_.playing() || session_.practising()) return session_;
    session_.practise();
    modes_.practice = true;
    say(fmt::format("You are practising in a copy. {} returns to your climb.", controls_.label_for("practice")));
    reconnect();
    return session_;
}

void Game::seek(std::int64_t tick) {
    if (std::clamp(tick, session_.first_tick(), session_.last_tick()) != session_.world().ticks())
        practice_copy().seek(tick);
    after_jump_in_time();
}

void Game::step_forward() {
    practice_copy().set_paused(true);
    if (session_.world().ticks() < session_.last_tick()) return seek(session_.world().ticks() + 1);
    if (!session_.playing()) wiring_.pressed = next_buttons();
    session_.tick();
    wiring_.pressed = {};
    reconnect();
}

bool Game::may_move_in_time() {
    const bool may = modes_.practice || session_.playing();
    if (!may) say(fmt::format("That key is for practice mode, which {} switches on.", controls_.label_for("practice")));
    return may;
}

void Game::set_rewinding(bool held) { modes_.rewinding = held && may_move_in_time(); }

void Game::choose_slot(int slot) {
    if (may_move_in_time()) modes_.slot = slot;
}

void Game::ask_for_new_run() {
    const bool nothing_to_lose =
        session_.world().player()->progress().won && !session_.playing() && !session_.practising();
    if (!nothing_to_lose && std::exchange(confirm_ticks_, confirm_window_ticks) == 0)
        return say(
            fmt::format("Press {} again to give up your run and start a new one.", controls_.label_for("new_run")));
    confirm_ticks_ = 0;
    notices_.clear();
    start_new_run();
}

void Game::go_to_screen(int screen) {
    if (screen < 0 || screen >= session_.world().level()->screen_count())
        return say("There is no screen beyond this one.");
    practice_copy().go_to_screen(screen);
    after_jump_in_time();
}

void Game::run(Command command) {
    switch (command) {
    case Command::pause:
        if (!std::exchange(modes_.waiting, false) || session_.paused()) session_.set_paused(!session_.paused());
        wait_if_charging();
        break;
    case Command::mute: say((modes_.muted = !modes_.muted) ? "Sound is off." : "Sound is on."); break;
    case Command::practice:
        if (modes_.practice) return leave_practice();
        modes_.practice = true;
        say(fmt::format("Practice mode: {} lists its keys. They work on a copy of your climb.",
                        controls_.label_for("shortcuts")));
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
        if (!session_.slot_tick(modes_.slot))
            return say(fmt::format("Slot {} is empty. {} fills it.", modes_.slot, controls_.label_for("save_slot")));
        practice_copy().load_slot(modes_.slot);
        return after_jump_in_time();
    default: return;
    }
}

} // namespace steeple::host
