#include "frontend/scene/block_art.hpp"

#include "base/text_file.hpp"
#include "frontend/draw/figures.hpp"
#include "frontend/scene/plain_look.hpp"
#include "level/formats/picture.hpp"

#include <steeple/colliders.hpp>
#include <steeple/noise.hpp>
#include <steeple/paths.hpp>
#include <steeple/strings.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr int ticks_a_frame = 4;

bool has_been_switched(const World& world, const char* block) {
    const steeple_search search{steeple_id_of("steeple.block_switch"), steeple_id_of(block), {}, true};
    return detail::call(world.c_world(), world.c_world()->objects->find, Handle{}, &search).id != 0;
}

} // namespace

BlockArt::BlockArt(Assets assets) {
    assets.folders.push_back(assets_folder());
    for (const std::filesystem::path& folder : assets.folders) {
        for (const std::filesystem::path& file : sorted_entries(find_ignoring_case(folder, "blocks").value_or(""))) {
            const std::string block = lower_case(file.stem().string());
            if (lower_case(file.extension().string()) != ".png" || block.starts_with('.') || pictures_.contains(block))
                continue;
            Image picture = load_picture(file, sides_within(1024, file.string()));
            if (picture.width % tile_size != 0 || picture.height % picture.width != 0)
                throw Error{fmt::format(
                    "{}: it is {} x {} pixels. Make its width a multiple of 8, and its height a multiple of its width.",
                    file.string(), picture.width, picture.height)};
            pictures_[block] = std::make_shared<const Image>(std::move(picture));
        }
    }
}

void BlockArt::draw(Canvas& canvas, const Font& font, const Shot& shot) const {
    const Box view = shot.view;
    const Terrain terrain = shot.world.terrain();
    std::map<const char*, bool> comes_and_goes;
    for (int row = view.y / tile_size - 1; row * tile_size < view.y + view.height; ++row) {
        for (int column = view.x / tile_size - 1; column * tile_size < view.x + view.width; ++column) {
            const Tile tile = terrain.tile(column, row);
            if (tile.block == nullptr || has(tile, trait::marker)) continue;
            if (shot.has_terrain_art && !comes_and_goes.contains(tile.block))
                comes_and_goes[tile.block] = has_been_switched(shot.world, tile.block);
            if (shot.has_terrain_art && !comes_and_goes[tile.block]) continue;
            if (const auto found = pictures_.find(std::string_view{tile.block});
                found != pictures_.end() && Colliders{shot.world}.is_tile_on(column, row)) {
                const int side = found->second->width, frames = found->second->height / side;
                const int frame = wrap(static_cast<int>(shot.world.clock() / ticks_a_frame % frames), frames);
                const Box part{wrap(column * tile_size, side), frame * side + wrap(row * tile_size, side), tile_size,
                               tile_size};
                const Vec2 corner{static_cast<float>(column * tile_size), static_cast<float>(row * tile_size)};
                paint_figure(canvas, font, figure::Sprite{corner, found->second, {part}}, {view.x, view.y});
            } else if (shot.has_terrain_art) {
                draw_plain_tile(canvas, shot, tile);
            }
        }
    }
}

} // namespace steeple::host
