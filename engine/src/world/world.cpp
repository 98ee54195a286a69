#include "world/engine.hpp"

namespace steeple {

World::World() : World{WorldOptions{}} {}
World::World(const WorldOptions& options) : World{host::Engine::assemble(nullptr, options)} {}
World::World(Level level, const WorldOptions& options)
    : World{std::make_shared<const Level>(std::move(level)), options} {}
World::World(std::shared_ptr<const Level> level, const WorldOptions& options)
    : World{host::Engine::assemble(level, options)} {}
World::World(std::unique_ptr<host::Engine> engine) : WorldView{&engine->owner("program")}, engine_{std::move(engine)} {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::tick(Buttons buttons) { engine_->tick(buttons); }
Buttons World::last_input() const { return engine_->last_input(); }
std::span<const Cue> World::cues() const { return engine_->events.cues(); }
std::span<const steeple_event> World::emitted() const { return engine_->events.emitted(); }
std::vector<std::string> World::take_reports() { return std::exchange(engine_->reports, {}); }

Snapshot World::snapshot() const {
    Snapshot taken;
    snapshot(taken);
    return taken;
}
void World::snapshot(Snapshot& into) const { engine_->take_snapshot(into); }
void World::restore(const Snapshot& snapshot) { engine_->restore(snapshot); }
World World::fork() const { return World{engine_->fork()}; }
std::uint64_t World::hash() const { return engine_->hash(); }
SavedState World::save_state() const { return engine_->save_state_later()(); }
std::vector<std::string> World::load_state(const SavedState& state) { return engine_->load_state(state); }

WorldView World::local() const { return WorldView{engine_->section(host::Presence::local).creator}; }
void World::trace_steps(std::function<void(const StepReport&)> observer) {
    engine_->bodies.tracer = std::move(observer);
}

const std::shared_ptr<const Level>& World::level() const { return engine_->terrains.level(); }
const std::vector<ModCode>& World::mods() const { return engine_->origin().mods; }
const std::vector<ModFailure>& World::mod_failures() const { return engine_->origin().failures; }
std::vector<std::string> World::missing_blocks() const { return engine_->terrains.missing_blocks(); }

} // namespace steeple
