// Named counts. Each is held by an object that is made when the count first changes.
#pragma once

#include "state/store.hpp"

#include <steeple/c/items.h>

namespace steeple::host {

class ItemStore final : public System {
public:
    explicit ItemStore(Store& store);

    [[nodiscard]] std::int32_t count(Id item) const;
    bool set(steeple_name item, std::int64_t count, Owner& caller);
    void veto(const Owner& caller);
    [[nodiscard]] steeple_item at(std::size_t index) const;

    void unlink_all() override;

private:
    class Holder;
    struct Proposal {
        Id item;
        bool vetoed = false;
    };

    bool is_allowed(const steeple_item_change& change);

    Store& store_;
    /// A save from other mods can bring a second holder of a name. Their counts add up.
    std::multimap<Id, Holder*> holders_;
    std::map<std::string, Id> names_;
    /// The changes that are being announced, the innermost last.
    std::vector<Proposal> proposals_;
};

} // namespace steeple::host
