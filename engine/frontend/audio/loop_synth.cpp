#include "frontend/audio/loop_synth.hpp"

#include "frontend/audio/synth.hpp"

#include <numbers>

#include <steeple/noise.hpp>

namespace steeple::host {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
/// How many frames pass between two looks at the score.
constexpr int control_stride = 64;
constexpr std::size_t ringing_limit = 48;
/// So that a fall through an area starts no tune.
constexpr double lead_in_seconds = 2.5;
constexpr float full_scale = 32768;
/// Far below hearing. It keeps a dying echo out of the denormal numbers, which are slow.
constexpr float floor_level = 1e-12F;

/// Of the first channel, between two samples.
float level_at(const Clip& clip, double position) {
    const auto frame = static_cast<std::size_t>(position);
    const float before = clip.samples[frame * clip.channels];
    const float after = clip.samples[(frame + 1) * clip.channels];
    return (before + (after - before) * static_cast<float>(position - static_cast<double>(frame))) / full_scale;
}

} // namespace

LoopSynth::LoopSynth(LoopRecipe recipe, SoundLibrary& sounds, std::uint32_t seed)
    : recipe_{std::move(recipe)}, random_{seed * 2654435761U + 1}, seed_{seed}, airs_(recipe_.airs.size()),
      instrument_{sounds.find(recipe_.instrument.sound)}, tune_{seed}, tune_start_{lead_in_seconds},
      echo_(static_cast<std::size_t>(recipe_.echo_seconds * sample_rate)) {
    for (const Call& call : recipe_.calls) calls_.push_back({sounds.find(call.sound), between(0, call.mean_seconds)});
}

float LoopSynth::between(float least, float most) {
    return least + (most - least) * static_cast<float>(random_()) / static_cast<float>(std::minstd_rand::max());
}

void LoopSynth::start(const Clip* clip, float pitch, float volume, float pan) {
    if (clip == nullptr || clip->frames() < 2 || ringing_.size() >= ringing_limit) return;
    ringing_.push_back({clip,
                        0,
                        static_cast<double>(pitch) * clip->rate / sample_rate,
                        {volume * std::sqrt((1 - pan) / 2), volume * std::sqrt((1 + pan) / 2)}});
}

void LoopSynth::start_what_is_due(double seconds) {
    for (std::size_t i = 0; i < calls_.size(); ++i) {
        if (seconds < calls_[i].due) continue;
        const Call& call = recipe_.calls[i];
        calls_[i].due = seconds + call.mean_seconds * between(0.4F, 1.6F);
        const float pitch = between(0.9F, 1.1F);
        const float volume = call.volume * between(0.45F, 1);
        start(calls_[i].clip.get(), pitch, volume, between(-0.8F, 0.8F));
    }
    const Instrument& instrument = recipe_.instrument;
    while (!recipe_.tunes.empty()) {
        const Tune& tune = recipe_.tunes[tune_ % recipe_.tunes.size()];
        const Note& note = tune.notes[note_];
        if (seconds < tune_start_ + static_cast<float>(note.beat) * instrument.beat_seconds) return;
        const auto semitones = static_cast<float>(note.semitones);
        start(instrument_.get(), std::exp2(semitones / 12), instrument.volume * between(0.75F, 1),
              std::clamp(semitones / 36, -0.5F, 0.5F));
        if (++note_ < tune.notes.size()) continue;
        note_ = 0;
        ++tune_;
        tune_start_ += static_cast<float>(tune.beats) * instrument.beat_seconds + instrument.rest_seconds;
    }
}

void LoopSynth::tune_airs(double seconds) {
    const auto ms = static_cast<int>(std::fmod(seconds, 10000) * 1000);
    for (std::size_t i = 0; i < airs_.size(); ++i) {
        const Air& air = recipe_.airs[i];
        const float swell = smooth_noise(ms, air.swell_seconds * 500, static_cast<int>((seed_ * 8 + i) % 65536));
        const float hz = std::lerp(air.low_hz, air.high_hz, swell);
        // The filter passes this share of the noise's power. Making up for it leaves loudness to `volume` alone.
        const float share = pi * hz * air.resonance / sample_rate;
        airs_[i].tuning = std::tan(pi * hz / sample_rate);
        airs_[i].damping = 1 / (1 + airs_[i].tuning * (airs_[i].tuning + 1 / air.resonance));
        airs_[i].gain = 0.2F * air.volume * (0.4F + 0.6F * swell) / std::sqrt(share);
    }
}

LoopSynth::Pair LoopSynth::next_frame() {
    Pair sum{floor_level, floor_level};
    for (std::size_t i = ringing_.size(); i-- > 0;) {
        Ringing& voice = ringing_[i];
        const float level = level_at(*voice.clip, voice.position);
        sum = {sum[0] + level * voice.gain[0], sum[1] + level * voice.gain[1]};
        voice.position += voice.step;
        if (voice.position + 1 < static_cast<double>(voice.clip->frames())) continue;
        voice = ringing_.back();
        ringing_.pop_back();
    }

    // Each echo is duller than the last, and comes from the other side.
    Pair& past = echo_[static_cast<std::size_t>(frame_) % echo_.size()];
    for (std::size_t ear = 0; ear < 2; ++ear) {
        muffled_[ear] += 0.3F * (past[1 - ear] - muffled_[ear]);
        sum[ear] += recipe_.echo_volume * muffled_[ear];
    }
    past = sum;

    for (AirState& air : airs_)
        for (std::size_t ear = 0; ear < 2; ++ear) {
            const float band = air.damping * (air.band[ear] + air.tuning * (between(-1, 1) - air.low[ear]));
            const float low = air.low[ear] + air.tuning * band;
            air.band[ear] = 2 * band - air.band[ear];
            air.low[ear] = 2 * low - air.low[ear];
            sum[ear] += air.gain * low;
        }
    return sum;
}

void LoopSynth::render(std::span<std::int16_t> stereo) {
    for (std::size_t i = 0; i + 1 < stereo.size(); i += 2, ++frame_) {
        if (frame_ % control_stride == 0) {
            const double seconds = static_cast<double>(frame_) / sample_rate;
            start_what_is_due(seconds);
            tune_airs(seconds);
        }
        const Pair frame = next_frame();
        for (std::size_t ear = 0; ear < 2; ++ear) {
            const float bent = frame[ear] / std::sqrt(1 + 4 * frame[ear] * frame[ear]); // tends to a half
            stereo[i + ear] = static_cast<std::int16_t>(bent * (full_scale - 2));
        }
    }
}

} // namespace steeple::host
