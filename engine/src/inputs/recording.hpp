// All that was done to a world, in order: enough to make its run again.
#pragma once

#include "inputs/hashes.hpp"

#include <steeple/input_file.hpp>

namespace steeple::host {

/// A change that was made once `tick` ticks had finished. Making it twice is the same as making it once.
struct Edit {
    enum class Target { step, tunable };

    std::int64_t tick = 0;
    Target target = Target::tunable;
    std::string name;
    /// For a step, 0 is off.
    float value = 0;

    void apply_to(World& world) const;
};

/// The `visible_hash` of the world once `tick` ticks had finished, before any edit made then.
struct Checkpoint {
    std::int64_t tick = 0;
    std::uint64_t hash = 0;
};

class Recording {
public:
    [[nodiscard]] std::int64_t ticks() const { return ends_.empty() ? 0 : ends_.back(); }
    /// Of the tick that follows when `finished` have, which must be fewer than `ticks()`.
    /// It is quickest for ticks that are asked for in order.
    [[nodiscard]] const TickInput& input_after(std::int64_t finished) const {
        if (finished < asked_from_ || finished >= asked_until_) [[unlikely]]
            turn_to(finished);
        return inputs_[asked_span_];
    }
    /// The next tick after that one which ends a span, or has an edit or a checkpoint.
    [[nodiscard]] std::int64_t next_mark_after(std::int64_t finished) const;
    [[nodiscard]] std::vector<InputSpan> spans() const;
    void append(const TickInput& input, std::int64_t count = 1);
    /// Whether the other's inputs begin with all of these.
    [[nodiscard]] bool is_start_of(const Recording& other) const;

    [[nodiscard]] bool restarts_timer() const;
    /// Whether it places the player or restarts the timer, as no player can.
    [[nodiscard]] bool is_staged() const;

    /// Both in the order of their ticks.
    [[nodiscard]] const std::vector<Edit>& edits() const { return edits_; }
    [[nodiscard]] const std::vector<Checkpoint>& checkpoints() const { return checkpoints_; }
    [[nodiscard]] std::span<const Edit> edits_at(std::int64_t tick) const;
    [[nodiscard]] const Checkpoint* checkpoint_at(std::int64_t tick) const;
    /// Each takes the place of one at the same tick that is about the same thing.
    void add(Edit edit);
    void add(Checkpoint checkpoint);

    /// Makes the edits of the world's present tick. Gives the reason if it lacks what one of them names.
    std::optional<std::string> apply_edits(World& world) const;

    void forget_checkpoints_after(std::int64_t tick);
    /// Forgets everything after a tick.
    void truncate(std::int64_t tick);
    /// What happened from one tick to another. Its edits and checkpoints keep their ticks, so that `extend` puts
    /// consecutive slices together again.
    [[nodiscard]] Recording slice(std::int64_t from, std::int64_t to) const;
    void extend(const Recording& next);

private:
    [[nodiscard]] std::size_t span_after(std::int64_t finished) const;
    void turn_to(std::int64_t finished) const;

    std::vector<TickInput> inputs_;
    /// The tick with which each input's span ends.
    std::vector<std::int64_t> ends_;
    std::vector<Edit> edits_;
    std::vector<Checkpoint> checkpoints_;
    /// The span that `input_after` last gave, and ticks that it is known to cover.
    mutable std::size_t asked_span_ = 0;
    mutable std::int64_t asked_from_ = 0;
    mutable std::int64_t asked_until_ = 0;
};

} // namespace steeple::host
