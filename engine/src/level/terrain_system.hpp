// One world's level and blocks.
#pragma once

#include "level/terrain.hpp"
#include "state/store.hpp"

namespace steeple::host {

class TerrainSystem final : public System {
public:
    explicit TerrainSystem(Store& store) : store_{store} {}

    /// Throws if the level's tiles do not make whole screens.
    void set_level(std::shared_ptr<const Level> level);
    void set_start(Vec2 start);
    void define(BlockDefinition block);
    /// During setup it waits for `apply_facings`, so that a mod can go through all the tiles at the cost of one layout.
    void face_slope(int column, int row, int normal_x, int normal_y);
    void apply_facings() {
        if (std::exchange(has_new_facings_, false)) forget_terrain();
    }
    void copy_declarations_to(Store& fork) override;

    /// Null in a world without a level.
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return level_; }
    [[nodiscard]] const Blocks& blocks() const { return blocks_; }
    [[nodiscard]] std::vector<std::string> missing_blocks() const;
    [[nodiscard]] bool is_defined(const std::string& block) const { return blocks_.find(block) != nullptr; }
    /// Laid out anew if a block has been defined since. Without a level, it is one empty screen.
    const Terrain& terrain() { return terrain_ != nullptr ? *terrain_ : lay_out(); }

private:
    const Terrain& lay_out();
    void forget_terrain();
    /// Brings the store's `block_bits` up to date.
    void publish_bits();

    Store& store_;
    std::shared_ptr<const Level> level_;
    Vec2 start_ = Level{}.start;
    Blocks blocks_;
    SlopeFacings facings_;
    bool has_new_facings_ = false;
    std::shared_ptr<const Terrain> terrain_;
    std::vector<std::string> warned_;
};

} // namespace steeple::host
