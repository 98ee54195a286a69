// A store of named items and flags that all mods share. It is state, so it is saved, rewound and forked.
#pragma once

#include <steeple/c/items.h>
#include <steeple/recipe.hpp>

namespace steeple {

namespace event {
/// `Items::change` reads both. `value` is the new count and `detail` the old one.
inline constexpr Name item_changing{"item_changing"}, item_changed{"item_changed"};
} // namespace event

struct Item {
    std::string name;
    std::int32_t count = 0;

    bool operator==(const Item&) const = default;
};

/// An item needs no declaration: each name starts with a count of 0. A flag is an item whose count is 0 or 1.
class Items {
public:
    explicit Items(const WorldView& world) : world_{world.c_world()} {}

    [[nodiscard]] std::int32_t count(Name item) const { return detail::call(world_, world_->items->count, item); }
    [[nodiscard]] bool has(Name item) const { return count(item) > 0; }
    /// These three give false, and change nothing, if the change is vetoed or the count would leave 0 to INT32_MAX.
    bool set(Name item, std::int32_t count) const { return detail::call(world_, world_->items->set, item, count); }
    bool add(Name item, std::int32_t more = 1) const { return detail::call(world_, world_->items->add, item, more); }
    bool set_flag(Name flag, bool on = true) const { return set(flag, on ? 1 : 0); }

    /// Refuses the change that is being announced. Legal while hearing `event::item_changing`.
    void veto() const { detail::call(world_, world_->items->veto); }
    static const steeple_item_change& change(const Event& event) {
        if (event.data == nullptr || !(event.is(event::item_changing) || event.is(event::item_changed)))
            throw Error{"event '" + std::string{event.name.text} + "' is not the change of an item"};
        return *static_cast<const steeple_item_change*>(event.data);
    }

    /// Those whose count is above 0, by name.
    [[nodiscard]] std::vector<Item> list() const {
        for (std::vector<Item> all;;) {
            const steeple_item next = detail::call(world_, world_->items->at, static_cast<std::uint32_t>(all.size()));
            if (next.name.text == nullptr) return all;
            all.push_back({next.name.text, next.count});
        }
    }

private:
    steeple_world* world_;
};

} // namespace steeple
