#include "frontend/editor/overlays.hpp"

#include "body/clearing.hpp"
#include "frontend/draw/cards.hpp"
#include "frontend/editor/screen_markers.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr Pixel sky_blue = rgb(0x82C8FF), alarm = rgb(0xFF5848), pink = rgb(0xFF90E0);

struct MapPen {
    [[nodiscard]] Point at(Vec2 world) const { return view.to_window(Point{to_pixel(world.x), to_pixel(world.y)}); }
    [[nodiscard]] bool is_close() const { return view.zoom >= 0.5F; }

    /// A longer step than any tick makes is a teleport, and is left out.
    void path(const std::vector<Vec2>& points, Pixel colour, int width, float opacity) const {
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Point from = at(points[i - 1]), to = at(points[i]);
            const Vec2 step = points[i] - points[i - 1];
            if (!(holds(view.area, from) || holds(view.area, to)) || std::max(std::abs(step.x), std::abs(step.y)) > 64)
                continue;
            along_line(from, to, [&](Point dot) {
                if (dot.x != to.x || dot.y != to.y) canvas.fill({dot.x, dot.y, width, width}, colour, opacity);
            });
        }
    }

    void tag(Point middle, const std::string& text, Pixel colour) const {
        if (!holds(view.area, middle)) return;
        const int width = font.width(text);
        canvas.fill({middle.x - width / 2 - 3, middle.y - 6, width + 6, 13}, night, 0.85F);
        font.draw(canvas, {middle.x - width / 2, middle.y - 3}, text, {colour});
    }

    void ledge(const Ledge& ledge, Pixel colour) const {
        const Box box = view.to_window(Box{ledge.left, ledge.y, ledge.right - ledge.left, 1});
        canvas.fill({box.x, box.y - 1, std::max(box.width, 3), is_close() ? 3 : 1}, colour);
    }

    Canvas& canvas;
    const Font& font;
    const MapView& view;
};

void draw_screens(const MapPen& pen, const Level& level, int current) {
    for (int screen = 0; screen < level.screen_count() && !level.is_free(); ++screen) {
        const Box box = pen.view.to_window(Box{0, -screen * screen_height, screen_width, screen_height});
        if (!overlap(box, pen.view.area) || box.height < 40) continue;
        pen.canvas.fill({box.x, box.y, box.width, 1}, parchment, 0.35F);
        const int y = std::clamp(pen.view.area.y + 12, box.y + 12, box.y + box.height - 12),
                  left = std::max(box.x - 16, pen.view.area.x + 16);
        pen.tag({left, y}, std::to_string(screen + 1), screen == current ? gold : faint);
        if (screen == current) pen.canvas.fill({box.x - 4, box.y, 2, box.height}, old_gold);
        if (!pen.is_close()) continue;
        if (marker_on(level, screen, Marker::wind)) pen.tag({box.x + box.width / 2, y}, "Wind", sky_blue);
        if (const auto to = marker_on(level, screen, Marker::left_exit))
            pen.tag({box.x + 24, box.y + box.height / 2}, fmt::format("← {}", *to), pink);
        if (const auto to = marker_on(level, screen, Marker::right_exit))
            pen.tag({box.x + box.width - 24, box.y + box.height / 2}, fmt::format("{} →", *to), pink);
    }
}

void draw_route(const MapPen& pen, const Findings& findings) {
    const Solution& solution = findings.solution;
    pen.path(solution.path, solution.verdict == SolveVerdict::solved ? gold : bad, pen.is_close() ? 2 : 1, 0.9F);
    for (std::size_t i = 0; i < solution.jumps.size() && pen.is_close(); ++i) {
        const RouteJump& jump = solution.jumps[i];
        const int window = jump.window.size(), fall = i < findings.falls.size() ? findings.falls[i] : 0;
        std::string text =
            fmt::format("{}{} tick{}", window, jump.window.reaches_full ? "+" : "", window == 1 ? "" : "s");
        if (fall >= screen_height / 10) text += fmt::format("  ↓{:.1f}", static_cast<double>(fall) / screen_height);
        const Point foot = pen.at(jump.from.position + Vec2{9, 26});
        pen.tag({foot.x, foot.y + 12}, text, jump.window.reaches_full || window > 4 ? good : window > 2 ? gold : alarm);
    }
}

void draw_handles(const MapPen& pen, const Workbench& bench) {
    const Level& level = *bench.document().level();
    for (const Thing& thing : things_of(bench.document())) {
        const bool is_chosen = thing.key == bench.chosen_thing,
                   is_landmark = thing.list == "start" || thing.list == "goal";
        if (!is_landmark && bench.tool != Tool::things) continue;
        const Box box = pen.view.to_window(thing.box);
        const Pixel colour = is_chosen ? gold : is_landmark ? good : parchment;
        pen.canvas.fill(box, colour, 0.15F);
        pen.canvas.outline(box, colour);
        if (is_landmark || pen.is_close()) pen.tag({box.x + box.width / 2, box.y - 8}, thing.name, colour);
    }
    const auto outline = [&](Box tiles, Pixel colour) {
        const Box box = pen.view.to_window(Box{tiles.x * tile_size, top_of(level) + tiles.y * tile_size,
                                               tiles.width * tile_size, tiles.height * tile_size});
        pen.canvas.fill(box, colour, 0.2F);
        pen.canvas.outline(box, colour);
    };
    if (bench.selection) outline(*bench.selection, sky_blue);
    const std::optional<Point> cursor = bench.cursor();
    if (cursor && bench.tool != Tool::things) outline(bench.brush_box(tile_at(level, *cursor)), parchment);
    if (cursor && bench.placing) pen.canvas.disc(pen.view.to_window(snap_to_ledge(bench.document(), *cursor)), 4, gold);
}

} // namespace

void draw_overlays(Canvas& canvas, const Font& font, const Workbench& bench, const Overlays& shown,
                   const Findings& findings, const std::vector<Flight>& fan, const std::vector<Vec2>& trail) {
    const MapPen pen{canvas, font, bench.view};
    draw_screens(pen, *bench.document().level(), bench.screen());
    if (shown.reach) {
        for (const Ledge& ledge : findings.solution.ledges) pen.ledge(ledge, good);
        for (const DeadEnd& dead_end : findings.solution.dead_ends) {
            for (const Ledge& ledge : dead_end) pen.ledge(ledge, alarm);
            const Point place =
                bench.view.to_window(Point{(dead_end.front().left + dead_end.front().right) / 2, dead_end.front().y});
            pen.tag({place.x, place.y - 12}, "Dead end", alarm);
        }
    }
    for (const Flight& flight : fan) pen.path(flight.path, sky_blue, 1, flight.is_full ? 1 : 0.5F);
    pen.path(trail, pink, 2, 0.7F);
    if (shown.route) draw_route(pen, findings);
    draw_handles(pen, bench);
    for (const LevelMistake& mistake : findings.report.mistakes) {
        if (!mistake.place) continue;
        const Point place = bench.view.to_window(middle_of(*mistake.place));
        canvas.disc(place, 7, alarm);
        font.draw(canvas, {place.x, place.y - 3}, "!", {.align = Align::centre, .bold = true});
    }
}

} // namespace steeple::host
