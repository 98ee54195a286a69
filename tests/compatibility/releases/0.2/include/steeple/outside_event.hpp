#pragma once

#include <string>

namespace steeple {

/// Something from outside the simulation, such as a chat command, that is part of a tick's input.
struct OutsideEvent {
    /// Up to 64 lower-case letters, digits, '_', '-' and '.', with at least one dot: "chat.gust".
    std::string name;
    /// Finite.
    double value = 0;
    /// Up to 4,096 bytes, none of them 0.
    std::string text = {};

    bool operator==(const OutsideEvent&) const = default;
};

} // namespace steeple
