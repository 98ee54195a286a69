#include "features/services.hpp"
#include "world/api/tables.hpp"

#include <steeple/c/services.h>

namespace steeple::host {
namespace {

void offer(Caller caller, const steeple_service_offer* given) {
    caller.store.system<ServiceList>().offer(read_sized(given, "the service"), caller.owner);
}

steeple_service find_service(Caller caller, steeple_name name, std::uint32_t version) {
    return caller.store.system<ServiceList>().find(name, version, caller.owner);
}

} // namespace

const steeple_services_table services_table{
    .size = sizeof services_table, .offer = exported<offer>, .find = exported<find_service>};

} // namespace steeple::host
