#include "world/engine.hpp"

#include "behaviour/acts/act.hpp"
#include "behaviour/plans/tree.hpp"
#include "behaviour/repair_after_load.hpp"
#include "features/items.hpp"
#include "props/props.hpp"
#include "state/named_state.hpp"
#include "state/state_merge.hpp"
#include "world/api/tables.hpp"
#include "world/migration.hpp"

#include <steeple/player.hpp>
#include <steeple/tick_events.hpp>

#include <fmt/format.h>

#include <cmath>

namespace steeple::host {
namespace {

void restart_timer(Engine& engine) {
    steeple_time& time = engine.state().time;
    time.clock = std::llround(*engine.tunables.slot("timer.restart_clock"));
    const auto player = WorldView{&engine.engine()}.player();
    const auto component = player ? player->get<ProgressComponent>() : Ref<ProgressComponent>{};
    if (!component || component->data().won) return;
    steeple_progress& progress = component->data();
    engine.state().untimed_ticks = time.ticks + 1;
    progress.jumps = progress.splats = 0;
    component->notify_data_changed();
}

} // namespace

Engine::Engine(std::shared_ptr<Registry> shared_registry)
    : Store{std::move(shared_registry), host_tables()}, props{system<physics::Props>()} {
    owner("program");
    system<Acts>();
    system<ItemStore>();
    define(Entity::kind, make_native<Entity>, STEEPLE_ROLE_ENTITY);
    define(Tree::kind, make_native<Tree>, STEEPLE_ROLE_COMPONENT, steeple_id_of(Component::type));
    define_plans(*this);
    input.on_restart = [this] { restart_timer(*this); };
}

void Engine::finish_setup() {
    setting_up = false;
    timer_step_ = tunables.slot("timer.step");
}

std::unique_ptr<Engine> Engine::fork() {
    Snapshot snapshot;
    take_snapshot(snapshot);
    auto copy = std::make_unique<Engine>(registry());
    for (const Owner& known : owners()) {
        Owner& twin = copy->owner(known.id, known.presence);
        twin.library = known.library;
        twin.code = known.code;
    }
    copy_declarations_to(*copy);
    copy->origin_ = origin_;
    copy->owners_of_level_entities = owners_of_level_entities;
    copy->dormant_ = dormant_;
    copy->last_input_ = last_input_;
    copy->finish_setup();
    copy->restore(snapshot);
    return copy;
}

void Engine::tick(const Buttons& buttons) {
    require_between_ticks("a tick");
    schedule.refresh();
    {
        const Busy in_tick{*this};
        ticking = true;
        WorldState& now = state();
        const float step = *timer_step_;
        events.clear_log();
        ++now.frame;
        std::memcpy(&now.buttons, &buttons, offsetof(Buttons, jump) + 1); // not the padding, which snapshots hold
        now.buttons.extra = buttons.extra;
        schedule.run(Pass::devices, step);
        last_input_ = now.buttons;
        input.run();
        events.announce(event::tick_start);
        schedule.run(Pass::input, step);
        schedule.run(Pass::logic, step);
        actors.update();
        graphs.update();
        if (!clock_holds.is_frozen()) props.update();
        if (!clock_holds.any()) ++now.time.clock;
        ++now.time.ticks;
        schedule.run(Pass::verdict, step);
        events.announce(event::tick_end);
        in_output_pass = true;
        schedule.run(Pass::output, step);
        in_output_pass = ticking = false;
    }
    collect();
    if (errors_raised) [[unlikely]]
        collect_errors();
    if (!faults.empty()) [[unlikely]]
        throw_fault();
}

void Engine::throw_busy(const char* what) {
    throw Error{fmt::format("{} is legal only between ticks, and not inside a hook or a listener", what)};
}

void Engine::collect_errors() {
    errors_raised = false;
    for (Owner& caller : owners())
        if (const char* error = std::exchange(caller.error, nullptr))
            faults.push_back({fmt::format("mod '{}': {}", caller.id, error), caller.id});
}

void Engine::throw_fault() {
    // Later ones are most often the first one's consequences; any that is not will happen again.
    const PendingFault first = std::exchange(faults, {}).front();
    throw Fault{first.message, first.owner};
}

void Engine::take_snapshot(Snapshot& into) {
    require_between_ticks("a snapshot");
    snapshots_.take(into);
}

void Engine::restore(const Snapshot& snapshot) {
    require_between_ticks("a restore");
    const std::uint64_t before = version;
    snapshots_.restore(snapshot);
    if (version != before) schedule.invalidate();
    bodies.obstacles.forget();
    props.forget();
    events.clear_log();
    const Busy notifying{*this};
    events.notify_observers();
}

std::uint64_t Engine::hash() { return hash_state(*this, terrains.terrain().block_names()); }

std::function<SavedState()> Engine::save_state_later() {
    require_between_ticks("saving the state");
    Snapshot snapshot;
    snapshots_.take(snapshot);
    const BlockNames names = terrains.terrain().block_names();
    std::vector<SavedObject> dormant;
    for (const SavedObject& object : dormant_)
        if (find(object.handle) == nullptr) dormant.push_back(object);
    return [snapshot = std::move(snapshot), blocks = std::vector(names.begin(), names.end()), setup = origin_->setup,
            dormant = std::move(dormant)] {
        SavedState saved = export_state(snapshot, blocks);
        mark_changes(saved, *setup);
        saved.objects.insert(saved.objects.end(), dormant.begin(), dormant.end());
        return saved;
    };
}

std::vector<std::string> Engine::load_state(const SavedState& saved) {
    require_between_ticks("loading a state");
    const auto has_owner = [this](const std::string& id) {
        return std::any_of(owners().begin(), owners().end(), [&](const Owner& known) { return known.id == id; });
    };
    const auto has_kind = [this](const std::string& name) { return find_kind(name) != nullptr; };
    const auto import = [&](const SavedState& state) {
        MergedState merged = merge_state(state, *origin_->setup, {has_owner, has_kind});
        for (std::string& line : import_state(*this, merged.state, terrains.terrain().block_names()))
            merged.messages.push_back(std::move(line));
        dormant_ = std::move(merged.dormant);
        tunables.complete();
        bodies.obstacles.forget();
        return merged.messages;
    };
    std::vector<std::string> messages = import_and_migrate(*this, saved, import);
    events.clear_log();

    const Busy notifying{*this};
    for (BodyComponent* body : bodies.obstacles.bodies())
        if (body->repair())
            messages.push_back(fmt::format("the position or velocity of '{}' was not finite, and has been repaired",
                                           body->object.parent->name));
    for (std::string& line : repair_behaviours(*this)) messages.push_back(std::move(line));
    events.notify_observers();
    return messages;
}

} // namespace steeple::host
