#include "level/terrain.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace steeple::host {

template <class Visit>
void Terrain::each_tile(const Visit& visit) {
    Cell* cell = cells_.data();
    for (int row = 0; row < rows_; ++row)
        for (int column = 0; column < columns_; ++column, ++cell)
            if (cell->block != no_block) visit(column, row, *cell);
}

Terrain::Terrain(std::shared_ptr<const Level> level, const Blocks& blocks, Vec2 start, const SlopeFacings& facings)
    : level_{std::move(level)}, columns_{level_->columns()}, rows_{level_->screen_count() * level_->rows()},
      origin_row_{rows_ - level_->rows()}, masks_(level_->is_free() ? 0 : rows_), cells_(level_->tiles.size()) {
    resolve_blocks(blocks);
    shape_slopes(facings);
    summarise_screens(start);
    if (!level_->is_free()) find_plain_block();
}

void Terrain::resolve_blocks(const Blocks& blocks) {
    std::unordered_map<std::uint32_t, const BlockDefinition*> claims;
    std::map<std::string, const BlockDefinition*> used;
    MapTile previous;
    for (const MapTile tile : level_->tiles) {
        if (tile.empty() || std::exchange(previous, tile) == tile || claims.contains(tile.key())) continue;
        const BlockDefinition* block = claims[tile.key()] = blocks.resolve(tile, *level_, warnings_);
        if (block != nullptr) used[block->id] = block;
        if (tile.has_colour() && !level_->named_colours.contains(tile.key()))
            claims_.emplace_back(tile.colour(), block != nullptr ? block->id : "");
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
        if (!masks_.empty()) masks_[i / screen_columns].occupied |= std::uint64_t{1} << i % screen_columns;
    }
}

bool Terrain::supports_slope(int column, int row) const {
    if (row < 0 || row >= rows_) return false;
    if (column < 0 || column >= columns_) return true;
    return occupied(column, row) && (traits_[cells_[row * columns_ + column].block] & trait::supports_slopes) != 0;
}

void Terrain::shape_slopes(const SlopeFacings& facings) {
    // In order of preference. A slope faces away from the two neighbours that hold it up.
    constexpr std::array<std::array<std::int8_t, 2>, 4> normals{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    each_tile([&](int column, int row, Cell& cell) {
        if ((traits_[cell.block] & trait::slope) == 0) return;
        if (const auto given = facings.find({column, row - origin_row_}); given != facings.end()) {
            std::tie(cell.normal_x, cell.normal_y) = given->second;
            return;
        }
        for (const auto [x, y] : normals) {
            if (!supports_slope(column - x, row) || !supports_slope(column, row - y)) continue;
            cell.normal_x = x;
            cell.normal_y = y;
            break;
        }
    });
}

void Terrain::summarise_screens(Vec2 start) {
    const int count = level_->screen_count(), height = level_->rows();
    markers_.resize(count);
    screens_.resize(count);
    const std::uint32_t possible = level_->is_free() ? ~trait::exit : ~0U; // one screen has no other to lead to
    each_tile([&](int column, int row, const Cell& cell) {
        const int screen = count - 1 - row / height;
        screens_[screen].traits |= traits_[cell.block] & possible;
        if ((traits_[cell.block] & trait::marker) != 0) markers_[screen].push_back(tile(column, row - origin_row_));
    });
    for (int screen = 0; screen < count; ++screen) {
        screens_[screen].marker_count = static_cast<std::uint32_t>(markers_[screen].size());
        screens_[screen].markers = markers_[screen].data();
    }
    summary_ = {count,
                screens_.data(),
                start,
                static_cast<std::uint32_t>(level_->goals.size()),
                level_->goals.data(),
                level_->start_velocity,
                level_->start_grounded.value_or(true),
                columns_ * tile_size,
                height * tile_size};
}

void Terrain::find_plain_block() {
    std::array<int, block_limit> squares{};
    each_tile([&](int, int, const Cell& cell) {
        squares[cell.block] +=
            (traits_[cell.block] & (trait::solid | trait::slope | trait::snapping)) == trait::solid ? 1 : 0;
    });
    const auto commonest = std::max_element(squares.begin(), squares.end());
    each_tile([&](int column, int row, const Cell& cell) {
        const std::uint64_t bit = std::uint64_t{1} << column;
        if (*commonest == 0 || cell.block != commonest - squares.begin())
            masks_[row].unusual |= bit;
        else if (!plain_.blocked)
            query_tiles({}, {row, row, bit}, (rows_ - 1 - row) / screen_rows, {}, plain_);
    });
}

Tile Terrain::tile(int column, int row) const {
    Tile result{column, row, nullptr, 0, {}, 0, 0};
    if (column < 0 || column >= columns_ || row < -origin_row_ || row >= rows_ - origin_row_) return result;
    if (!occupied(column, row + origin_row_)) return result;
    const int index = (row + origin_row_) * columns_ + column;
    const Cell cell = cells_[index];
    const MapTile source = level_->tiles[index];
    const Colour colour = source.has_colour() ? source.colour() : colours_[cell.block];
    return {column, row, names_[cell.block].c_str(), traits_[cell.block], colour, cell.normal_x, cell.normal_y};
}

} // namespace steeple::host
