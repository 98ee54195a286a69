#include "base/text_file.hpp"
#include "world/api/tables.hpp"
#include "world/presentation/presentation.hpp"

namespace steeple::host {
namespace {

void define_block(Caller caller, const steeple_block* given) {
    caller.owner.require_writer("define a block");
    const steeple_block block = read_sized(given, "the block");
    caller.engine().terrains.define(
        {required(block.id, "the block's id"), caller.owner.id, block.first, block.last, block.traits});
}

const steeple_level* level(Caller caller) { return &caller.engine().terrains.terrain().level(); }
Tile tile(Caller caller, std::int32_t column, std::int32_t row) {
    return caller.engine().terrains.terrain().tile(column, row);
}

Collision query(Caller caller, Box box, std::int32_t screen) {
    Collision result;
    caller.engine().bodies.obstacles.query(box, screen, false, result);
    return result;
}

void face_slope(Caller caller, std::int32_t column, std::int32_t row, std::int32_t normal_x, std::int32_t normal_y) {
    caller.owner.require_writer("turn a slope");
    caller.engine().terrains.face_slope(column, row, normal_x, normal_y);
}

const char* level_title(Caller caller) {
    const Level* shown = caller.engine().terrains.level().get();
    return shown != nullptr ? shown->title.c_str() : "";
}

steeple_area area_at(Caller caller, std::uint32_t index) {
    const Level* shown = caller.engine().terrains.level().get();
    if (shown == nullptr || index >= shown->areas.size()) return {};
    return {shown->areas[index].name.c_str(), shown->areas[index].first_screen, shown->areas[index].last_screen};
}

const char* level_file(Caller caller, const char* name, std::uint32_t* size) {
    const std::filesystem::path path = level_file_path(caller.owner, required(name, "the file's name"));
    if (path.empty()) return nullptr;
    auto& files = caller.store.system<Presentation>().level_files;
    const std::string key = std::filesystem::canonical(path).string();
    const std::string& bytes = files.contains(key) ? files.at(key) : files[key] = read_bytes(path);
    if (size != nullptr) *size = static_cast<std::uint32_t>(bytes.size());
    return bytes.c_str();
}

steeple_picture level_picture(Caller caller, const char* name) {
    const std::string key = std::string{"level:"} + required(name, "the picture's name");
    const auto image = find_image(caller.owner, key);
    caller.store.system<Presentation>().images[{caller.owner.id, key}] = image; // so that no reload frees it
    return {image->width, image->height, &image->pixels.front().red};
}

} // namespace

const steeple_terrain_table terrain_table{.size = sizeof terrain_table,
                                          .define_block = exported<define_block>,
                                          .level = exported<level>,
                                          .tile = exported<tile>,
                                          .query = exported<query>,
                                          .face_slope = exported<face_slope>,
                                          .title = exported<level_title>,
                                          .area_at = exported<area_at>,
                                          .file = exported<level_file>,
                                          .picture = exported<level_picture>};

} // namespace steeple::host
