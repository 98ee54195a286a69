#include "features/items.hpp"

#include "entity/events.hpp"
#include "state/builder.hpp"

#include <steeple/items.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

steeple_event event_of(const Name& name, const steeple_item_change& change, Handle subject) {
    return {name, subject, {}, static_cast<double>(change.after), static_cast<double>(change.before), &change};
}

} // namespace

class ItemStore::Holder final : public Native {
public:
    static constexpr auto kind = "steeple.item";
    static constexpr Id family_id = steeple_id_of(kind);

    explicit Holder(Builder& builder) : Native{builder, family_id}, count{builder.state<std::int32_t>("count")} {}

    void link() override {
        auto& items = store.system<ItemStore>();
        items.holders_.emplace(object.name_id, this);
        items.names_.emplace(object.name, object.name_id);
    }
    void check_destroy() const override {
        throw Error{"item '" + object.name + "' cannot be destroyed. Set its count to 0."};
    }

    std::int32_t& count;
};

ItemStore::ItemStore(Store& store) : store_{store} { store.define(Holder::kind, make_native<Holder>); }

void ItemStore::unlink_all() {
    holders_.clear();
    names_.clear();
}

std::int32_t ItemStore::count(Id item) const {
    std::int64_t total = 0;
    for (auto [next, end] = holders_.equal_range(item); next != end; ++next) total += next->second->count;
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(total, 0, INT32_MAX));
}

bool ItemStore::is_allowed(const steeple_item_change& change) {
    if (std::any_of(proposals_.begin(), proposals_.end(), [&](auto& it) { return it.item == change.name.id; }))
        throw Error{fmt::format("item '{}' cannot change while a change of it is being announced. Veto that one, or "
                                "listen to item_changed.",
                                change.name.text)};
    proposals_.push_back({change.name.id});
    store_.system<Events>().emit(event_of(event::item_changing, change, {}), Presence::simulated);
    const bool vetoed = proposals_.back().vetoed;
    proposals_.pop_back();
    return !vetoed;
}

bool ItemStore::set(steeple_name item, std::int64_t count, Owner& caller) {
    caller.require_writer("change an item");
    if (item.text == nullptr || *item.text == '\0' || steeple_id_of(item.text) != item.id)
        throw Error{"an item needs a name, such as \"my_mod.key\", and that name's id"};
    if (count < 0 || count > INT32_MAX) return false;
    const steeple_item_change change{item, this->count(item.id), static_cast<std::int32_t>(count)};
    if (change.after == change.before) return true;
    if (!is_allowed(change)) return false;

    if (!holders_.contains(item.id))
        store_.create(store_.kind(Holder::kind), store_.section(Presence::simulated),
                      caller.presence == Presence::simulated ? caller : store_.engine(), item.text);
    const auto [first, end] = holders_.equal_range(item.id);
    for (auto next = first; next != end; ++next) next->second->count = 0;
    Holder& kept = *std::min_element(first, end, [](auto& a, auto& b) {
                        return a.second->object.handle.id < b.second->object.handle.id;
                    })->second;
    kept.count = change.after;
    store_.system<Events>().emit(event_of(event::item_changed, change, kept.object.handle), Presence::simulated);
    return true;
}

void ItemStore::veto(const Owner& caller) {
    if (caller.presence != Presence::simulated)
        throw Error{fmt::format("'{}' is an observer or a front end, so it may not veto an item's change", caller.id)};
    if (proposals_.empty()) throw Error{"there is no change to veto. Call this while hearing item_changing."};
    proposals_.back().vetoed = true;
}

steeple_item ItemStore::at(std::size_t index) const {
    for (const auto& [name, id] : names_)
        if (const std::int32_t held = count(id); held > 0 && index-- == 0) return {{id, name.c_str()}, held};
    return {};
}

} // namespace steeple::host
