// Tables of functions that one mod offers to others. steeple/c/services.h gives the rules.
#pragma once

#include <steeple/c/services.h>
#include <steeple/object.hpp>

namespace steeple {

/// Good until the hook that asked for it returns: `service->forecast(service.self, 60)`.
template <class Table>
struct Service {
    const Table* table = nullptr;
    void* self = nullptr;

    explicit operator bool() const { return table != nullptr; }
    const Table* operator->() const {
        if (table == nullptr) throw Error{"a service was used that no mod offers. Test it first."};
        return table;
    }
};

struct ServiceOffer {
    std::string name = {};
    std::uint32_t version = 1;
    /// A constant struct of C functions that lasts as long as the library. They must let no exception out.
    const void* table = nullptr;
    /// The object whose instance callers are given. By default, the mod's own.
    Handle provider = {};
    /// None of its functions changes the simulation, so observers may use it.
    bool read_only = false;
};

class Services {
public:
    explicit Services(const WorldView& world) : world_{world.c_world()} {}

    /// Legal before the first tick.
    void offer(const ServiceOffer& offer) const {
        const steeple_service_offer plain{sizeof plain, offer.name.c_str(), offer.version,
                                          offer.table,  offer.provider,     offer.read_only};
        detail::call(world_, world_->services->offer, &plain);
    }
    template <class Table>
    [[nodiscard]] Service<Table> find(Name name, std::uint32_t version = 1) const {
        const steeple_service found = detail::call(world_, world_->services->find, name, version);
        return {static_cast<const Table*>(found.table), found.self};
    }
    /// For a table's functions: the provider, which is a T, from the `self` that they are given.
    template <std::derived_from<Stateful> T>
    static T& provider(void* self) {
        return *static_cast<T*>(static_cast<Stateful*>(self));
    }

private:
    steeple_world* world_;
};

} // namespace steeple
