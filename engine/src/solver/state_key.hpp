// Decides which differences between two worlds matter to a route, from what their fields say of themselves.
#pragma once

#include "solver/moves.hpp"
#include "state/store.hpp"

#include <unordered_set>

namespace steeple::host {
class Obstacles;
}

namespace steeple::solver {

using host::store_of;

/// What goes on while the player stands still. Such state is a function of time, so the search leaves it out of its
/// keys and tries moves at several times instead.
struct IdleCycles {
    /// The ids of the fields that keep changing.
    std::unordered_set<std::uint64_t> changing;
    /// The world clock's period, which is the wind's.
    int clock_period = 1;
    /// The longest period of any changing field, declared or measured.
    int longest_period = 1;
};

/// Reads one world. The player's motion and the colliders' places are left out of the context: a Place holds them.
class StateKey {
public:
    StateKey(const World& world, IdleCycles idle_cycles);

    /// Watches the world while `idle` runs ticks with no input.
    static IdleCycles find_idle_cycles(const World& world, const std::function<void()>& idle);

    [[nodiscard]] const IdleCycles& idle_cycles() const { return idle_cycles_; }
    [[nodiscard]] std::uint64_t context();
    /// For `Place::colliders`.
    [[nodiscard]] std::array<std::uint64_t, 4> colliders_near(Vec2 position) const;
    /// The hash of each field in the context, by a name for people.
    [[nodiscard]] std::map<std::string, std::uint64_t> itemise();

private:
    /// One field of one object; or, with no field, whether the object exists and is enabled.
    struct Reading {
        std::uint64_t id;
        const host::Object* object;
        const host::Field* field;
        /// Where a plain field of up to 8 bytes is, and which of the 8 bytes there are its own. Null for the others.
        const std::byte* word;
        std::uint64_t mask;
        /// Set for a field of a list, most of which are empty.
        const host::RawList* list = nullptr;
    };

    void refresh();
    void add_readings(const host::Object& object, std::uint64_t parent_id);
    [[nodiscard]] std::uint64_t value_of(const Reading& reading) const;
    [[nodiscard]] std::uint64_t value_of_elements(const Reading& reading) const;

    host::Store& store_;
    host::Obstacles& obstacles_;
    Handle player_body_;
    IdleCycles idle_cycles_;
    /// The store's `shared_version` when the readings were listed.
    std::uint64_t version_ = 0;
    std::vector<Reading> readings_;
};

} // namespace steeple::solver
