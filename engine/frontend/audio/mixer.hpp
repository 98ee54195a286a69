// Adds up whatever is playing, each at its own volume and pitch. It knows of no device.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace steeple::host {

struct SoundSource {
    unsigned channels = 1;
    unsigned rate = 0;
    /// Fills in whole frames, the channels' samples in turn, and gives how many samples that was: 0 at the end.
    /// It is called on the device's thread.
    std::function<std::size_t(std::span<std::int16_t>)> read;
};

class Track {
public:
    Track(SoundSource source, float first_volume, float first_pitch);

    /// From 0 to 1.
    std::atomic<float> volume;
    /// 2 is an octave up, and twice as fast.
    std::atomic<float> pitch;

    [[nodiscard]] bool has_ended() const { return has_ended_; }

private:
    friend class Mixer;
    using Ears = std::array<float, 2>;

    void add_to(std::span<float> stereo);
    Ears next_frame();

    SoundSource source_;
    std::vector<std::int16_t> buffer_;
    std::span<const std::int16_t> unread_;
    /// What is heard lies `between_` of the way from one frame of the source to the next.
    Ears from_{}, to_{};
    float between_ = 2;
    /// It follows `volume` over each piece, since a step would click.
    float gain_;
    std::atomic<bool> has_ended_ = false;
};

/// One thread may play sounds while another renders them.
class Mixer {
public:
    /// It sounds until its end, or for as long as the result is held.
    [[nodiscard]] std::shared_ptr<Track> play(SoundSource source, float volume, float pitch);
    /// The next samples at `sample_rate`, left and right in turn.
    void render(std::span<std::int16_t> stereo);

private:
    std::mutex mutex_;
    std::vector<std::weak_ptr<Track>> tracks_;
    std::vector<float> sum_;
};

} // namespace steeple::host
