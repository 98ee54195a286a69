#include "frontend/input/button_latch.hpp"

namespace steeple::host {

void ButtonLatch::set(Button button, int source, bool down) {
    Lane& lane = lanes_[static_cast<std::size_t>(button)];
    const bool was_down = is_down(button);
    if (down)
        lane.sources.insert(source);
    else
        lane.sources.erase(source);
    if (is_down(button) != was_down) ++lane.changes_waiting;
}

void ButtonLatch::release(int source) {
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) set(static_cast<Button>(lane), source, false);
}

void ButtonLatch::skip_taps() {
    for (Lane& lane : lanes_) lane.changes_waiting %= 2;
}

Buttons ButtonLatch::next_tick() {
    for (Lane& lane : lanes_) {
        if (lane.changes_waiting == 0) continue;
        --lane.changes_waiting;
        lane.shown = !lane.shown;
    }
    std::uint32_t extra = 0;
    for (int bit = 0; bit < mod_button_limit; ++bit)
        if (lanes_[static_cast<std::size_t>(mod_button(bit))].shown) extra |= 1U << bit;
    return {lanes_[0].shown, lanes_[1].shown, lanes_[2].shown, lanes_[3].shown, lanes_[4].shown, extra};
}

} // namespace steeple::host
