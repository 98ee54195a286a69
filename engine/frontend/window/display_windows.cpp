#include <steeple/frontend.hpp>

#include "base/windows.hpp"

#include <mmsystem.h>

namespace steeple {

void require_display() {
    if (GetSystemMetrics(SM_CMONITORS) == 0)
        throw Error{"there is no display for the window. Start the game from a desktop session; 'steeple run' needs no "
                    "window."};
    timeBeginPeriod(1); // or a sleep between two ticks could last a whole tick too long
}

} // namespace steeple
