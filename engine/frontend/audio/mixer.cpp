#include "frontend/audio/mixer.hpp"

#include "frontend/audio/synth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace steeple::host {
namespace {

constexpr std::size_t frames_per_read = 1024;
/// Frames of the source to one of the device's. It bounds the work that a high pitch makes.
constexpr float longest_stride = 64;
/// Two speakers at this gain are as loud as one at full.
constexpr float centre_gain = std::numbers::sqrt2_v<float> / 2;

} // namespace

Track::Track(SoundSource source, float first_volume, float first_pitch)
    : volume{first_volume}, pitch{first_pitch}, source_{std::move(source)},
      buffer_(frames_per_read * source_.channels), gain_{std::clamp(first_volume, 0.0F, 1.0F)} {}

Track::Ears Track::next_frame() {
    if (unread_.empty() && !has_ended_) unread_ = std::span{buffer_}.first(source_.read(buffer_));
    if (unread_.empty()) {
        has_ended_ = true;
        return {};
    }
    const std::span frame = unread_.first(source_.channels);
    unread_ = unread_.subspan(source_.channels);
    if (frame.size() == 2) return {static_cast<float>(frame[0]), static_cast<float>(frame[1])};
    const float mean = std::accumulate(frame.begin(), frame.end(), 0.0F) / static_cast<float>(frame.size());
    return {centre_gain * mean, centre_gain * mean};
}

void Track::add_to(std::span<float> stereo) {
    const float stride = std::min(pitch * static_cast<float>(source_.rate) / sample_rate, longest_stride);
    const float target = std::clamp(volume.load(), 0.0F, 1.0F);
    const float gain_step = 2 * (target - gain_) / static_cast<float>(stereo.size());
    for (std::size_t i = 0; i + 1 < stereo.size(); i += 2) {
        for (; between_ >= 1; --between_) {
            from_ = to_;
            to_ = next_frame();
        }
        gain_ += gain_step;
        for (const std::size_t ear : {0, 1})
            stereo[i + ear] += gain_ * (from_[ear] + between_ * (to_[ear] - from_[ear]));
        between_ += stride;
    }
    gain_ = target;
}

std::shared_ptr<Track> Mixer::play(SoundSource source, float volume, float pitch) {
    auto track = std::make_shared<Track>(std::move(source), volume, pitch);
    const std::scoped_lock lock{mutex_};
    std::erase_if(tracks_, [](const std::weak_ptr<Track>& other) { return other.expired(); });
    tracks_.push_back(track);
    return track;
}

void Mixer::render(std::span<std::int16_t> stereo) {
    const std::scoped_lock lock{mutex_};
    sum_.assign(stereo.size(), 0);
    for (const std::weak_ptr<Track>& held : tracks_)
        if (const auto track = held.lock(); track && !track->has_ended()) track->add_to(sum_);
    std::ranges::transform(sum_, stereo.begin(), [](float sample) {
        return static_cast<std::int16_t>(std::clamp(sample, -32768.0F, 32767.0F));
    });
}

} // namespace steeple::host
