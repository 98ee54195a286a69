#include "frontend/window/game.hpp"

#include <steeple/input.hpp>
#include <steeple/task_graph.hpp>
#include <steeple/terminal.hpp>

namespace steeple::host {
namespace {

constexpr int rewind_speed = 2;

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

} // namespace steeple::host
