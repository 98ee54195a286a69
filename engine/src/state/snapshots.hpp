// Copies a store's state to raw bytes and back.
#pragma once

#include "state/structure.hpp"

#include <steeple/world.hpp>

#include <cstring>

namespace steeple::host {

/// The bytes are every fixed piece in the structure's order, then every list with its length, and last the
/// handles of the disabled objects.
class Snapshots {
public:
    explicit Snapshots(Store& store) : store_{store} {}

    void take(Snapshot& into);
    void restore(const Snapshot& snapshot);

    /// An object's entry, whether it is enabled, and the bytes of each of its pieces.
    using Visit = std::function<void(const Structure::Entry&, bool, std::span<const std::span<const std::byte>>)>;
    /// Goes through a snapshot with no need of its world, so on any thread.
    static const Structure& read(const Snapshot& snapshot, const Visit& visit);
    /// Whether two have the same list of objects, and not merely an equal one, and the same bytes.
    static bool are_alike(const Snapshot& a, const Snapshot& b) {
        return a.structure_ == b.structure_ && a.bytes_.size() == b.bytes_.size() &&
               std::memcmp(a.bytes_.data(), b.bytes_.data(), a.bytes_.size()) == 0;
    }

private:
    void plan_copies();
    void restore_switches(std::span<const std::byte> disabled);

    Store& store_;
    /// The store's `shape_version` when the three below were worked out.
    std::uint64_t version_ = 0;
    std::shared_ptr<const Structure> structure_;
    std::vector<std::span<std::byte>> runs_;
    std::vector<RawList*> lists_;
    std::size_t fixed_size_ = 0;
};

} // namespace steeple::host
