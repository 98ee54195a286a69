#include <steeple/session.hpp>

#include "session/explain.hpp"
#include "session/session_state.hpp"
#include "session/standing_place.hpp"
#include "world/outside.hpp"

#include <fmt/format.h>

#include <cmath>

namespace steeple {
namespace {

constexpr double slowest = 1.0 / 64;
constexpr double fastest = 1024;

std::optional<std::int64_t> time_in(const host::SplitTimes& splits, const std::string& area) {
    const auto found = splits.find(area);
    return found != splits.end() ? std::optional{found->second} : std::nullopt;
}

} // namespace

Session::Session(Level level, const SessionOptions& options)
    : Session{std::make_shared<const Level>(std::move(level)), options} {}
Session::Session(std::shared_ptr<const Level> level, const SessionOptions& options)
    : state_{std::make_unique<host::SessionState>(std::move(level), options)} {}
Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

void host::reopen(Session& session, std::shared_ptr<const Level> level, const SessionOptions& options) {
    session.flush();
    SessionState& old = SessionState::of(session);
    if (old.save_writer) old.save_writer->unlock();
    Session next{std::move(level), options};
    Notices& notices = SessionState::of(next).notices;
    const std::vector<std::string> last_words = session.take_messages();
    notices.world_generation += session.world_generation();
    notices.messages.insert(notices.messages.begin(), last_words.begin(), last_words.end());
    old.save_writer.reset(); // it has nothing left to write, and no right to
    session = std::move(next);
}

World& Session::world() { return state_->shown_world(); }
const World& Session::world() const { return state_->shown_world(); }
std::uint64_t Session::world_generation() const { return state_->notices.world_generation; }

std::vector<std::string> Session::take_messages() {
    state_->records.proving();
    state_->check_claims();
    std::vector<std::string> messages = std::exchange(state_->notices.messages, {});
    for (std::string& line : state_->surroundings->take_messages()) messages.push_back(std::move(line));
    for (std::string& report : world().take_reports()) messages.push_back(std::move(report));
    if (state_->save_writer)
        for (std::string& message : state_->save_writer->take_messages()) messages.push_back(std::move(message));
    return messages;
}

void Session::frame(Buttons buttons) {
    if (playing()) state_->pick_up_changes();
    state_->shown_world();
    if (paused()) return;
    if (playing())
        set_paused(!state_->playback->play_frame(state_->run().timeline, speed()));
    else
        state_->live_tick({buttons});
}

bool Session::tick(const TickInput& input) {
    if (!playing()) {
        state_->live_tick(input);
        return true;
    }
    return host::play_ticks(*this, 0);
}

bool host::play_ticks(Session& session, std::int64_t last) {
    SessionState& state = SessionState::of(session);
    state.shown_world();
    Timeline& timeline = state.run().timeline;
    if (timeline.now() == timeline.last_tick()) return false;
    timeline.play_ticks(last);
    return true;
}

bool Session::paused() const { return state_->paused; }
void Session::set_paused(bool paused) { state_->set_paused(paused); }

std::int64_t Session::first_tick() const { return state_->run().timeline.first_tick(); }
std::int64_t Session::last_tick() const { return state_->run().timeline.last_tick(); }

void Session::seek(std::int64_t tick) {
    host::Run& run = state_->run();
    tick = std::clamp(tick, first_tick(), last_tick());
    if (tick == run.timeline.now()) return;
    state_->prepare_to_go_back();
    run.timeline.seek(tick);
    if (!playing()) run.note_practice();
    state_->announce_restore();
}

void Session::rewind(std::int64_t ticks) { seek(world().ticks() - std::max<std::int64_t>(ticks, 0)); }

TickAccount Session::explain(std::int64_t tick) {
    host::Timeline& timeline = state_->run().timeline;
    if (tick > 0) timeline.reach_back_to(tick - 1);
    if (first_tick() == last_tick())
        throw Error{fmt::format("there is no tick {} to explain: none has been run", tick)};
    if (tick <= first_tick() || tick > last_tick())
        throw Error{fmt::format("there is no tick {} to explain. Choose one from {} to {}.", tick, first_tick() + 1,
                                last_tick())};
    return host::account_for_tick(timeline.fork_at(tick - 1), timeline.recording().input_after(tick - 1),
                                  timeline.guard());
}

void Session::play(const std::filesystem::path& file) { play(load_inputs(file)); }
void Session::play(const InputFile& inputs) { state_->play(inputs); }
bool Session::playing() const { return state_->playback.has_value(); }
double Session::speed() const { return state_->speed; }

void Session::set_speed(double speed) {
    if (!std::isnan(speed)) state_->speed = std::clamp(speed, slowest, fastest);
}

std::span<const Breakpoint> Session::breakpoints() const {
    if (!playing()) return {};
    return state_->playback->breakpoints();
}

std::optional<std::int64_t> Session::desync() const {
    state_->check_claims();
    return state_->run().desync();
}

void Session::take_over() { state_->take_over(); }
void Session::stop_playing() { state_->stop_playing(); }

void Session::practise() { state_->practise(); }
bool Session::practising() const { return &state_->run() != &state_->live() && !playing(); }

void Session::save_slot(int slot) { state_->run().timeline.save_slot(slot); }

bool Session::load_slot(int slot) {
    host::Run& run = state_->run();
    if (slot_tick(slot)) state_->prepare_to_go_back();
    if (!run.timeline.load_slot(slot)) return false;
    if (!playing()) run.note_practice();
    state_->announce_restore();
    return true;
}

std::optional<std::int64_t> Session::slot_tick(int slot) const { return state_->run().timeline.slot_tick(slot); }

bool Session::go_to_screen(int screen) {
    const int count = world().level()->screen_count();
    const bool exists = screen >= 0 && screen < count;
    std::optional<Vec2> place;
    if (exists) state_->outlasting_mods([&] { place = host::find_standing_place(world(), screen); });
    if (!place) {
        state_->notices.messages.push_back(
            exists ? fmt::format("Screen {} has no place to stand.", screen + 1)
                   : fmt::format("There is no screen {}: the level has {}.", std::int64_t{screen} + 1, count));
        return false;
    }
    take_over();
    state_->live_tick({.spawn = steeple_spawn{*place, true}});
    return true;
}

void Session::enable_step(const std::string& name, bool enabled) {
    state_->edit({.target = host::Edit::Target::step, .name = name, .value = enabled ? 1.0F : 0.0F});
}

void Session::set_tunable(const std::string& name, float value) {
    state_->edit({.target = host::Edit::Target::tunable, .name = name, .value = value});
}

void Session::mark_assisted() { state_->run().info.marks.assisted = true; }

void Session::new_run() { state_->new_run(); }
bool Session::proving() const { return state_->records.proving(); }
Statistics Session::statistics() const { return state_->statistics; }

Marks Session::marks() const {
    state_->records.wait();
    return state_->run().marks();
}

std::optional<std::int64_t> Session::best_ticks() const {
    const host::GhostRun* best = state_->records.best();
    return best != nullptr ? std::optional{best->ticks()} : std::nullopt;
}

std::optional<Ghost> Session::ghost(std::int64_t tick) {
    host::GhostRun* best = state_->records.best();
    return best != nullptr ? best->ghost(tick) : std::nullopt;
}

std::vector<Split> Session::splits() const {
    host::SplitTimes present = state_->run().timeline.splits();
    for (auto& split : present) split.second = std::max<std::int64_t>(split.second - host::untimed_ticks(world()), 0);
    const host::GhostRun* best = state_->records.best();
    std::vector<Split> splits;
    for (const Area& area : world().level()->areas)
        splits.push_back({area.name, time_in(present, area.name),
                          best != nullptr ? time_in(best->splits(), area.name) : std::nullopt});
    return splits;
}

bool Session::flush() { return state_->flush(); }

std::filesystem::path Session::save_path() const {
    return state_->save_writer ? state_->save_writer->folder().save_path() : std::filesystem::path{};
}

std::filesystem::path Session::replay_path() const {
    return state_->save_writer ? state_->save_writer->folder().replay_path(state_->run().name)
                               : std::filesystem::path{};
}

} // namespace steeple
