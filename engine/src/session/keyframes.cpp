#include "session/keyframes.hpp"

#include "base/text_file.hpp"

namespace steeple::host {
namespace {

constexpr std::size_t memory_limit = 40 * mebibyte;
/// Roughly what the allocator, the shared pointer and the list add to each snapshot.
constexpr std::size_t overhead = 128;

} // namespace

std::size_t Keyframes::Frame::bytes() const { return snapshot->size_in_bytes() + overhead; }

const Snapshot& Keyframes::before(std::int64_t tick) const {
    const auto is_early = [&](const Frame& frame) { return frame.tick <= tick; };
    return *std::prev(std::partition_point(frames_.begin() + 1, frames_.end(), is_early))->snapshot;
}

void Keyframes::forget_after(std::int64_t tick) {
    for (; frames_.size() > 1 && frames_.back().tick > tick; frames_.pop_back()) bytes_ -= frames_.back().bytes();
}

void Keyframes::prepend(Keyframes earlier) {
    earlier.forget_after(first_tick() - 1);
    frames_.insert(frames_.begin(), earlier.frames_.begin(), earlier.frames_.end());
    bytes_ += earlier.bytes_;
}

void Keyframes::add(const World& world) {
    frames_.push_back({world.ticks(), std::make_shared<const Snapshot>(world.snapshot())});
    bytes_ += frames_.back().bytes();
    if (bytes_ > memory_limit && frames_.size() > 2) thin();
}

void Keyframes::thin() {
    std::vector<Frame> kept;
    bytes_ = 0;
    for (std::size_t i = 0; i < frames_.size(); i += 2) bytes_ += kept.emplace_back(std::move(frames_[i])).bytes();
    frames_ = std::move(kept);
    interval_ *= 2;
}

} // namespace steeple::host
