#include "features/items.hpp"
#include "world/api/tables.hpp"

#include <steeple/c/items.h>

namespace steeple::host {
namespace {

ItemStore& items(Caller caller) { return caller.store.system<ItemStore>(); }

std::int32_t count(Caller caller, steeple_name item) { return items(caller).count(item.id); }
bool set_item(Caller caller, steeple_name item, std::int32_t to) { return items(caller).set(item, to, caller.owner); }
bool add_item(Caller caller, steeple_name item, std::int32_t more) {
    return items(caller).set(item, std::int64_t{count(caller, item)} + more, caller.owner);
}
void veto_item_change(Caller caller) { items(caller).veto(caller.owner); }
steeple_item item_at(Caller caller, std::uint32_t index) { return items(caller).at(index); }

} // namespace

const steeple_items_table items_table{.size = sizeof items_table,
                                      .count = exported<count>,
                                      .set = exported<set_item>,
                                      .add = exported<add_item>,
                                      .veto = exported<veto_item_change>,
                                      .at = exported<item_at>};

} // namespace steeple::host
