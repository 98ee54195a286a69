#include "world/presentation/read_only.hpp"

#include <algorithm>

namespace steeple::host {

void set_read_only(Store& store, bool read_only) {
    store.showing_thread = read_only ? std::this_thread::get_id() : std::thread::id{};
    for (Owner& owner : store.owners())
        if (read_only ? owner.presence == Presence::simulated : is_held_back(owner))
            owner.presence = read_only ? Presence::observed : Presence::simulated;
}

void StateGuard::remember(const Store& store) {
    watched_.clear();
    copy_.clear();
    walk(store.root(), [&](const Object& object) {
        for (std::size_t i = 0; object.hashed() && i < object.pieces.size(); ++i) {
            if (object.kind.layout->pieces[i].is_list && object.lists.empty()) continue; // no pointer leads to those
            const std::span<std::byte> bytes = watched_.emplace_back(Watched{&object, object.bytes(i)}).bytes;
            copy_.insert(copy_.end(), bytes.begin(), bytes.end());
        }
        return object.presence == Presence::simulated;
    });
}

const Object* StateGuard::undo_writes() {
    const Object* first = nullptr;
    const std::byte* before = copy_.data();
    for (const auto& [object, bytes] : watched_) {
        if (!std::equal(bytes.begin(), bytes.end(), before)) {
            std::copy_n(before, bytes.size(), bytes.begin());
            if (first == nullptr) first = object;
        }
        before += bytes.size();
    }
    return first;
}

} // namespace steeple::host
