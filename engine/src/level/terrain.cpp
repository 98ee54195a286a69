#include "level/terrain.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace steeple::host {

Terrain::Terrain(std::shared_ptr<const Level> level, const Blocks& blocks)
    : level_{std::move(level)}, rows_{level_->screen_count() * screen_rows}, origin_row_{rows_ - screen_rows},
      masks_(rows_), cells_(level_->tiles.size()) {
    resolve_blocks(blocks);
    shape_slopes();
    summarise_screens();
    find_plain_block();
}

void Terrain::resolve_blocks(const Blocks& blocks) {
    std::unordered_map<std::uint32_t, const BlockDefinition*> claims;
    std::map<std::string, const BlockDefinition*> used;
    MapTile previous;
    for (const MapTile tile : level_->tiles) {
        if (tile.empty() || std::exchange(previous, tile) == tile || claims.contains(tile.key())) continue;
        const BlockDefinition* block = claims[tile.key()] = blocks.resolve(tile, *level_, warnings_);
        if (block != nullptr) used[block->id] = block;
    }
    if (used.size() > block_limit)
        throw Error{fmt::format("{}: the map uses {} different blocks, and the limit is {}. Use fewer.",
                                level_->source.string(), used.size(), block_limit)};

    std::map<const BlockDefinition*, std::uint8_t> bits;
    for (const auto& [id, block] : used) {
        const std::size_t bit = names_.size();
        bits[block] = static_cast<std::uint8_t>(bit);
        names_.push_back(id);
        traits_[bit] = block->traits;
        colours_[bit] = block->first;
        if (has(*block, trait::sinking)) sinking_blocks_ |= std::uint64_t{1} << bit;
        if (has(*block, trait::liquid | trait::snapping)) liquid_or_snapping_blocks_ |= std::uint64_t{1} << bit;
    }
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        const MapTile tile = level_->tiles[i];
        const BlockDefinition* block = tile.empty() ? nullptr : claims[tile.key()];
        if (block == nullptr) continue;
        cells_[i].block = bits[block];
        masks_[i / screen_columns].occupied |= std::uint64_t{1} << i % screen_columns;
    }
}

bool Terrain::supports_slope(int column, int row) const {
    if (row < 0 || row >= rows_) return false;
    if (column < 0 || column >= screen_columns) return true;
    return occupied(column, row) &&
           (traits_[cells_[row * screen_columns + column].block] & trait::supports_slopes) != 0;
}

void Terrain::shape_slopes() {
    // In order of preference. A slope faces away from the two neighbours that hold it up.
    constexpr std::array<std::array<std::int8_t, 2>, 4> normals{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    for (int row = 0; row < rows_; ++row) {
        for (std::uint64_t rest = masks_[row].occupied; rest != 0; rest &= rest - 1) {
            const int column = std::countr_zero(rest);
            Cell& cell = cells_[row * screen_columns + column];
            if ((traits_[cell.block] & trait::slope) == 0) continue;
            for (const auto [x, y] : normals) {
                if (!supports_slope(column - x, row) || !supports_slope(column, row - y)) continue;
                cell.normal_x = x;
                cell.normal_y = y;
                break;
            }
        }
    }
}

void Terrain::summarise_screens() {
    const int count = level_->screen_count();
    markers_.resize(count);
    screens_.resize(count);
    for (int row = 0; row < rows_; ++row) {
        const int screen = count - 1 - row / screen_rows;
        for (std::uint64_t rest = masks_[row].occupied; rest != 0; rest &= rest - 1) {
            const int column = std::countr_zero(rest);
            const std::uint32_t traits = traits_[cells_[row * screen_columns + column].block];
            screens_[screen].traits |= traits;
            if ((traits & trait::marker) != 0) markers_[screen].push_back(tile(column, row - origin_row_));
        }
    }
    for (int screen = 0; screen < count; ++screen) {
        screens_[screen].marker_count = static_cast<std::uint32_t>(markers_[screen].size());
        screens_[screen].markers = markers_[screen].data();
    }
    summary_ = {count,
                screens_.data(),
                level_->start,
                static_cast<std::uint32_t>(level_->goals.size()),
                level_->goals.data(),
                level_->start_velocity,
                level_->start_grounded.value_or(true)};
}

void Terrain::find_plain_block() {
    const auto each_tile = [this](const auto& visit) {
        for (int row = 0; row < rows_; ++row)
            for (std::uint64_t rest = masks_[row].occupied; rest != 0; rest &= rest - 1)
                visit(std::countr_zero(rest), row, cells_[row * screen_columns + std::countr_zero(rest)].block);
    };
    std::array<int, block_limit> squares{};
    each_tile([&](int, int, std::uint8_t block) {
        squares[block] += (traits_[block] & (trait::solid | trait::slope | trait::snapping)) == trait::solid ? 1 : 0;
    });
    const auto commonest = std::max_element(squares.begin(), squares.end());
    each_tile([&](int column, int row, std::uint8_t block) {
        const std::uint64_t bit = std::uint64_t{1} << column;
        if (*commonest == 0 || block != commonest - squares.begin())
            masks_[row].unusual |= bit;
        else if (!plain_.blocked)
            query_tiles({}, {row, row, bit}, (rows_ - 1 - row) / screen_rows, {}, plain_);
    });
}

Tile Terrain::tile(int column, int row) const {
    Tile result{column, row, nullptr, 0, {}, 0, 0};
    if (column < 0 || column >= screen_columns || row < -origin_row_ || row >= screen_rows) return result;
    if (!occupied(column, row + origin_row_)) return result;
    const int index = (row + origin_row_) * screen_columns + column;
    const Cell cell = cells_[index];
    const MapTile source = level_->tiles[index];
    const Colour colour = source.has_colour() ? source.colour() : colours_[cell.block];
    return {column, row, names_[cell.block].c_str(), traits_[cell.block], colour, cell.normal_x, cell.normal_y};
}

} // namespace steeple::host
