// What a stroke costs on a level of 169 screens, and how soon its screen's picture and overlay follow.
#include "base/run_time.hpp"
#include "frontend/editor/editor.hpp"
#include "support/files.hpp"
#include "tower.hpp"

#include <fmt/format.h>

#include <thread>

using namespace steeple;

int main() {
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    const test::TempFolder folder;
    host::Editor editor{{tower::game(), create_level(folder / "level", MapFormat::text, 169).map, {}, folder / "data"}};
    Canvas canvas{800, 780};
    editor.bench.view.area = canvas.area();
    const auto frame = [&] {
        editor.update();
        editor.draw_map(canvas);
    };

    std::vector<double> strokes, overlays;
    for (int screen = 4; screen < 169; screen += 8) {
        editor.bench.look_at({240, 180 - screen * screen_height});
        const Clock::time_point start = Clock::now();
        editor.handle(host::Click{host::MouseButton::left, {180, 300}, true});
        editor.handle(host::PointerMoved{{220, 300}});
        editor.handle(host::Click{host::MouseButton::left, {220, 300}, false});
        frame();
        strokes.push_back(Milliseconds{Clock::now() - start}.count());
        for (Clock::time_point next = start; editor.insight.findings().stage == host::Findings::Stage::none; frame())
            std::this_thread::sleep_until(next += host::tick_length);
        overlays.push_back(Milliseconds{Clock::now() - start}.count());
        for (int wait = 0; wait < 30; ++wait, frame()) std::this_thread::sleep_for(host::tick_length);
    }
    for (auto [name, times] :
         {std::pair{"A stroke and its frame, of 17 ms", strokes}, {"Its screen's overlay, of 100 ms", overlays}}) {
        std::ranges::sort(times);
        fmt::print("{}: median {:.1f} ms, worst {:.1f} ms\n", name, times[times.size() / 2], times.back());
    }
}
