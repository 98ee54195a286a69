#include "frontend/window/gameplay.hpp"
#include "base/terminal.hpp"
#include "frontend/hud/run_words.hpp"
#include "session/session_tools.hpp"
#include "world/outside.hpp"
#include "world/presentation/mod_assets.hpp"

#include <steeple/input.hpp>
#include <steeple/task_graph.hpp>

namespace steeple::host {
namespace {

constexpr int rewind_speed = 2;

} // namespace

Gameplay::Gameplay(const Game& game, Session& session, const PlayOptions& options)
    : session_{session}, watcher_{options.watcher}, scene_{game},
      sound_assets_{assets_of(game, *session.world().level(), {})}, modes_{.practice = options.practice,
                                                                           .muted = options.muted} {
    after_jump_in_time();
}

Gameplay::~Gameplay() {
    keep_practice();
    disconnect();
}

void Gameplay::read_assets(const World& world) {
    scene_.enter(world);
    Assets assets = assets_of(definition(), *world.level(), world.mods());
    if (assets != sound_assets_) speaker_.use(assets);
    sound_assets_ = std::move(assets);
}

FileStamps Gameplay::asset_stamps() const {
    namespace fs = std::filesystem;
    constexpr std::size_t watched_limit = 1000;
    std::vector<fs::path> files;
    for (const fs::path& folder : replacement_folders(nullptr, session_.world().mods())) {
        std::error_code error;
        if (folder == definition().assets) continue;
        for (fs::recursive_directory_iterator next{folder, error}; next != end(next) && files.size() < watched_limit;
             next.increment(error))
            files.push_back(next->path());
    }
    return stamps_of(files);
}

void Gameplay::watch_assets() {
    if (!asset_watch_.is_due() || !asset_watch_.look(asset_stamps())) return;
    try {
        forget_image_files(session_.world());
        sound_assets_ = {};
        read_assets(session_.world());
    } catch (const Error& error) {
        announce({error.what()});
    }
}

void Gameplay::reconnect() {
    if (generation_ != session_.world_generation()) {
        try {
            read_assets(session_.world());
        } catch (const Error& error) {
            // What was read last is still good. At first that is the game's own, without what its mods replace.
            if (!generation_) scene_.enter(World{session_.world().level()});
            announce({error.what()});
        }
        attach_behaviours(session_.world(), wiring_);
        gauges_.attach(session_.world());
        history_.open(session_);
        modes_.stored_slots = named_slots(session_);
    }
    generation_ = session_.world_generation();
    announce(session_.take_messages());
}

void Gameplay::disconnect() {
    if (std::exchange(generation_, std::nullopt) != session_.world_generation()) return;
    gauges_.detach();
    detach_behaviours(session_.world());
}

void Gameplay::announce(const std::vector<std::string>& messages) {
    for (const std::string& message : messages) {
        print_message(message);
        say(message);
    }
}

void Gameplay::after_jump_in_time() {
    reconnect();
    scene_.settle(session_.world());
    speaker_.drop_requests();
    drop_sounds_and_lines(session_.world());
    wait_if_charging();
}

void Gameplay::wait_if_charging() {
    // Going on with the key up would let go of a charge that the player did not choose to.
    modes_.waiting = is_charging(session_.world()) && !latch_.is_down(Button::jump) && !session_.playing();
}

void Gameplay::set_options(const Options& options) {
    options_ = options;
    for (const Device device : {Device::keyboard, Device::pad}) controls_.set_bindings(device, options.keys(device));
}

void Gameplay::set_layout(DeviceLayout layout) {
    std::erase_if(layout.labels, [this](const auto& entry) { return !font().can_draw(entry.second); });
    controls_.set_layout(std::move(layout));
}

void Gameplay::set_button(Button button, int source, bool down) {
    latch_.set(button, source, down);
    const bool charging = is_charging(session_.world());
    if (!down || !modes_.waiting || (charging && button != Button::jump)) return;
    modes_.waiting = false;
    latch_.skip_taps();
    if (charging) press_twice_.take_up_charge();
}

void Gameplay::set_mouse_button(MouseButton button, bool down) {
    mouse_held_[detail::raw(button)] = down;
    mouse_tapped_[detail::raw(button)] |= down;
}

void Gameplay::post_pointer() {
    const Vec2 place = scene_.to_world(
        session_.world(), {pointer_.x / zoom_of(definition().view), pointer_.y / zoom_of(definition().view)});
    const auto [left, right] = std::exchange(mouse_tapped_, {});
    if (const auto event =
            event_for_pointer(session_.world(), {place, left || mouse_held_[0], right || mouse_held_[1]}))
        session_.post(*event);
}

void Gameplay::lose_input() {
    mouse_held_ = {};
    latch_.release_all();
    // Observers' buttons have no bit, so they are not in the latch.
    const Input input{session_.world().local()};
    for (const ModButton& button : input.buttons())
        if (button.mask == 0) input.hold(button.name, false);
    modes_.rewinding = false;
    modes_.waiting = !session_.playing();
}

void Gameplay::set_covered(bool covered) {
    if (std::exchange(modes_.covered, covered) == covered) return;
    if (covered) paused_before_menu_ = session_.paused();
    session_.set_paused(covered || paused_before_menu_);
    modes_.rewinding = false;
    latch_.skip_taps();
    wait_if_charging();
}

void Gameplay::begin_afresh() {
    paused_before_menu_ = false;
    session_.set_paused(modes_.covered);
    hud_.clear();
    after_jump_in_time();
}

void Gameplay::store_slot(const std::string& name) {
    if (session_.save_path().empty() || session_.playing()) return;
    try {
        host::save_named(session_, name);
        modes_.stored_slots = named_slots(session_);
    } catch (const Error& error) {
        announce({error.what()});
    }
}

void Gameplay::keep_practice() {
    if (session_.practising()) store_slot(practice_slot);
}

void Gameplay::practise_from(std::optional<int> screen) {
    if (session_.playing()) session_.stop_playing();
    session_.practise();
    modes_.practice = true;
    if (screen) session_.go_to_screen(*screen);
    begin_afresh();
}

void Gameplay::watch(const std::filesystem::path& file) {
    keep_practice();
    session_.play(file);
    ending_skipped_ = false;
    begin_afresh();
}

void Gameplay::start_new_run() {
    keep_practice();
    session_.new_run();
    begin_afresh();
}

bool Gameplay::load_named(const std::string& name) {
    if (!host::load_named(session_, name)) return false;
    modes_.practice = true;
    begin_afresh();
    return true;
}

void Gameplay::stop_playing() {
    keep_practice();
    session_.stop_playing();
    begin_afresh();
}

void Gameplay::leave_practice() {
    modes_.practice = modes_.rewinding = false;
    if (!session_.practising()) return say("Practice mode is off.");
    stop_playing();
    lose_input(); // the climb may be in the air, or on a slope
    notices_.clear();
    say("Practice mode is off. This is your run, as you left it.");
}

void Gameplay::replace_session(const World& trial, const SessionOptions& options) {
    keep_practice();
    try {
        read_assets(trial);
        host::reopen(session_, trial.level(), options);
    } catch (const Error&) {
        read_assets(session_.world());
        throw;
    }
    notices_.clear();
    begin_afresh();
}

bool Gameplay::shows_ending() const {
    const World& world = session_.world();
    if (ending_skipped_ || !world.player()->progress().won) return false;
    if (EndingView::is_running(world)) return true;
    const auto ending = world.local().entities().find("ending");
    const auto graph = ending ? ending->get<TaskGraph>() : Ref<TaskGraph>{};
    return graph && graph->status() == GraphStatus::unfinished;
}

Buttons Gameplay::next_buttons() {
    post_pointer();
    Buttons buttons = latch_.next_tick();
    if (options_.press_twice && charges_jumps(session_.world()))
        buttons.jump = press_twice_.next_tick(buttons.jump, is_charging(session_.world()));
    // Before the tick, which may be the one that wins.
    if (options_.assisted() && !session_.world().player()->progress().won) session_.mark_assisted();
    return shows_ending() ? Buttons{} : buttons;
}

void Gameplay::run_frame() {
    if (modes_.rewinding) {
        latch_.skip_taps();
        return seek(session_.world().ticks() - rewind_speed);
    }
    if (modes_.waiting) return;
    if (session_.playing() && session_.world().ticks() == session_.last_tick() && shows_ending())
        return play_past_end(session_);
    if (session_.paused() || session_.playing())
        latch_.skip_taps();
    else
        wiring_.pressed = next_buttons();
    session_.frame();
    wiring_.pressed = {};
}

void Gameplay::play_sounds() {
    const float percent = modes_.muted ? 0 : 0.01F;
    speaker_.set_volumes(percent * static_cast<float>(options_.effects_volume),
                         percent * static_cast<float>(options_.music_volume));
    speaker_.set_in_menu(session_.paused() || modes_.waiting);
    for (const std::string& complaint : speaker_.play_requests(session_.world())) say(complaint);
}

void Gameplay::advance() {
    if (watcher_ != nullptr) announce(watcher_->update(session_));
    reconnect();
    watch_assets();
    if (!modes_.covered) run_frame();
    reconnect();
    if (!modes_.covered) hud_.tick();
    history_.note(session_);
    if (constexpr int ticks_between_saves = 600; !session_.paused() && !modes_.waiting && !modes_.rewinding &&
                                                 session_.world().ticks() % ticks_between_saves == 0)
        keep_practice();
    notices_.tick();
    play_sounds();
    ending_skipped_ &= session_.world().player()->progress().won;
    confirm_ticks_ = std::max(confirm_ticks_ - 1, 0);
}

const Canvas& Gameplay::draw() {
    reconnect();
    const bool racing = options_.ghost && !session_.world().player()->progress().won && !session_.proving();
    const std::optional<Ghost> ghost = racing ? session_.ghost(session_.world().ticks()) : std::nullopt;
    reconnect();
    gauges_.show_charge_meter(options_.charge_meter);
    const std::vector<Rival> rivals = rivals_of(session_);
    const int zoom = zoom_of(definition().view);
    const Box in_view = scene_.hero_box(session_.world());
    const Box hero{in_view.x * zoom, in_view.y * zoom, in_view.width * zoom, in_view.height * zoom};
    const auto draw_hud = [&] {
        if (!modes_.covered) hud_.draw(canvas_, hero);
    };
    if (zoom == 1) {
        scene_.draw(canvas_, session_.world(), ghost, draw_hud, rivals);
    } else {
        bool has_hud = false;
        scene_.draw(
            small_view_, session_.world(), ghost, [&] { has_hud = true; }, rivals);
        canvas_.for_each_pixel(canvas_.area(),
                               [&](int x, int y, Pixel& pixel) { pixel = small_view_.at(x / zoom, y / zoom); });
        if (has_hud) draw_hud();
    }
    if (!modes_.covered && shows_ending()) ending_.draw(canvas_, font(), session_.world());
    if (!modes_.covered) notices_.draw(canvas_, hud_.floor(), hero);
    return canvas_;
}

} // namespace steeple::host
