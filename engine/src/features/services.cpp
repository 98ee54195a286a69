#include "features/services.hpp"

#include <fmt/format.h>

namespace steeple::host {

Handle ServiceList::own_object(const Owner& owner) const {
    for (const Object* child : store_.root().children)
        if (child->role() == STEEPLE_ROLE_MOD && child->kind.owner == &owner) return child->handle;
    throw Error{fmt::format("'{}' is not a mod, so its service needs a provider", owner.id)};
}

void ServiceList::offer(const steeple_service_offer& offer, const Owner& owner) {
    if (offer.name == nullptr || *offer.name == '\0' || offer.table == nullptr)
        throw Error{"a service needs a name, such as \"weather.forecast\", and a table"};
    store_.require_unstarted(fmt::format("offering service '{}'", offer.name));
    const Object& provider = store_.at(offer.provider.id != 0 ? offer.provider : own_object(owner));
    const bool simulated = owner.presence == Presence::simulated && provider.presence == Presence::simulated;
    const auto [known, is_new] =
        offers_.try_emplace({steeple_id_of(offer.name), offer.version},
                            Offer{offer.name, owner.id, offer.table, provider.handle, offer.read_only, simulated});
    if (!is_new)
        throw Error{fmt::format("version {} of service '{}' is already offered by '{}'. Give this one another name.",
                                offer.version, offer.name, known->second.owner)};
}

steeple_service ServiceList::find(steeple_name name, std::uint32_t version, const Owner& caller) const {
    const auto found = offers_.find({name.id, version});
    if (found == offers_.end()) return {};
    const Offer& offer = found->second;
    if (!offer.simulated && caller.presence == Presence::simulated) return {};
    if (offer.simulated && !offer.read_only && caller.presence == Presence::observed)
        caller.require_writer(fmt::format("use service '{}', which is not read-only", offer.name));
    const Object* provider = store_.find(offer.provider);
    return provider != nullptr && provider->active() ? steeple_service{offer.table, provider->self} : steeple_service{};
}

} // namespace steeple::host
