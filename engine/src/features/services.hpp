// The services on offer. An offer is code, copied to forks; its provider is an object, found by its handle each time.
#pragma once

#include "state/store.hpp"

#include <steeple/c/services.h>

namespace steeple::host {

class ServiceList final : public System {
public:
    explicit ServiceList(Store& store) : store_{store} {}

    void offer(const steeple_service_offer& offer, const Owner& owner);
    void copy_declarations_to(Store& fork) override { fork.system<ServiceList>().offers_ = offers_; }
    [[nodiscard]] steeple_service find(steeple_name name, std::uint32_t version, const Owner& caller) const;

private:
    struct Offer {
        std::string name;
        std::string owner;
        const void* table;
        Handle provider;
        bool read_only;
        bool simulated;
    };

    [[nodiscard]] Handle own_object(const Owner& owner) const;

    Store& store_;
    /// By name and version.
    std::map<std::pair<Id, std::uint32_t>, Offer> offers_;
};

} // namespace steeple::host
