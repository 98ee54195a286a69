#include "frontend/audio/synth.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

#include <numbers>

#include <steeple/noise.hpp>

namespace steeple::host {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr float samples_per_ms = sample_rate / 1000.0F;
constexpr float longest_ms = 10000;
constexpr std::size_t voice_limit = 32;
/// Failed jumps repeat endlessly, so every tone loses its treble above this.
constexpr float tone_cutoff_hz = 2400;
/// How many samples share one setting of the filter.
constexpr int filter_stride = 32;

enum class Wave { sine, triangle, pulse, noise };

struct Voice {
    Wave wave;
    float first_hz, last_hz;
    /// In samples.
    int start, length;
    float attack;
    float volume;
};

Wave wave_named(const std::string& word, const AssetLine& line) {
    const std::string name = lower_case(word);
    if (name == "sine") return Wave::sine;
    if (name == "triangle") return Wave::triangle;
    if (name == "pulse") return Wave::pulse;
    if (name == "noise") return Wave::noise;
    line.reject(fmt::format("there is no wave {}. Choose sine, triangle, pulse or noise.", excerpt(word)));
}

Voice read_voice(const AssetLine& line) {
    const std::vector<std::string> words = line.words();
    if (words.size() != 6 && words.size() != 7)
        line.reject("this is not a voice. Write a wave, two frequencies, a start, a length and a volume.");
    return {.wave = wave_named(words[0], line),
            .first_hz = line.number(words[1], 1, 20000),
            .last_hz = line.number(words[2], 1, 20000),
            .start = static_cast<int>(line.number(words[3], 0, longest_ms) * samples_per_ms),
            .length = static_cast<int>(line.number(words[4], 1, longest_ms) * samples_per_ms),
            .attack = (words.size() == 7 ? line.number(words[6], 3, longest_ms) : 3) * samples_per_ms,
            .volume = line.number(words[5], 0, 1)};
}

std::vector<Voice> read_voices(const AssetSection& recipe) {
    if (recipe.lines.empty()) recipe.heading.reject("this sound has no voice. Add one, or remove it.");
    if (recipe.lines.size() > voice_limit)
        recipe.heading.reject(fmt::format("this sound has too many voices. Give it at most {}.", voice_limit));
    std::vector<Voice> voices;
    for (const AssetLine& line : recipe.lines) voices.push_back(read_voice(line));
    return voices;
}

/// `phase` is from 0 to 1.
float level_of(Wave wave, float phase, int sample) {
    switch (wave) {
    case Wave::sine: return std::sin(phase * full_turn);
    case Wave::triangle: return phase < 0.75F ? 1 - 4 * std::abs(phase - 0.25F) : 4 * phase - 4;
    case Wave::pulse: return phase < 0.35F ? 1.0F : -0.54F;
    case Wave::noise: break;
    }
    return 4 * noise(sample) - 2;
}

void add_voice(std::vector<float>& sum, const Voice& voice) {
    sum.resize(std::max<std::size_t>(sum.size(), voice.start + voice.length));
    const bool is_noise = voice.wave == Wave::noise;
    float phase = 0;
    float openness = 0;
    // Noise goes through the filter twice, since once leaves a hiss.
    float once = 0;
    float twice = 0;
    for (int i = 0; i < voice.length; ++i) {
        const float done = static_cast<float>(i) / static_cast<float>(voice.length);
        const float hz = voice.first_hz + (voice.last_hz - voice.first_hz) * done;
        if (i % filter_stride == 0)
            openness = 1 - std::exp(-full_turn * (is_noise ? 1.5F * hz : tone_cutoff_hz) / sample_rate);
        phase += hz / sample_rate;
        if (phase >= 1) phase -= 1;
        once += (level_of(voice.wave, phase, voice.start + i) - once) * openness;
        twice += (once - twice) * openness;
        const float attack = std::min(static_cast<float>(i) / voice.attack, 1.0F);
        sum[voice.start + i] += (is_noise ? twice : once) * voice.volume * attack * (1 - done) * (1 - done);
    }
}

} // namespace

void check_recipe(const AssetSection& recipe) { read_voices(recipe); }

std::vector<std::int16_t> synthesise(const AssetSection& recipe) {
    std::vector<float> sum;
    for (const Voice& voice : read_voices(recipe)) add_voice(sum, voice);
    // Turning the whole sound down keeps a chord clean, where clipping its peaks would not.
    float peak = 1;
    for (const float level : sum) peak = std::max(peak, std::abs(level));
    std::vector<std::int16_t> samples(sum.size());
    std::ranges::transform(sum, samples.begin(),
                           [&](float level) { return static_cast<std::int16_t>(level * 16000 / peak); });
    return samples;
}

} // namespace steeple::host
