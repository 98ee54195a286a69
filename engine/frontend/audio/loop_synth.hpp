// Makes an endless sound a piece at a time, so that it costs nothing before it is heard and never repeats exactly.
#pragma once

#include "frontend/audio/loop_book.hpp"

#include <random>
#include <span>

namespace steeple::host {

class LoopSynth {
public:
    /// It keeps the clips that it needs, and may then be used on another thread. The seed also picks the first tune.
    LoopSynth(LoopRecipe recipe, SoundLibrary& sounds, std::uint32_t seed);

    /// The next samples, left and right in turn. They never pass -6 dBFS.
    void render(std::span<std::int16_t> stereo);

private:
    using Pair = std::array<float, 2>;
    struct AirState {
        /// The two integrators of a state-variable filter for each ear, and its coefficients.
        Pair band{}, low{};
        float tuning = 0, damping = 0, gain = 0;
    };
    struct CallState {
        std::shared_ptr<const Clip> clip;
        double due = 0;
    };
    struct Ringing {
        const Clip* clip;
        double position, step;
        Pair gain;
    };

    /// From `least` to `most`.
    float between(float least, float most);
    void start_what_is_due(double seconds);
    void start(const Clip* clip, float pitch, float volume, float pan);
    void tune_airs(double seconds);
    Pair next_frame();

    LoopRecipe recipe_;
    std::minstd_rand random_;
    std::uint32_t seed_;
    std::int64_t frame_ = 0;
    std::vector<AirState> airs_;
    std::vector<CallState> calls_;
    std::vector<Ringing> ringing_;

    std::shared_ptr<const Clip> instrument_;
    std::size_t tune_;
    std::size_t note_ = 0;
    double tune_start_;

    std::vector<Pair> echo_;
    Pair muffled_{};
};

} // namespace steeple::host
