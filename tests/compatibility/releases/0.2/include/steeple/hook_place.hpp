// Where a layer or a filter goes among the others.
#pragma once

#include <steeple/events.hpp>

namespace steeple {

/// As in `{.name = "glow.halo", .before = "player"}`. Give at most one anchor.
struct HookPlace {
    /// Also its kind's name, so begin it with the mod's id.
    std::string name;
    std::string before = {};
    std::string after = {};
    std::string instead_of = {};
    /// While the anchor is missing it takes the usual place. Otherwise it is left out then, with a report.
    bool optional = false;
};

enum class Verdict { keep, veto };

namespace detail {

/// Borrows from `place`.
inline steeple_placement placement_of(const HookPlace& place) {
    steeple_placement plain{sizeof plain, place.name.c_str(), nullptr, STEEPLE_APPEND, nullptr, place.optional};
    const auto anchor_to = [&](std::uint32_t side, const std::string& anchor) {
        if (anchor.empty()) return;
        if (plain.anchor != nullptr) throw Error{"'" + place.name + "' has two anchors. Give it one."};
        plain.side = side;
        plain.anchor = anchor.c_str();
    };
    anchor_to(STEEPLE_BEFORE, place.before);
    anchor_to(STEEPLE_AFTER, place.after);
    anchor_to(STEEPLE_REPLACE, place.instead_of);
    return plain;
}

/// Defines `hear(const Event&)` as the listener kind that `place` names, and hands that to a table's `add`.
template <class Hear, class Add, class... More>
Ref<Object> add_hook(steeple_world* world, Add add, const HookPlace& place, Hear hear, More... more) {
    const steeple_placement plain = placement_of(place);
    WorldView{world}.define_as<ListenerFunction<Hear>>(place.name, std::move(hear));
    return {world, call(world, add, &plain, more...)};
}

/// Adds `filter(const WorldView&, Item&)` to the chain of a table that has `add_filter`, `veto` and `replace`.
template <class Item, class Table, class Filter>
Ref<Object> add_filter(steeple_world* world, const Table* table, const HookPlace& place, Filter filter) {
    return add_hook(world, table->add_filter, place, [table, filter](const Event& event) {
        const WorldView view = event.world();
        Item item = Item::from_c(*static_cast<const decltype(item.to_c())*>(event.data));
        if (filter(view, item) == Verdict::veto) return call(view.c_world(), table->veto);
        const auto changed = item.to_c();
        call(view.c_world(), table->replace, &changed);
    });
}

} // namespace detail
} // namespace steeple
