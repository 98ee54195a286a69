// A level with its blocks resolved, laid out for collision queries. It never changes, so forks share it.
#pragma once

#include "level/blocks.hpp"

#include <memory>

namespace steeple::host {

struct QueryRules {
    /// Keeps the quirk that a bottom-left slope is touched like a bottom-right one.
    bool classic;
    /// Mirrors every rule that tells up from down.
    bool upside_down;
    std::uint64_t hidden_blocks;
};

class Terrain {
public:
    static constexpr std::size_t block_limit = 64;

    /// Throws if the level uses more blocks than the limit.
    Terrain(std::shared_ptr<const Level> level, const Blocks& blocks);
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;

    void query(Box box, int screen, const QueryRules& rules, Collision& result) const;
    [[nodiscard]] Tile tile(int column, int row) const;

    [[nodiscard]] const steeple_level& level() const { return summary_; }
    /// The blocks that the level uses, sorted. A block's place here is its bit.
    [[nodiscard]] const std::vector<std::string>& block_names() const { return names_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    struct Cell {
        std::uint8_t block = 0;
        /// Of a slope that has support.
        std::int8_t normal_x = 0;
        std::int8_t normal_y = 0;
    };

    void resolve_blocks(const Blocks& blocks);
    void shape_slopes();
    void summarise_screens();
    [[nodiscard]] bool supports_slope(int column, int row) const;
    [[nodiscard]] bool occupied(int column, int row) const { return (occupied_[row] >> column & 1U) != 0; }
    [[nodiscard]] std::uint32_t traits_of(std::uint64_t blocks) const;
    /// Fills `held`, `blocked`, `sloped` and the normal from some rows of one screen.
    void scan(Box box, int first_row, int last_row, std::uint64_t columns, const QueryRules& rules,
              Collision& result) const;
    void fold(const Collision& neighbour, Collision& result) const;

    std::shared_ptr<const Level> level_;
    /// Inside this class, rows count from the top of the highest screen.
    int rows_;
    /// The row whose top is at y = 0.
    int origin_row_;
    /// One bit for each column that holds a block.
    std::vector<std::uint64_t> occupied_;
    std::vector<Cell> cells_;

    std::vector<std::string> names_;
    std::array<std::uint32_t, block_limit> traits_{};
    std::array<Colour, block_limit> colours_{};
    std::uint64_t sinking_blocks_ = 0;
    std::uint64_t liquid_or_snapping_blocks_ = 0;

    std::vector<std::vector<Tile>> markers_;
    std::vector<steeple_screen> screens_;
    steeple_level summary_{};
    std::vector<std::string> warnings_;
};

} // namespace steeple::host
