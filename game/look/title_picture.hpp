// The night behind the title screen: a steeple against the moon.
#pragma once

#include <steeple/canvas.hpp>

namespace steeple::tower {

class TitlePicture {
public:
    TitlePicture();

    /// Covers the whole canvas. `frame` counts up, and moves the stars, the mist and the rooks.
    void draw(Canvas& canvas, int frame) const;

private:
    /// What never moves. The land is drawn over what does, wherever it is not see-through.
    Canvas sky_, land_;
};

} // namespace steeple::tower
