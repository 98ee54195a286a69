#include "frontend/editor/map_pictures.hpp"

#include "frontend/draw/cards.hpp"
#include "frontend/editor/insight.hpp"
#include "level_tools/world_blocks.hpp"

#include <steeple/player.hpp>

#include <bit>

namespace steeple::host {
namespace {

Game with_screen_view(Game game) {
    game.view = {screen_width, screen_height};
    return game;
}

Canvas shrunk(const Canvas& whole, int shrink) {
    Canvas small{std::max(whole.width() / shrink, 1), std::max(whole.height() / shrink, 1)};
    small.for_each_pixel(small.area(), [&](int x, int y, Pixel& pixel) {
        const auto row = [&](int at) {
            return mix_with_alpha(whole.at(x * shrink, at), whole.at(x * shrink + shrink / 2, at), 128);
        };
        pixel = mix_with_alpha(row(y * shrink), row(y * shrink + shrink / 2), 128);
    });
    return small;
}

Pixel plain_colour(MapTile tile) {
    if (!tile.has_colour()) return tile.empty() ? rgb(0x1C1838) : rgb(0xD070D0);
    return tile.key() == MapTile{{0, 0, 0}}.key() ? rgb(0x8C84A4)
                                                  : Pixel{tile.colour().red, tile.colour().green, tile.colour().blue};
}

} // namespace

std::vector<PaletteEntry> palette_of(const Game& game, const Level& level, const WorldOptions& options) {
    // Each block is shown as the look draws a patch of it, on a screen of such patches.
    constexpr int across = 10, to_a_screen = across * 6; // within the limit of a level's blocks
    Level sheet;
    sheet.source = level.source;
    sheet.scripts = level.scripts;
    sheet.start = {0, 334};
    sheet.tiles.resize(std::size_t{screen_columns} * screen_rows);
    const World blank{sheet, options};
    std::vector<PaletteEntry> palette;
    for (const BlockDefinition& block : blocks_of(blank).all())
        if (!has(block, trait::marker)) palette.push_back({block.id, block.first});

    Scene scene{with_screen_view(game)};
    for (int first = 0; first < std::ssize(palette); first += to_a_screen) {
        const int count = std::min(static_cast<int>(palette.size()) - first, to_a_screen);
        const auto corner = [](int i) { return Point{4 + i % across * 5, 2 + i / across * 5}; };
        sheet.named_blocks.clear();
        for (int i = 0; i < count; ++i) {
            sheet.named_blocks.push_back(palette[first + i].id);
            for (int k = 0; k < 6; ++k)
                sheet.tiles[(corner(i).y + k / 3) * screen_columns + corner(i).x + k % 3] =
                    MapTile::named(static_cast<std::uint16_t>(i));
            if (palette[first + i].id == "steeple.slope") {
                MapTile* top = &sheet.tiles[corner(i).y * screen_columns + corner(i).x];
                top[0] = {};
                top[2] = top[screen_columns + 1] = top[screen_columns + 2] = top[2 * screen_columns] =
                    MapTile{{0, 0, 0}};
            }
        }
        const World world{sheet, options};
        Canvas canvas;
        scene.enter(world);
        scene.draw_map(canvas, world, 0, whole_screen);
        for (int i = 0; i < count; ++i) {
            Canvas& swatch = palette[first + i].swatch;
            swatch.for_each_pixel(swatch.area(), [&](int x, int y, Pixel& pixel) {
                pixel = canvas.at(corner(i).x * tile_size + x, corner(i).y * tile_size + y);
            });
        }
        std::ranges::fill(sheet.tiles, MapTile{});
    }
    return palette;
}

MapPictures::MapPictures(Game game, WorldOptions options)
    : scene_{with_screen_view(std::move(game))}, options_{std::move(options)} {}

void MapPictures::update(const std::shared_ptr<const Level>& level, const MapView& view, std::optional<Point> foot) {
    if (!is_idle(job_)) return;
    if (job_.valid()) {
        Work done = job_.get();
        for (auto& [key, cell] : done.cells) cells_.insert_or_assign(key, std::move(cell));
        fan_ = std::move(done.fan);
        trouble_ = done.trouble;
    }
    if (level == done_level_ && !trouble_.empty()) return;

    const auto cell_at = [&](Point window) {
        const Point world = view.to_world(window);
        return CellKey{std::clamp(world.y - top_of(*level), 0, level->screen_count() * level->rows() * tile_size - 1) /
                           screen_height,
                       std::clamp(world.x, 0, level->columns() * tile_size - 1) / screen_width};
    };
    const CellKey first = cell_at({view.area.x, view.area.y}),
                  last = cell_at({view.area.x + view.area.width, view.area.y + view.area.height});
    const CellKey focus = cell_at(foot ? view.to_window(*foot)
                                       : Point{view.area.x + view.area.width / 2, view.area.y + view.area.height / 2});
    std::erase_if(cells_, [&](const auto& it) {
        return it.first.first < first.first - 2 || it.first.first > last.first + 2 ||
               it.first.second < first.second - 2 || it.first.second > last.second + 2;
    });
    Work work{level,
              static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(1 / view.zoom, 1.0F, 8.0F)))),
              {},
              foot};
    for (int row = first.first; row <= last.first; ++row)
        for (int column = first.second; column <= last.second; ++column)
            if (const auto cell = cells_.find({row, column});
                cell == cells_.end() || cell->second.level != level || cell->second.shrink > work.shrink)
                work.keys.emplace_back(row, column);
    std::ranges::sort(work.keys, {}, [&](CellKey key) {
        return std::abs(key.first - focus.first) + std::abs(key.second - focus.second);
    });
    work.keys.resize(std::min<std::size_t>(work.keys.size(), level == done_level_ ? 3 : 1));

    const bool has_moved =
        foot.has_value() != done_foot_.has_value() || (foot && (foot->x != done_foot_->x || foot->y != done_foot_->y));
    if (work.keys.empty() && !has_moved && level == done_level_) return;
    done_level_ = level;
    done_foot_ = foot;
    job_ = std::async(std::launch::async, &MapPictures::perform, this, std::move(work));
}

MapPictures::Work MapPictures::perform(Work work) {
    try {
        if (!world_ || world_->level() != work.level) {
            world_.reset();
            World world{work.level, options_};
            scene_.enter(world);
            world_ = std::move(world);
        }
        for (const auto& [row, column] : work.keys) {
            const Box view{column * screen_width, top_of(*work.level) + row * screen_height, screen_width,
                           screen_height};
            Canvas canvas;
            scene_.draw_map(canvas, *world_, screen_at(view.y, work.level->screen_count()), view);
            work.cells[{row, column}] = {work.level, work.shrink, shrunk(canvas, work.shrink)};
        }
        if (work.foot) work.fan = fan_of_jumps(*world_, *work.foot);
    } catch (const Error& error) {
        world_.reset();
        work.trouble = error.what();
    }
    return work;
}

void MapPictures::draw(Canvas& canvas, const Level& level, const MapView& view, bool shows_tiles) const {
    const Point size{level.columns() * tile_size, level.screen_count() * level.rows() * tile_size};
    std::vector<int> world_x;
    for (int x = 0; x < view.area.width; ++x) world_x.push_back(view.to_world({view.area.x + x, 0}).x);
    for (int y = view.area.y; y < view.area.y + view.area.height; ++y) {
        const int down = view.to_world({0, y}).y - top_of(level);
        if (down < 0 || down >= size.y) continue;
        Pixel* const pixels = canvas.row(y) + view.area.x;
        const std::size_t row_start = static_cast<std::size_t>(down / tile_size) * level.columns();
        const Cell* cell = nullptr;
        for (int x = 0, column = -1; x < view.area.width; ++x) {
            const int along = world_x[x];
            if (along < 0 || along >= size.x) continue;
            if (std::exchange(column, along / screen_width) != along / screen_width) {
                const auto found = cells_.find({down / screen_height, column});
                cell = found != cells_.end() && found->second.level->tiles.size() == level.tiles.size() ? &found->second
                                                                                                        : nullptr;
            }
            const std::size_t index = row_start + along / tile_size;
            const MapTile tile = level.tiles[index];
            if (cell == nullptr || cell->level->tiles[index] != tile) {
                pixels[x] = plain_colour(tile);
                continue;
            }
            const int shift = std::countr_zero(static_cast<unsigned>(cell->shrink));
            pixels[x] = cell->picture.at(along % screen_width >> shift, down % screen_height >> shift);
            if (shows_tiles ? !tile.empty() : tile == MapTile{{255, 255, 255}})
                pixels[x] = mix_with_alpha(pixels[x], plain_colour(tile), shows_tiles ? 170 : 40);
        }
    }
}

} // namespace steeple::host
