// Simulating ahead on copies of the world. steeple/c/futures.h has the contracts.
#pragma once

#include <steeple/c/futures.h>
#include <steeple/object.hpp>

#include <optional>

namespace steeple {

/// A view of a copy, which its mod may read and write. It is good until its slot is next filled or released.
class Future : public WorldView {
public:
    /// False if some hook failed in it.
    bool tick(Buttons buttons = {}) const {
        return detail::call(real_, real_->futures->tick, slot_, std::bit_cast<steeple_buttons>(buttons));
    }
    /// Makes another slot a copy of this one.
    [[nodiscard]] Future branch(std::uint32_t slot) const {
        return {detail::call(real_, real_->futures->branch, slot, slot_), real_, slot};
    }

private:
    friend class Futures;
    Future(steeple_world* copy, steeple_world* real, std::uint32_t slot) : WorldView{copy}, real_{real}, slot_{slot} {}

    steeple_world* real_;
    std::uint32_t slot_;
};

class Futures {
public:
    explicit Futures(const WorldView& world) : world_{world.c_world()} {}

    /// Makes one of the mod's slots a copy of the present. Empty if this world is itself a copy.
    [[nodiscard]] std::optional<Future> sync(std::uint32_t slot = 0) const {
        steeple_world* copy = detail::call(world_, world_->futures->sync, slot);
        if (copy == nullptr) return {};
        return Future{copy, world_, slot};
    }
    /// Frees a copy before the world does.
    void release(std::uint32_t slot = 0) const { detail::call(world_, world_->futures->release, slot); }
    [[nodiscard]] bool is_copy() const { return detail::call(world_, world_->futures->is_copy); }

private:
    steeple_world* world_;
};

} // namespace steeple
