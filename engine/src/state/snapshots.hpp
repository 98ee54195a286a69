// Copies a store's state to raw bytes and back.
#pragma once

#include "state/structure.hpp"

#include <steeple/world.hpp>

namespace steeple::host {

/// The bytes are every fixed piece in the structure's order, then every list with its length.
class Snapshots {
public:
    explicit Snapshots(Store& store) : store_{store} {}

    void take(Snapshot& into);
    void restore(const Snapshot& snapshot);

private:
    void plan_copies();

    Store& store_;
    /// The store's `shared_version` when the three below were worked out.
    std::uint64_t version_ = 0;
    std::shared_ptr<const Structure> structure_;
    std::vector<std::span<std::byte>> runs_;
    std::vector<RawList*> lists_;
    std::size_t fixed_size_ = 0;
};

} // namespace steeple::host
