#include "listening.hpp"

#include "support/files.hpp"

#include <algorithm>
#include <complex>
#include <cstring>
#include <numbers>
#include <numeric>

namespace steeple::test {
namespace {

constexpr double rate = 44100;
constexpr double full_scale = 32768;
constexpr double full_turn = 2 * std::numbers::pi;

/// At a twelfth of the rate, which is enough for the game's tones and makes a search quick.
std::vector<double> thinned(const Samples& samples, double pitch) {
    const double stride = 12 * pitch;
    std::vector<double> result;
    for (std::size_t i = 0; static_cast<double>(i + 1) * stride < static_cast<double>(samples.size()); ++i) {
        const auto first = samples.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(i) * stride);
        result.push_back(std::accumulate(first, first + static_cast<std::ptrdiff_t>(stride), 0.0));
    }
    return result;
}

} // namespace

Samples read_recording(const std::filesystem::path& recording) {
    const std::string bytes = exists(recording) ? read_file(recording) : "";
    Samples stereo(bytes.size() / 2);
    if (!stereo.empty()) std::memcpy(stereo.data(), bytes.data(), stereo.size() * 2);
    return left_channel(stereo);
}

Samples left_channel(std::span<const std::int16_t> stereo) {
    Samples left(stereo.size() / 2);
    for (std::size_t i = 0; i < left.size(); ++i) left[i] = stereo[2 * i];
    return left;
}

double peak(std::span<const std::int16_t> samples) {
    int highest = 0;
    for (const int sample : samples) highest = std::max(highest, std::abs(sample));
    return highest / full_scale;
}

double loudness(std::span<const std::int16_t> samples) {
    const double power = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
    return samples.empty() ? 0 : std::sqrt(power / static_cast<double>(samples.size())) / full_scale;
}

double brightness(std::span<const std::int16_t> samples) {
    Samples slopes(samples.size());
    std::adjacent_difference(samples.begin(), samples.end(), slopes.begin());
    return loudness(std::span{slopes}.subspan(1)) / loudness(samples) * rate / full_turn;
}

double share_at(std::span<const std::int16_t> samples, double hz) {
    std::complex<double> sum;
    for (std::size_t i = 0; i < samples.size(); ++i)
        sum += std::polar(1.0, full_turn * hz * static_cast<double>(i) / rate) * (samples[i] / full_scale);
    const double power = 2 * std::norm(sum / static_cast<double>(samples.size()));
    return power > 0 ? power / std::pow(loudness(samples), 2) : 0;
}

double likeness(const Samples& heard, const Samples& sound, double lowest_pitch, double highest_pitch) {
    constexpr double pitch_step = 0.005;
    const std::vector<double> signal = thinned(heard, 1);
    const Samples beginning{sound.begin(), sound.begin() + std::min<std::ptrdiff_t>(std::ssize(sound), 11025)};
    double best = 0;
    for (int step = 0; lowest_pitch + step * pitch_step <= highest_pitch; ++step) {
        const std::vector<double> wanted = thinned(beginning, lowest_pitch + step * pitch_step);
        const double wanted_power = std::inner_product(wanted.begin(), wanted.end(), wanted.begin(), 0.0);
        for (std::size_t start = 0; start + wanted.size() <= signal.size(); ++start) {
            double shared = 0;
            double power = 0;
            for (std::size_t i = 0; i < wanted.size(); ++i) {
                shared += signal[start + i] * wanted[i];
                power += signal[start + i] * signal[start + i];
            }
            if (power > 0) best = std::max(best, shared / std::sqrt(power * wanted_power));
        }
    }
    return best;
}

} // namespace steeple::test
