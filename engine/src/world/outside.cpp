#include "world/outside.hpp"

#include "state/mod_buttons.hpp"
#include "support/suggest.hpp"
#include "world/engine.hpp"

#include <fmt/format.h>

#include <set>

namespace steeple {
namespace {

host::Engine& engine_of(const World& world) {
    return static_cast<host::Engine&>(*static_cast<host::Owner*>(world.c_world())->store);
}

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
    Engine& engine = engine_of(world);
    if (!live || !input.events.empty()) engine.input.supply(input.events, live);
    engine.tick(buttons_for(world, input));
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

void host::tell_watchers(World& world, const Name& name, double value, const void* data) {
    Engine& engine = engine_of(world);
    if (engine.section(Presence::simulated).subscribers.empty()) return;
    const Snapshot before = world.snapshot();
    const std::uint64_t hash = world.hash();
    {
        const Busy telling{engine};
        engine.events.emit({name, {}, {}, value, 0, data}, Presence::observed);
    }
    if (world.hash() == hash) return;
    world.restore(before);
    engine.report(fmt::format("a listener changed the simulation on '{}', which is not recorded, so that was undone. "
                              "Post an outside event instead.",
                              name.text));
}

} // namespace steeple
