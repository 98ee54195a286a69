// A run's height over time, with its falls.
#include "base/run_time.hpp"
#include "frontend/menus/pages.hpp"
#include "session/session_tools.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// From one place where the player stood to the next, in pixels.
constexpr float least_fall = 120;

struct Climb {
    explicit Climb(const std::vector<Ghost>& path) {
        std::size_t stood = 0;
        for (const Ghost& place : path) {
            heights.push_back(path.front().position.y - place.position.y);
            if (place.pose == Pose::rise || place.pose == Pose::fall || place.pose == Pose::bump) continue;
            if (const float drop = heights[stood] - heights.back(); drop >= least_fall) {
                falls.emplace_back(stood, heights.size() - 1);
                longest_fall = std::max(longest_fall, drop);
            }
            stood = heights.size() - 1;
        }
    }

    void draw(Canvas& canvas, Box box) const {
        if (heights.size() < 2) return;
        const auto [lowest, highest] = std::ranges::minmax(heights);
        const float range = std::max(highest - lowest, float{screen_height});
        const auto x_of = [&](std::size_t tick) {
            return box.x + static_cast<int>(tick * (box.width - 1) / (heights.size() - 1));
        };
        const auto y_of = [&, bottom = lowest](std::size_t tick) {
            return box.y + box.height - 3 -
                   to_pixel((heights[tick] - bottom) / range * static_cast<float>(box.height - 6));
        };
        const auto trace = [&](std::size_t from, std::size_t to, Pixel colour) {
            for (std::size_t tick = from; tick < to; ++tick)
                canvas.fill({x_of(tick), std::min(y_of(tick), y_of(tick + 1)), std::max(x_of(tick + 1) - x_of(tick), 1),
                             std::abs(y_of(tick) - y_of(tick + 1)) + 1},
                            colour);
        };
        for (int x = 0; x < box.width; ++x) {
            const int top = y_of(x * (heights.size() - 1) / (box.width - 1));
            canvas.fill({box.x + x, top, 1, box.y + box.height - top}, slate, 0.5F);
        }
        trace(0, heights.size() - 1, gold);
        for (const auto& [from, to] : falls) trace(from, to, rgb(0xFF5848));
    }

    std::vector<float> heights;
    /// The first and the last tick of each.
    std::vector<std::pair<std::size_t, std::size_t>> falls;
    float longest_fall = 0;
};

} // namespace

void open_height_page(Shell& shell) {
    const auto climb = std::make_shared<const Climb>(path_of_run(shell.session()));
    Page page{.title = "Height over time",
              .width = 440,
              .aside = 270,
              .rows = {fact("Time", format_time(std::max<std::int64_t>(std::ssize(climb->heights) - 1, 0))),
                       fact("Falls", std::to_string(climb->falls.size())),
                       fact("Longest", fmt::format("{:.1f} screens", climb->longest_fall / screen_height)),
                       back_row(shell)}};
    page.rows.back().illustrate = [climb](Canvas& canvas, Box box) { climb->draw(canvas, box); };
    shell.menus().push([page] { return page; });
}

} // namespace steeple::host
