// The goals and the endings of a level whose dressing has some.
#pragma once

#include "frontend/draw/font.hpp"
#include "level/dressing.hpp"

#include <steeple/look.hpp>

namespace steeple::host {

/// A flag and a star at each goal of the screen.
void mark_goals(Canvas& canvas, const Shot& shot);
/// The one that has been won. Null if none has.
const Ending* won_ending(const World& world);

/// The pictures and credits that follow a win, by the ticks since.
class EndingView {
public:
    /// Whether some are still to be shown.
    [[nodiscard]] static bool is_running(const World& world);
    void draw(Canvas& canvas, const Font& font, const World& world);

private:
    std::filesystem::path file_;
    Image picture_;
};

} // namespace steeple::host
