#pragma once

#include <steeple/world.hpp>

namespace steeple::host {

/// Snapshots along a run, from which any tick is a short way on. They grow sparser to stay within a fixed amount of
/// memory. Copies share the snapshots.
class Keyframes {
public:
    /// The world's present tick is the first, and is never dropped.
    explicit Keyframes(const World& world) { add(world); }

    [[nodiscard]] std::int64_t first_tick() const { return frames_.front().tick; }
    /// The last one at or before a tick, which must not be before the first.
    [[nodiscard]] const Snapshot& before(std::int64_t tick) const;

    [[nodiscard]] std::int64_t next_tick() const { return frames_.back().tick + interval_; }
    /// Takes one if it is time to.
    void offer(const World& world) {
        if (world.ticks() >= next_tick()) add(world);
    }
    void forget_after(std::int64_t tick);
    /// Puts in front those of `earlier` that come before the first.
    void prepend(Keyframes earlier);

private:
    struct Frame {
        std::int64_t tick;
        std::shared_ptr<const Snapshot> snapshot;

        [[nodiscard]] std::size_t bytes() const;
    };

    void add(const World& world);
    void thin();

    std::vector<Frame> frames_;
    std::int64_t interval_ = 120;
    std::size_t bytes_ = 0;
};

} // namespace steeple::host
