// Repeatable randomness for drawing. None of it touches the world's random stream.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace steeple {

/// A number in [0, 1) that depends on nothing but the arguments.
constexpr float noise(int a, int b = 0) {
    std::uint32_t bits = static_cast<std::uint32_t>(a) * 0x9E3779B1U + static_cast<std::uint32_t>(b) * 0x7FEB352DU + 1;
    bits = (bits ^ bits >> 15U) * 0x846CA68BU;
    bits = (bits ^ bits >> 13U) * 0xC2B2AE35U;
    return static_cast<float>((bits ^ bits >> 16U) >> 8U) / 16777216.0F;
}

/// A whole number from `low` to `high`.
constexpr int noise_between(int low, int high, int a, int b = 0) {
    return low + static_cast<int>(noise(a, b) * static_cast<float>(high - low + 1));
}

/// A smooth line in [0, 1) with a bend about every `wavelength` pixels.
inline float smooth_noise(int x, float wavelength, int seed) {
    const float position = static_cast<float>(x) / wavelength;
    const int cell = static_cast<int>(std::floor(position));
    const float part = position - static_cast<float>(cell);
    return std::lerp(noise(cell, seed), noise(cell + 1, seed), part * part * (3 - 2 * part));
}

/// The threshold, between 0 and 1, of a 4 x 4 ordered dither.
constexpr float dither_threshold(int x, int y) {
    constexpr std::array<float, 16> order{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    return (order[(y & 3) * 4 + (x & 3)] + 0.5F) / 16;
}

/// The remainder that is never negative, so that patterns go on above the first screen.
constexpr int wrap(int value, int period) { return (value % period + period) % period; }

} // namespace steeple
