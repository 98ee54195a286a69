// Keeps the hooks that only show the game from changing it, whoever owns them.
#pragma once

#include "state/store.hpp"

namespace steeple::host {

/// While it is on, every owner that is part of the simulation has an observer's rights.
void set_read_only(Store& store, bool read_only);

/// Whether the owner has those rights for that reason alone. It still reaches its own classes and the real bytes.
inline bool is_held_back(const Owner& owner) {
    return owner.presence == Presence::observed && owner.structure_version != nullptr;
}

/// Catches the writes that no call can refuse: those through a pointer to state.
class StateGuard {
public:
    void remember(const Store& store);
    /// Puts back what has changed since, and gives the first object that had; null if none.
    const Object* undo_writes();

private:
    struct Watched {
        const Object* object;
        std::span<std::byte> bytes;
    };
    std::vector<Watched> watched_;
    std::vector<std::byte> copy_;
};

} // namespace steeple::host
