// The picture of `steeple solve --map`: the screens in columns, each column read from the bottom up.
#include "base/durable_file.hpp"
#include "frontend/draw/figures.hpp"
#include "frontend/draw/font.hpp"
#include "level/formats/picture.hpp"

#include <steeple/paths.hpp>
#include <steeple/solver.hpp>

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace steeple::host {
namespace {

constexpr Pixel paper = rgb(0x0C0E14), sky = rgb(0x1A1F2E), ink = rgb(0xF4ECDC);
constexpr Pixel route_colour = rgb(0xFFD866), reached_colour = rgb(0x5CE08A), tight_colour = rgb(0xFF8A3C);
constexpr Pixel dead_end_colour = rgb(0xFF3C6E), goal_colour = rgb(0x8CC8FF);

constexpr std::int64_t pixel_limit = 1 << 25;
constexpr int gutter = 8;
constexpr int heading_height = 56;
constexpr std::size_t marked_jumps = 5;
/// Past this many screens the picture is drawn at half size.
constexpr std::size_t full_size_screens = 200;

Pixel map_colour_of(const Tile& tile) {
    if (has(tile, trait::slippery)) return rgb(0x7CC4DC);
    if (has(tile, trait::snowy)) return rgb(0xD8DEEA);
    if (has(tile, trait::sinking)) return rgb(0xA8844C);
    if (has(tile, trait::liquid)) return rgb(0x1E4468);
    if (has(tile, trait::slope)) return rgb(0x7A6E86);
    if (has(tile, trait::exit)) return rgb(0xB070FF);
    const Pixel own{tile.colour.red, tile.colour.green, tile.colour.blue};
    if (!has(tile, trait::solid)) return mix(sky, own, 0.25F);
    return own == Pixel{} ? rgb(0x565C70) : own;
}

class MapPainter {
public:
    MapPainter(const World& world, const Solution& solution) : world_{world}, solution_{solution} {
        for (const RouteJump& jump : solution.jumps) tightest_.push_back(&jump);
        std::stable_sort(tightest_.begin(), tightest_.end(),
                         [](const RouteJump* a, const RouteJump* b) { return a->window.size() < b->window.size(); });
        tightest_.resize(std::min(tightest_.size(), marked_jumps));
    }

    /// Those with something on them: a published map has up to 169, most of them empty.
    [[nodiscard]] std::vector<int> screens() const {
        const Level& level = *world_.level();
        std::set<int> shown{0};
        if (level.is_free()) return {0};
        for (std::size_t i = 0; i < level.tiles.size(); ++i)
            if (!level.tiles[i].empty())
                shown.insert(level.screen_count() - 1 - static_cast<int>(i) / (screen_columns * screen_rows));
        for (const Vec2 point : solution_.path) shown.insert(screen_at(to_pixel(point.y), level.screen_count()));
        return {shown.begin(), shown.end()};
    }

    const Canvas& paint_screen(int screen) {
        top_ = -screen * screen_height;
        canvas_ = Canvas{world_.level()->columns() * tile_size, world_.level()->rows() * tile_size};
        canvas_.fill(canvas_.area(), sky);
        paint_tiles(screen);
        for (const Goal& goal : world_.level()->goals) {
            if (goal.screen != screen) continue;
            const Box box{goal.box.x, goal.box.y, std::min(goal.box.width, canvas_.width()),
                          std::min(goal.box.height, canvas_.height())};
            canvas_.fill(box, goal_colour, 0.15F);
            canvas_.outline(box, goal_colour);
        }
        for (const Ledge& ledge : solution_.ledges) paint_ledge(ledge, reached_colour, 2);
        for (const DeadEnd& dead_end : solution_.dead_ends)
            for (const Ledge& ledge : dead_end) paint_ledge(ledge, dead_end_colour, 5);
        paint_route();
        const bool windy = has(world_.terrain().level().screens[screen], trait::windy);
        font_.draw(canvas_, {12, 4}, fmt::format("{}{}", screen + 1, windy ? " wind" : ""), {.scale = 2});
        return canvas_;
    }

    const Canvas& paint_heading() {
        canvas_.fill(whole_screen, paper);
        const std::vector<std::string> title = font_.wrap(world_.level()->title, screen_width / 2 - 4);
        if (!title.empty()) font_.draw(canvas_, {0, 4}, title.front(), {.scale = 2});
        font_.draw(canvas_, {0, 28}, summary());
        int x = 0;
        for (const auto& [name, colour] : {std::pair{"route, with windows", route_colour},
                                           {"tightest jumps", tight_colour},
                                           {solution_.surveyed ? "within reach" : "reached so far", reached_colour},
                                           {"dead end", dead_end_colour},
                                           {"goal", goal_colour}}) {
            canvas_.fill({x, 45, 10, 4}, colour);
            font_.draw(canvas_, {x + 14, 42}, name);
            x += font_.width(name) + 26;
        }
        return canvas_;
    }

private:
    [[nodiscard]] std::string summary() const {
        if (solution_.verdict != SolveVerdict::solved)
            return fmt::format("{}. The line leads as near as the search came, to screen {}.",
                               solution_.verdict == SolveVerdict::no_route ? "No route" : "Out of time",
                               solution_.effort.nearest.screen + 1);
        return fmt::format("Ticks: {}   Jumps: {}   Tightest window: {}", solution_.route.ticks(),
                           solution_.jumps.size(),
                           tightest_.empty() ? "none" : std::to_string(tightest_.front()->window.size()));
    }

    [[nodiscard]] Point on_canvas(Vec2 point) const { return {to_pixel(point.x), to_pixel(point.y) - top_}; }

    void paint_tiles(int screen) {
        for (int row = 0; row < world_.level()->rows(); ++row) {
            for (int column = 0; column < world_.level()->columns(); ++column) {
                const Tile tile = world_.terrain().tile(column, row - screen * screen_rows);
                if (tile.block == nullptr || has(tile, trait::windy)) continue;
                const Pixel colour = map_colour_of(tile);
                canvas_.for_each_pixel({column * tile_size, row * tile_size, tile_size, tile_size},
                                       [&](int x, int y, Pixel& it) {
                                           // A slope is the half of its tile that its normal points away from.
                                           const int across = (2 * (x % tile_size) + 1 - tile_size) * tile.normal_x;
                                           const int down = (2 * (y % tile_size) + 1 - tile_size) * tile.normal_y;
                                           if (across + down <= 0) it = colour;
                                       });
            }
        }
    }

    void paint_ledge(const Ledge& ledge, Pixel colour, int thickness) {
        canvas_.fill({ledge.left, ledge.y - top_ - thickness / 2, ledge.right - ledge.left, thickness}, colour);
    }

    void paint_path(std::size_t first, std::size_t last, Pixel colour, int thickness) {
        for (std::size_t i = first; i < last; ++i) {
            const Vec2 from = solution_.path[i];
            const Vec2 step = solution_.path[i + 1] - from;
            const float length = std::max(std::abs(step.x), std::abs(step.y));
            // A longer step is a teleport.
            if (length > 64 || std::abs(on_canvas(from).y - canvas_.height() / 2) > canvas_.height()) continue;
            for (int along = 0; along < length; ++along) {
                const Point point = on_canvas(from + step * (static_cast<float>(along) / length));
                canvas_.fill({point.x - thickness / 2, point.y - thickness / 2, thickness, thickness}, colour);
            }
        }
    }

    void paint_route() {
        const std::vector<RouteJump>& jumps = solution_.jumps;
        if (solution_.path.empty()) return;
        const std::size_t last = solution_.path.size() - 1;
        paint_path(0, last, route_colour, 1);
        for (const RouteJump* jump : tightest_) paint_path(jump->tick, jump->tick + jump->ticks - 1, tight_colour, 3);
        for (const RouteJump& jump : jumps) {
            const bool is_marked = std::find(tightest_.begin(), tightest_.end(), &jump) != tightest_.end();
            const Pixel colour = is_marked ? tight_colour : route_colour;
            const Point start = on_canvas(solution_.path[jump.tick]);
            canvas_.disc(start, is_marked ? 4 : 2, colour);
            // On the side that the jump leaves clear.
            const int side = jump.direction > 0 ? -1 : 1;
            font_.draw(canvas_,
                       {std::clamp(start.x + 12 * side, 10, std::max(canvas_.width() - 10, 10)),
                        start.y - (is_marked ? 18 : 8)},
                       std::to_string(jump.window.size()), {colour, Align::centre, is_marked ? 2 : 1});
        }
        canvas_.disc(on_canvas(solution_.path.front()), 4, ink);
        canvas_.disc(on_canvas(solution_.path.back()), 4, ink);
    }

    const World& world_;
    const Solution& solution_;
    std::vector<const RouteJump*> tightest_;
    Font font_{assets_folder() / "font.txt"};
    Canvas canvas_;
    /// The world's y at the top of the screen being painted.
    int top_ = 0;
};

/// A picture of any size, which canvases are pasted into.
class Sheet {
public:
    Sheet(int width, int height) : width_{width}, pixels_(static_cast<std::size_t>(width) * height, paper) {}

    /// The canvas's top `height` rows, made smaller by `shrink`, which is 1 or 2.
    void paste(const Canvas& canvas, Point corner, int height, int shrink) {
        for (int y = 0; y < height; y += shrink) {
            for (int x = 0; x < canvas.width(); x += shrink)
                pixels_[static_cast<std::size_t>(corner.y + y / shrink) * width_ + corner.x + x / shrink] =
                    mix(canvas.at(x, y), canvas.at(x + shrink - 1, y + shrink - 1), 0.5F);
        }
    }

    void save(const std::filesystem::path& file) const { write_durably(file, encode_png(image_of(pixels_, width_))); }

private:
    int width_;
    std::vector<Pixel> pixels_;
};

} // namespace
} // namespace steeple::host

void steeple::save_route_map(const World& world, const Solution& solution, const std::filesystem::path& file) {
    using namespace host;
    if (world.level() == nullptr) throw Error{"a world without a level has no map to draw"};
    const int width = world.terrain().level().width, height = world.terrain().level().height;
    if (width * std::int64_t{height} > pixel_limit)
        throw Error{
            fmt::format("the level is {} x {} pixels, and a map of it may have {} in all. Solve it without one.", width,
                        height, pixel_limit)};
    MapPainter painter{world, solution};
    const std::vector<int> screens = painter.screens();
    const auto count = static_cast<int>(screens.size());
    const int shrink = screens.size() > full_size_screens ? 2 : 1;
    const int columns = std::max(1, static_cast<int>(std::sqrt(0.7 * count)));
    const int rows = (count + columns - 1) / columns;
    const int pitch = std::max(width, screen_width) / shrink + gutter;

    Sheet sheet{gutter + columns * pitch, heading_height + rows * height / shrink + gutter};
    sheet.paste(painter.paint_heading(), {gutter, 0}, heading_height, 1);
    for (int i = 0; i < count; ++i) {
        const Point corner{gutter + i / rows * pitch, heading_height + (rows - 1 - i % rows) * height / shrink};
        sheet.paste(painter.paint_screen(screens[i]), corner, height, shrink);
    }
    sheet.save(file);
}
