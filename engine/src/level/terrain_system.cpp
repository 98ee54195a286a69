#include "level/terrain_system.hpp"

#include "entity/schedule.hpp"
#include "level/formats/level_formats.hpp"

#include <fmt/format.h>

#include <utility>

namespace steeple::host {

void TerrainSystem::set_level(std::shared_ptr<const Level> level) {
    const int screens = level->screen_count();
    if (level->is_free()) {
        if (level->tiles.size() % level->columns() != 0) throw Error{"a free level's tiles must make whole rows"};
        require_free_size(level->columns(), level->rows(), "the level");
    } else if (screens < 1 || screens > screen_limit || level->tiles.size() % (screen_columns * screen_rows) != 0) {
        throw Error{
            fmt::format("a level must have from 1 to {} whole screens of 60 x 45 tiles, but this one has {} tiles",
                        screen_limit, level->tiles.size())};
    }
    start_ = level->start;
    level_ = std::move(level);
}

void TerrainSystem::set_start(Vec2 start) {
    if (std::exchange(start_, start) != start) forget_terrain();
}

void TerrainSystem::define(BlockDefinition block) {
    store_.require_unstarted(fmt::format("defining block '{}'", block.id));
    store_.block_bits.try_emplace(block.id, 0);
    blocks_.define(std::move(block));
    forget_terrain();
}

void TerrainSystem::face_slope(int column, int row, int normal_x, int normal_y) {
    store_.require_unstarted("turning a slope");
    if ((normal_x != 1 && normal_x != -1) || (normal_y != 1 && normal_y != -1))
        throw Error{fmt::format("a slope cannot face ({}, {}). Make each sign -1 or 1.", normal_x, normal_y)};
    if (!has(terrain().tile(column, row), trait::slope))
        throw Error{
            fmt::format("the tile in column {} and row {} is no slope. Give its block that trait.", column, row)};
    facings_[{column, row}] = {static_cast<std::int8_t>(normal_x), static_cast<std::int8_t>(normal_y)};
    has_new_facings_ = true;
    if (!store_.setting_up) apply_facings();
}

void TerrainSystem::forget_terrain() {
    terrain_.reset();
    store_.system<Schedule>().invalidate(); // bodies keep a pointer to the terrain
}

void TerrainSystem::copy_declarations_to(Store& fork) {
    terrain();
    TerrainSystem& copy = fork.system<TerrainSystem>();
    copy.level_ = level_;
    copy.start_ = start_;
    copy.blocks_ = blocks_;
    copy.facings_ = facings_;
    copy.terrain_ = terrain_;
    copy.warned_ = warned_;
    fork.block_bits = store_.block_bits;
    copy.publish_bits();
}

std::vector<std::string> TerrainSystem::missing_blocks() const {
    std::vector<std::string> missing;
    if (level_ == nullptr) return missing;
    for (const std::string& id : level_->named_blocks)
        if (blocks_.find(id) == nullptr) missing.push_back(id);
    return missing;
}

const Terrain& TerrainSystem::lay_out() {
    auto level = level_;
    if (level == nullptr) {
        Level empty;
        empty.tiles.resize(std::size_t{screen_columns} * screen_rows);
        level = std::make_shared<const Level>(std::move(empty));
    }
    terrain_ = std::make_shared<const Terrain>(level, blocks_, start_, facings_);
    publish_bits();
    for (const std::string& warning : terrain_->warnings()) {
        if (std::find(warned_.begin(), warned_.end(), warning) != warned_.end()) continue;
        warned_.push_back(warning);
        store_.report(warning);
    }
    return *terrain_;
}

void TerrainSystem::publish_bits() {
    for (auto& entry : store_.block_bits) entry.second = 0;
    const auto& names = terrain_->block_names();
    for (std::size_t bit = 0; bit < names.size(); ++bit) store_.block_bits[names[bit]] = std::uint64_t{1} << bit;
}

} // namespace steeple::host
