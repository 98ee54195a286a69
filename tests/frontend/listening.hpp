// Measures sound, for tests that cannot listen. Samples are at 44,100 Hz.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace steeple::test {

using Samples = std::vector<std::int16_t>;

/// The left channel of what SDL's `disk` driver has written so far.
Samples read_recording(const std::filesystem::path& recording);
Samples left_channel(std::span<const std::int16_t> stereo);

/// These two are from 0 to 1 of full scale.
double peak(std::span<const std::int16_t> samples);
double loudness(std::span<const std::int16_t> samples);
/// The root mean square frequency of its power, in Hz.
double brightness(std::span<const std::int16_t> samples);
/// The share of its power that is at one frequency.
double share_at(std::span<const std::int16_t> samples, double hz);

/// The best correlation, from 0 to 1, of any part of `heard` with the first quarter second of `sound`, played at any
/// pitch in the range.
double likeness(const Samples& heard, const Samples& sound, double lowest_pitch = 1, double highest_pitch = 1);

} // namespace steeple::test
