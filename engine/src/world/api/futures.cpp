// The copies of a world that mods simulate ahead on.
#include "world/api/tables.hpp"
#include "world/presentation/presentation.hpp"

#include <steeple/c/futures.h>

#include <fmt/format.h>

namespace steeple::host {
namespace {

struct Copy {
    /// The mod's view of the copy, with a writer's rights. The mod's own objects in the copy keep theirs.
    Owner visitor{};
    std::unique_ptr<Engine> engine;
    /// Blocks and tunables, which a restore does not bring, may still be declared before the first tick.
    bool may_be_outdated = false;
};

struct Copies final : System {
    explicit Copies(Store& /*store*/) {}

    std::map<const Owner*, std::array<Copy, STEEPLE_FUTURE_SLOTS>> slots;
    Snapshot snapshot;
};

/// Lets a world that is at rest be copied, though the hook that asks is on its stack.
class AtRest {
public:
    AtRest(Store& store, bool read_only) : store_{store}, busy_{std::exchange(store.busy, 0)}, read_only_{read_only} {
        set_read_only(store_, false);
    }
    AtRest(const AtRest&) = delete;
    ~AtRest() {
        store_.busy = busy_;
        set_read_only(store_, read_only_);
    }

private:
    Store& store_;
    int busy_;
    bool read_only_;
};

Copy& slot_of(Caller caller, std::uint32_t slot) {
    if (slot >= STEEPLE_FUTURE_SLOTS)
        throw Error{fmt::format("there is no future {}. Use a slot from 0 to {}.", slot, STEEPLE_FUTURE_SLOTS - 1)};
    Copy& copy = caller.store.system<Copies>().slots[&caller.owner][slot];
    if (copy.engine != nullptr && copy.engine->busy > 0)
        throw Error{fmt::format("future {} cannot be used from inside one of its own hooks", slot)};
    return copy;
}

Engine& filled(Caller caller, std::uint32_t slot) {
    const Copy& copy = slot_of(caller, slot);
    if (copy.engine == nullptr) throw Error{fmt::format("future {} is empty. Sync it first.", slot)};
    return *copy.engine;
}

steeple_world* fill(Caller caller, Copy& copy, Engine& source) {
    if (copy.engine != nullptr && !copy.may_be_outdated) {
        Snapshot& snapshot = caller.store.system<Copies>().snapshot;
        source.take_snapshot(snapshot);
        copy.engine->restore(snapshot);
    } else {
        copy.engine = source.fork();
        copy.engine->is_copy = true;
        copy.may_be_outdated = source.state().frame == 0;
        copy.visitor = copy.engine->owner(caller.owner.id);
        copy.visitor.presence = Presence::simulated;
        copy.visitor.structure_version = &copy.engine->version;
    }
    copy.visitor.error = nullptr;
    return &copy.visitor;
}

bool is_copy(Caller caller) { return caller.store.is_copy; }

steeple_world* sync(Caller caller, std::uint32_t slot) {
    if (is_copy(caller)) return nullptr;
    Engine& engine = caller.engine();
    const Presentation& show = engine.system<Presentation>();
    const bool read_only = show.layers.running() || show.sounds.filters.running() || show.lines.filters.running();
    // Anything on the stack but this call and the hook's own caller may be halfway through a change.
    const int callers = engine.busy - 1;
    if (engine.setting_up || (!read_only && callers > (engine.in_output_pass ? 1 : 0)))
        throw Error{"the world cannot be copied while it is changing. Sync a future in a layer's hook, a filter or an "
                    "output behaviour's update."};
    Copy& copy = slot_of(caller, slot);
    if (caller.owner.library != nullptr) engine.has_been_foreseen = true;
    const AtRest resting{engine, read_only};
    return fill(caller, copy, engine);
}

steeple_world* branch(Caller caller, std::uint32_t slot, std::uint32_t from_slot) {
    Engine& source = filled(caller, from_slot);
    if (slot == from_slot) throw Error{fmt::format("future {} cannot branch into itself. Use another slot.", slot)};
    return fill(caller, slot_of(caller, slot), source);
}

bool tick(Caller caller, std::uint32_t slot, steeple_buttons buttons) {
    try {
        filled(caller, slot).tick(std::bit_cast<Buttons>(buttons));
        return true;
    } catch (const Fault&) { // its owner answers for it if the real world ever gets there
        return false;
    }
}

void release(Caller caller, std::uint32_t slot) { slot_of(caller, slot).engine.reset(); }

} // namespace

const steeple_futures_table futures_table{.size = sizeof futures_table,
                                          .sync = exported<sync>,
                                          .branch = exported<branch>,
                                          .tick = exported<tick>,
                                          .release = exported<release>,
                                          .is_copy = exported<is_copy>};

} // namespace steeple::host
