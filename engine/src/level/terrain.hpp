// A level with its blocks resolved, laid out for collision queries. It never changes, so forks share it.
#pragma once

#include "level/blocks.hpp"

#include <map>
#include <memory>

namespace steeple::host {

/// Of a free level, in tiles: along each side, and in all.
inline constexpr int free_side_limit = 8192, free_tile_limit = 8192 * 1024;

class TileSwitches {
public:
    /// `block` is the bit of the tile's block.
    [[nodiscard]] virtual bool hides(std::uint64_t block, int column, int row) const = 0;

protected:
    ~TileSwitches() = default;
};

struct QueryRules {
    /// Keeps the quirk that a bottom-left slope is touched like a bottom-right one.
    bool classic;
    /// Mirrors every rule that tells up from down.
    bool upside_down;
    /// Those of which some tiles are off, and what says which.
    std::uint64_t hidden_blocks;
    const TileSwitches* switches = nullptr;
};

/// The signs of a normal, by a tile's column and row.
using SlopeFacings = std::map<std::pair<int, int>, std::pair<std::int8_t, std::int8_t>>;

class Terrain {
public:
    static constexpr std::size_t block_limit = 64;

    /// Throws if the level uses more blocks than the limit.
    Terrain(std::shared_ptr<const Level> level, const Blocks& blocks, Vec2 start, const SlopeFacings& facings);
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;

    /// Gives `room`, filled in, or one of the answers that the terrain keeps ready.
    const Collision& query(Box box, int screen, const QueryRules& rules, Collision& room) const;
    [[nodiscard]] const Collision& open_air() const { return open_air_; }
    /// For a box in open air: a larger one that is too, or the same.
    [[nodiscard]] Box air_around(Box box) const;
    [[nodiscard]] Tile tile(int column, int row) const;

    [[nodiscard]] const steeple_level& level() const { return summary_; }
    /// The blocks that the level uses, sorted. A block's place here is its bit.
    [[nodiscard]] const std::vector<std::string>& block_names() const { return names_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

    /// Each colour that the level has and does not name a block for, with its block's id or "".
    [[nodiscard]] const std::vector<std::pair<Colour, std::string>>& claims() const { return claims_; }

private:
    static constexpr std::uint8_t no_block = 255;
    struct Cell {
        std::uint8_t block = no_block;
        /// Of a slope that has support.
        std::int8_t normal_x = 0;
        std::int8_t normal_y = 0;
    };

    /// One bit for each column.
    struct Row {
        std::uint64_t occupied = 0;
        /// Those that hold some other block than the plain one.
        std::uint64_t unusual = 0;
    };
    /// The tiles under a box.
    struct Span {
        int first_row;
        int last_row;
        std::uint64_t columns;
    };

    void find_plain_block();
    const Collision& query_free(Box box, const QueryRules& rules, Collision& result) const;
    /// Calls `visit(column, row, cell)` for each tile that has a block.
    template <class Visit>
    void each_tile(const Visit& visit);
    const Collision& query_tiles(Box box, Span span, int screen, const QueryRules& rules, Collision& result) const;
    void resolve_blocks(const Blocks& blocks);
    void shape_slopes(const SlopeFacings& facings);
    void summarise_screens(Vec2 start);
    [[nodiscard]] bool supports_slope(int column, int row) const;
    [[nodiscard]] bool occupied(int column, int row) const { return cells_[row * columns_ + column].block != no_block; }
    [[nodiscard]] std::uint32_t traits_of(std::uint64_t blocks) const;
    /// These two are for tiles that have a block. `columns` has a bit for each.
    [[nodiscard]] bool is_hidden(int column, int row, const QueryRules& rules) const;
    [[nodiscard, gnu::noinline]] std::uint64_t without_hidden(std::uint64_t columns, int row,
                                                              const QueryRules& rules) const;
    /// Fills `held`, `blocked`, `sloped` and the normal from some rows of one screen. `each_cell(row, visit)` calls
    /// `visit(column, cell)` for the tiles of a row that are under the box and have a block that is on.
    template <class EachCell>
    void scan(Box box, int first_row, int last_row, const EachCell& each_cell, const QueryRules& rules,
              Collision& result) const;
    void fold(const Collision& neighbour, Collision& result) const;

    std::shared_ptr<const Level> level_;
    int columns_;
    /// Inside this class, rows count from the top of the highest screen.
    int rows_;
    /// The row whose top is at y = 0.
    int origin_row_;
    /// Empty for a free level, whose rows do not fit in a word.
    std::vector<Row> masks_;
    std::vector<Cell> cells_;

    std::vector<std::string> names_;
    std::array<std::uint32_t, block_limit> traits_{};
    std::array<Colour, block_limit> colours_{};
    std::uint64_t sinking_blocks_ = 0;
    std::uint64_t liquid_or_snapping_blocks_ = 0;

    /// Most boxes meet nothing, or only the plain block: the level's commonest solid square.
    Collision open_air_{};
    Collision plain_{};

    std::vector<std::vector<Tile>> markers_;
    std::vector<steeple_screen> screens_;
    steeple_level summary_{};
    std::vector<std::string> warnings_;
    std::vector<std::pair<Colour, std::string>> claims_;
};

[[gnu::always_inline]] inline const Collision& Terrain::query(Box box, int screen, const QueryRules& rules,
                                                              Collision& room) const {
    constexpr int tile_shift = 3;
    static_assert(1 << tile_shift == tile_size);
    if (masks_.empty()) [[unlikely]]
        return query_free(box, rules, room);
    // 64-bit sums, since a mod may ask about any box.
    const std::int64_t x = box.x;
    const std::int64_t y = box.y + std::int64_t{origin_row_} * tile_size;
    const auto first_column = std::max<std::int64_t>(x >> tile_shift, 0);
    const auto last_column = std::min<std::int64_t>((x + box.width - 1) >> tile_shift, screen_columns - 1);
    const auto first_row = std::max<std::int64_t>(y >> tile_shift, 0);
    const auto last_row = std::min<std::int64_t>((y + box.height - 1) >> tile_shift, rows_ - 1);
    if (first_column > last_column) return open_air_;
    const std::uint64_t columns = (std::uint64_t{2} << last_column) - (std::uint64_t{1} << first_column);

    Row all;
    for (std::int64_t row = first_row; row <= last_row; ++row) {
        all.occupied |= masks_[row].occupied;
        all.unusual |= masks_[row].unusual;
    }
    if ((all.occupied & columns) == 0) return open_air_;
    const std::int64_t top = origin_row_ - std::int64_t{screen} * screen_rows;
    if ((all.unusual & columns) == 0 && first_row >= top && last_row < top + screen_rows &&
        (rules.hidden_blocks & plain_.held.blocks) == 0)
        return plain_;
    return query_tiles(box, {static_cast<int>(first_row), static_cast<int>(last_row), columns}, screen, rules, room);
}

} // namespace steeple::host
