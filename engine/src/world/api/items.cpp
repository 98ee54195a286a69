// The tables for what mods share with each other: items and services.
#include "features/items.hpp"
#include "features/services.hpp"
#include "world/api/data_tables.hpp"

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

void offer(Caller caller, const steeple_service_offer* given) {
    caller.store.system<ServiceList>().offer(read_sized(given, "the service"), caller.owner);
}

steeple_service find_service(Caller caller, steeple_name name, std::uint32_t version) {
    return caller.store.system<ServiceList>().find(name, version, caller.owner);
}

} // namespace

const steeple_items_table* items_table() {
    static constexpr steeple_items_table table{
        sizeof table,     exported<count>, exported<set_item>, exported<add_item>, exported<veto_item_change>,
        exported<item_at>};
    return &table;
}

const steeple_services_table* services_table() {
    static constexpr steeple_services_table table{sizeof table, exported<offer>, exported<find_service>};
    return &table;
}

} // namespace steeple::host
