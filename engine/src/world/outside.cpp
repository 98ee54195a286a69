#include "world/outside.hpp"

#include "base/suggest.hpp"
#include "features/buttons.hpp"
#include "world/engine.hpp"

#include <fmt/format.h>

namespace steeple {
namespace {

using host::engine_of;

const host::ModButtons& mod_buttons(const World& world) { return engine_of(world).system<host::ModButtons>(); }

} // namespace

TickInput last_tick_input(const World& world) {
    TickInput input{.buttons = world.last_input(), .events = engine_of(world).input.delivered()};
    if (const std::uint32_t bits = std::exchange(input.buttons.extra, 0)) {
        for (const ModButton& button : mod_buttons(world).all())
            if ((bits & button.mask) != 0) input.mod_buttons.push_back(button.name);
        std::sort(input.mod_buttons.begin(), input.mod_buttons.end());
    }
    return input;
}

std::uint32_t host::mod_button_bits(const World& world, const TickInput& input) {
    std::uint32_t bits = input.buttons.extra & mod_buttons(world).declared_bits();
    for (const std::string& name : input.mod_buttons) bits |= mod_buttons(world).mask_if_known(name);
    return bits;
}

void host::tick_with(World& world, const TickInput& input, bool live) {
    engine_of(world).tick(buttons_for(world, input), input.events, live);
}

std::vector<std::string> host::describe_unknown_buttons(const World& world, std::span<const InputSpan> spans) {
    constexpr std::size_t line_limit = 32;
    const ModButtons& declared = mod_buttons(world);
    std::set<std::string> unknown;
    for (const InputSpan& span : spans)
        for (const std::string& name : span.input.mod_buttons)
            if (unknown.size() < line_limit && declared.mask_if_known(name) == 0) unknown.insert(name);

    std::vector<std::string> known;
    for (const ModButton& button : declared.all())
        if (button.mask != 0) known.push_back(button.name);
    std::vector<std::string> lines;
    for (const std::string& name : unknown)
        lines.push_back(fmt::format("The inputs press '+{}', which does nothing: no mod that is on has that button.{}",
                                    name, known.empty() ? " Enable its mod." : did_you_mean(name, known)));
    return lines;
}

std::set<std::string> host::mods_of_level(const World& world) {
    Engine& engine = engine_of(world);
    const Level& level = *world.level();
    std::set<std::string> ids{level.required_mods.begin(), level.required_mods.end()};
    for (const std::string& block : engine.terrains.terrain().block_names())
        ids.insert(engine.terrains.blocks().find(block)->owner);
    ids.insert(engine.owners_of_level_entities.begin(), engine.owners_of_level_entities.end());
    for (const ModCode& mod : world.mods())
        if (mod.essential || mod.origin.is_of_level) ids.insert(mod.id());
    for (const auto& data : level.mod_data) ids.insert(data.first);
    for (const auto& tunable : level.tunables) ids.insert(engine.tunables.owner_of(tunable.first));
    std::erase_if(ids, [&](const std::string& id) {
        const auto mod = std::ranges::find(world.mods(), id, &ModCode::id);
        return mod == world.mods().end() || mod->category() == ModCategory::observer;
    });
    return ids;
}

std::int64_t host::untimed_ticks(const WorldView& world) {
    return static_cast<Owner*>(world.c_world())->store->state().untimed_ticks;
}

bool host::has_been_foreseen(const World& world) { return engine_of(world).has_been_foreseen; }

void host::tell_watchers(World& world, const Name& name, double value, const void* data) {
    Engine& engine = engine_of(world);
    if (engine.section(Presence::simulated).subscribers.empty()) return;
    const Snapshot before = world.snapshot();
    const std::uint64_t hash = world.hash();
    {
        const Busy telling{engine};
        engine.events.emit({name, {}, {}, value, 0, data}, Presence::observed);
    }
    if (world.hash() != hash) {
        world.restore(before);
        engine.report(fmt::format("a listener changed the simulation on '{}', which is not recorded, so that was "
                                  "undone. Post an outside event instead.",
                                  name.text));
    }
    // The program's own faults are left for the next tick, where it expects them.
    if (engine.faults.empty() || std::ranges::count(world.mods(), engine.faults.front().owner, &ModCode::id) == 0)
        return;
    const PendingFault first = std::exchange(engine.faults, {}).front();
    throw Fault{first.message, first.owner};
}

std::function<SavedState()> host::save_state_later(const World& world) { return engine_of(world).save_state_later(); }

std::optional<OutsideEvent> host::event_for_pointer(const World& world, const steeple_pointer& wanted) {
    const steeple_pointer* now = engine_of(world).input.pointer();
    if (now == nullptr || InputStage::pointer_event(*now) == InputStage::pointer_event(wanted)) return {};
    return InputStage::pointer_event(wanted);
}

bool host::uses_pointer(const World& world) { return engine_of(world).input.pointer() != nullptr; }

} // namespace steeple
