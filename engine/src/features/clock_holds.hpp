// What keeps the world clock still. Each hold is an object, so that mods need not know of each other's.
#pragma once

#include "state/builder.hpp"

namespace steeple::host {

class ClockHolds final : public System {
public:
    explicit ClockHolds(Store& store) : store_{store} { store.define(Hold::kind, make_native<Hold>); }

    Object& add(Owner& creator, bool freezes = false) {
        if (creator.presence != Presence::simulated) throw Error{"only the simulation can hold the clock"};
        return store_.create(store_.kind(Hold::kind), store_.section(Presence::simulated), creator,
                             freezes ? "freeze" : "clock hold");
    }
    [[nodiscard]] bool any() const {
        for (const Object* hold : holds_)
            if (hold->enabled) return true;
        return false;
    }
    [[nodiscard]] bool is_frozen() const {
        constexpr Id freeze = steeple_id_of("freeze");
        for (const Object* hold : holds_)
            if (hold->enabled && hold->name_id == freeze) return true;
        return false;
    }
    void unlink_all() override { holds_.clear(); }

private:
    class Hold final : public Native {
    public:
        static constexpr auto kind = "steeple.clock_hold";
        explicit Hold(Builder& builder) : Native{builder, 0} {}
        void link() override { store.system<ClockHolds>().holds_.push_back(&object); }
        void on_destroying() override { std::erase(store.system<ClockHolds>().holds_, &object); }
    };

    Store& store_;
    std::vector<const Object*> holds_;
};

} // namespace steeple::host
