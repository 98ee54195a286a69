#include "frontend/sound/synth.hpp"

#include "frontend/art/noise.hpp"

#include <numbers>

namespace steeple::host {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr float samples_per_ms = sample_rate / 1000.0F;
constexpr float longest_ms = 10000;
/// Failed jumps repeat endlessly, so every tone loses its treble above this.
constexpr float tone_cutoff_hz = 2400;

using Wave = float (*)(float phase, int sample);

Wave wave_named(const std::string& name, const AssetLine& line) {
    if (name == "sine") return [](float phase, int) { return std::sin(phase * full_turn); };
    if (name == "triangle") return [](float phase, int) { return 4 * std::abs(phase - 0.5F) - 1; };
    if (name == "pulse") return [](float phase, int) { return phase < 0.35F ? 1.0F : -0.54F; };
    if (name == "noise") return [](float, int sample) { return 4 * chance(sample) - 2; };
    line.reject("there is no wave '" + name + "'. Choose sine, triangle, pulse or noise.");
}

void add_voice(std::vector<float>& sum, const AssetLine& line) {
    const std::vector<std::string> words = line.words();
    if (words.size() != 6)
        line.reject("this is not a voice. Write a wave, two frequencies, a start, a length and a volume.");
    const Wave wave = wave_named(words[0], line);
    const float first_hz = line.number(words[1], 1, 20000);
    const float last_hz = line.number(words[2], 1, 20000);
    const int start = static_cast<int>(line.number(words[3], 0, longest_ms) * samples_per_ms);
    const int length = static_cast<int>(line.number(words[4], 1, longest_ms) * samples_per_ms);
    const float volume = line.number(words[5], 0, 1);

    sum.resize(std::max<std::size_t>(sum.size(), start + length));
    float phase = 0;
    float filtered = 0;
    for (int i = 0; i < length; ++i) {
        const float done = static_cast<float>(i) / static_cast<float>(length);
        const float hz = std::lerp(first_hz, last_hz, done);
        const float cutoff = words[0] == "noise" ? hz : tone_cutoff_hz;
        phase = std::fmod(phase + hz / sample_rate, 1.0F);
        filtered += (wave(phase, i) - filtered) * (1 - std::exp(-full_turn * cutoff / sample_rate));
        const float attack = std::min(static_cast<float>(i) / (3 * samples_per_ms), 1.0F);
        sum[start + i] += filtered * volume * attack * (1 - done) * (1 - done);
    }
}

} // namespace

std::vector<std::int16_t> synthesise(const AssetSection& recipe) {
    if (recipe.lines.empty()) recipe.heading.reject("this sound has no voice. Add one, or remove it.");
    std::vector<float> sum;
    for (const AssetLine& line : recipe.lines) add_voice(sum, line);
    std::vector<std::int16_t> samples(sum.size());
    std::ranges::transform(sum, samples.begin(),
                           [](float level) { return static_cast<std::int16_t>(std::tanh(level) * 16000); });
    return samples;
}

} // namespace steeple::host
