// A set of objects that each get a turn, oldest first, while the turns add and remove members.
#pragma once

#include "state/store.hpp"

namespace steeple::host {

/// A member's first argument is its serial number, which is structure and so known when it links.
template <class T>
class TurnOrder {
public:
    void insert(T& member) { members_[key_of(member)] = &member; }
    void erase(const T& member) { erasures_ += members_.erase(key_of(member)); }
    [[nodiscard]] bool empty() const { return members_.empty(); }
    void clear() { members_.clear(); }

    /// One that joins ahead of the present turn gets its own in this pass, unless it was made during the pass.
    template <class Turn>
    void for_each(Store& store, const Turn& turn) {
        const std::array newest{store.counters(Presence::simulated).serial, store.counters(Presence::observed).serial,
                                store.counters(Presence::local).serial};
        for (auto next = members_.begin(); next != members_.end();) {
            const auto [key, member] = *next;
            const std::size_t erasures = erasures_;
            if (key.first <= newest[static_cast<std::size_t>(member->object.presence)]) turn(*member);
            next = erasures_ == erasures ? std::next(next) : members_.upper_bound(key);
        }
    }

private:
    using Key = std::pair<std::uint64_t, std::uint64_t>;
    static Key key_of(const T& member) {
        return {static_cast<std::uint64_t>(member.object.argument(0).number()), member.object.handle.id};
    }

    std::map<Key, T*> members_;
    std::size_t erasures_ = 0;
};

} // namespace steeple::host
