// A map from Tiled: its tiles' classes as blocks, its layers as art, and its objects.
#include "level/formats/level_formats.hpp"
#include "level/formats/tiled_file.hpp"
#include "level/formats/tiled_tilesets.hpp"

#include <fmt/format.h>

#include <set>

namespace steeple::host::tiled {
namespace {

class TiledReader {
public:
    explicit TiledReader(const std::filesystem::path& file) : file_{file} {}

    Level read(std::optional<bool> is_free) {
        const json map = read_tiled_file(file_);
        const json properties = properties_of(map);
        if (!is_free && properties.contains("layout")) is_free = lower_case(properties.value("layout", "")) == "free";
        take_size(map, is_free);
        level_.title =
            properties.value("title", lower_case(file_.stem().string()) == "level" ? "" : file_.stem().string());
        art_.background = colour_of(map.value("backgroundcolor", ""));
        art_.parallax_origin = {number(map, "parallaxoriginx"),
                                number(map, "parallaxoriginy") + static_cast<float>(art_.top)};
        for (const json& tileset : list(map, "tilesets")) tilesets_.add(tileset, file_);
        add_layers(map, {});
        for (const auto& [key, entries] : lists_)
            level_.mod_data[key] = entries.dump(-1, ' ', false, json::error_handler_t::replace);

        const std::set<std::string> lines{level_.warnings.begin(), level_.warnings.end()};
        level_.warnings.clear();
        for (const std::string& line : lines) level_.warnings.push_back(fmt::format("{}: {}", file_.string(), line));
        level_.tile_art = std::make_shared<const TileArt>(std::move(art_));
        return std::move(level_);
    }

private:
    [[noreturn]] void refuse(const std::string& message) const {
        throw Error{fmt::format("{}: {}", file_.string(), message)};
    }

    void take_size(const json& map, std::optional<bool> is_free) {
        if (!map.contains("orientation")) refuse("this is not a map from Tiled. Name the map, and not its tileset.");
        if (map.at("orientation") != "orthogonal")
            refuse(fmt::format("the orientation {} is not supported. Make it Orthogonal.",
                               excerpt(map.value("orientation", ""))));
        if (flag(map, "infinite")) refuse("an infinite map is not supported. Untick Infinite in its properties.");
        art_.columns = whole(map, "width");
        art_.rows = whole(map, "height");
        art_.cell_width = whole(map, "tilewidth");
        art_.cell_height = whole(map, "tileheight");
        for (const int side : {art_.cell_width, art_.cell_height})
            if (side < tile_size || side % tile_size != 0)
                refuse(fmt::format("its tiles are {} x {} pixels. Make each side 8, 16 or another multiple of 8.",
                                   art_.cell_width, art_.cell_height));
        const std::int64_t columns = std::int64_t{art_.columns} * art_.cell_width / tile_size,
                           rows = std::int64_t{art_.rows} * art_.cell_height / tile_size;
        const bool has_screens =
            columns == screen_columns && rows > 0 && rows % screen_rows == 0 && rows / screen_rows <= screen_limit;
        if (is_free.value_or(!has_screens)) {
            require_free_size(columns, rows, file_.string());
            level_.free_columns = static_cast<int>(columns);
        } else if (has_screens) {
            art_.top = screen_height - static_cast<int>(rows) * tile_size;
        } else {
            refuse(fmt::format("a classic level is 480 pixels wide and 360 tall for each of up to {} screens. Resize "
                               "the map, or make its layout \"free\".",
                               screen_limit));
        }
        level_.tiles.resize(static_cast<std::size_t>(columns * rows));
    }

    /// `outer` has what the groups round them give them.
    void add_layers(const json& group, const TileArt::Layer& outer) {
        for (const json& entry : list(group, "layers")) {
            TileArt::Layer layer{.offset = outer.offset + Vec2{number(entry, "offsetx"), number(entry, "offsety")},
                                 .parallax = {outer.parallax.x * number(entry, "parallaxx", 1),
                                              outer.parallax.y * number(entry, "parallaxy", 1)},
                                 .opacity = flag(entry, "visible", true)
                                                ? outer.opacity * std::clamp(number(entry, "opacity", 1), 0.0F, 1.0F)
                                                : 0,
                                 .is_in_front = level_.starts_by_feet};
            const std::string type = entry.value("type", ""), name = "layer " + excerpt(entry.value("name", ""));
            if (entry.contains("tintcolor")) level_.warnings.push_back("the tint of " + name + " is not drawn.");
            if (type == "group") add_layers(entry, layer);
            for (const json& object : list(entry, "objects")) add_object(object, layer.offset);
            if (type == "tilelayer") add_cells(entry, name, layer);
            if (type == "imagelayer" && !entry.value("image", "").empty())
                layer.image = tilesets_.image_of(entry, file_);
            layer.repeats_x = flag(entry, "repeatx");
            layer.repeats_y = flag(entry, "repeaty");
            if (layer.opacity > 0 && (layer.image || !layer.cells.empty())) art_.layers.push_back(std::move(layer));
        }
    }

    void add_cells(const json& entry, const std::string& name, TileArt::Layer& layer) {
        constexpr std::size_t cell_limit = 1 << 25;
        const std::size_t count = static_cast<std::size_t>(art_.columns) * art_.rows;
        if ((cells_read_ += count) > cell_limit)
            refuse(fmt::format("its layers have more than {} cells in all. Merge some.", cell_limit));
        layer.cells = read_tiled_cells(entry, count, fmt::format("{}: {}", file_.string(), name));
        // What does not keep its place on the grid is only scenery.
        const bool has_blocks = layer.parallax == Vec2{1, 1} && layer.offset == Vec2{};
        std::map<std::uint32_t, std::vector<MapTile>> patterns;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t cell = layer.cells[i];
            if (cell == 0) continue;
            const auto [pattern, is_new] = patterns.try_emplace(cell);
            if (is_new && !art_.tiles.contains(cell & TileArt::number_bits))
                level_.warnings.push_back(name + " has tiles that are in no tileset, and those are empty.");
            if (is_new && has_blocks) pattern->second = blocks_of(cell);
            stamp(pattern->second, static_cast<int>(i % art_.columns), static_cast<int>(i / art_.columns));
        }
    }

    MapTile block_named(const std::string& name) {
        const std::string id = name.find('.') == std::string::npos ? "steeple." + lower_case(name) : name;
        const auto index = std::ranges::find(level_.named_blocks, id) - level_.named_blocks.begin();
        if (index > UINT16_MAX) refuse("its tiles have more than 65536 classes. Use fewer.");
        if (index == std::ssize(level_.named_blocks)) level_.named_blocks.push_back(id);
        return MapTile::named(static_cast<std::uint16_t>(index));
    }

    /// The 8-pixel tiles of a cell, row by row. A slope rises to the right until it is flipped.
    std::vector<MapTile> blocks_of(std::uint32_t cell) {
        const json& entry = tilesets_.entry_of(cell);
        const std::string name = class_of(entry);
        if (name.empty()) return {};
        const int across = art_.cell_width / tile_size, down = art_.cell_height / tile_size;
        MapTile block = block_named(name);
        const bool is_slope = level_.named_blocks[block.name_index()] == "steeple.slope" && across == down;
        if (const auto colour = colour_of(properties_of(entry).value("colour", ""))) {
            const MapTile coloured{{colour->red, colour->green, colour->blue}};
            level_.named_colours[coloured.key()] = block.name_index();
            block = coloured;
        }
        std::vector<MapTile> tiles(static_cast<std::size_t>(across) * down, block);
        for (int i = 0; is_slope && i < across * down; ++i) {
            const int x = (cell & TileArt::flipped_x) != 0 ? across - 1 - i % across : i % across;
            const int y = (cell & TileArt::flipped_y) != 0 ? down - 1 - i / across : i / across;
            if (x + y != across - 1) tiles[i] = x + y < across ? MapTile{} : block_named("solid");
        }
        return tiles;
    }

    void stamp(const std::vector<MapTile>& pattern, int column, int row) {
        const int across = art_.cell_width / tile_size, down = art_.cell_height / tile_size;
        for (int i = 0; i < std::ssize(pattern); ++i)
            if (!pattern[i].empty())
                level_.tiles[(row * down + i / across) * level_.columns() + column * across + i % across] = pattern[i];
    }

    void add_object(const json& object, Vec2 offset) {
        const json& tile = tilesets_.entry_of(
            object.contains("gid") && object.at("gid").is_number_integer() ? object.at("gid").get<std::uint32_t>() : 0);
        const std::string kind = class_of(object).empty() ? class_of(tile) : class_of(object);
        const std::string name = fmt::format("object {}", whole(object, "id"));
        if (object.contains("template"))
            return level_.warnings.push_back(name + " is left out, since templates are not supported. Detach it.");
        if (kind.empty())
            return level_.warnings.push_back(
                name + " is left out, since it has no class. Give it \"start\", \"goal\", a prop's or an entity's.");
        if (number(object, "rotation") != 0) level_.warnings.push_back("the rotation of " + name + " is not used.");
        if (object.contains("polygon") || object.contains("polyline") || object.contains("text"))
            level_.warnings.push_back("the shape of " + name + " is not used, but only its place.");

        const Vec2 size{number(object, "width"), number(object, "height")};
        // A tile hangs by its bottom edge.
        const Vec2 corner = offset + Vec2{number(object, "x"), number(object, "y") + static_cast<float>(art_.top) -
                                                                   (object.contains("gid") ? size.y : 0)};
        const Vec2 feet = corner + Vec2{size.x / 2, size.y};
        json properties = properties_of(tile);
        properties.update(properties_of(object));
        if (lower_case(kind) == "start") {
            level_.start = feet - Vec2{9, 26};
            level_.starts_by_feet = true;
        } else if (lower_case(kind) == "goal") {
            add_goal(corner, size, name);
        } else if (!add_prop(lower_case(kind), corner, size, properties)) {
            lists_["entities"].push_back({{"kind", kind},
                                          {"name", object.value("name", "")},
                                          {"id", whole(object, "id")},
                                          {"at", {feet.x, feet.y}},
                                          {"size", {size.x, size.y}},
                                          {"properties", properties}});
        }
    }

    void add_goal(Vec2 corner, Vec2 size, const std::string& name) {
        if (size.x < 1 || size.y < 1) refuse(name + " is a goal with no size. Draw it as a rectangle.");
        if (level_.goals.size() == goal_limit) refuse(fmt::format("it has more than {} goals. Use fewer.", goal_limit));
        const int screen = screen_at(to_pixel(corner.y + size.y) - 1, level_.screen_count());
        level_.goals.push_back(
            {screen,
             {to_pixel(corner.x), to_pixel(corner.y) + screen * screen_height, to_pixel(size.x), to_pixel(size.y)}});
    }

    /// False if it is no kind of prop. Its properties are its other keys.
    bool add_prop(const std::string& kind, Vec2 corner, Vec2 size, const json& properties) {
        struct Form {
            std::string_view kind;
            /// How far down the object its `at` is.
            float anchor;
            /// What the object's size gives.
            std::string_view key;
        };
        constexpr auto forms = std::to_array<Form>({{"crate", 1, "size"},
                                                    {"box", 0.5F, "size"},
                                                    {"seesaw", 0.5F, "size"},
                                                    {"circle", 0.5F, "radius"},
                                                    {"banner", 0, "size"},
                                                    {"chain", 0, "length"},
                                                    {"rope", 0, "length"},
                                                    {"lantern", 0, "length"},
                                                    {"debris", 1, "spread"},
                                                    {"pendulum", 0, "length"}});
        const auto form = std::ranges::find(forms, kind, &Form::kind);
        if (form == forms.end()) return false;
        const Vec2 at = corner + Vec2{size.x / 2, size.y * form->anchor};
        const int screen = screen_at(to_pixel(at.y), level_.screen_count());
        json prop{
            {"kind", kind}, {"screen", screen + 1}, {"at", {at.x, at.y + static_cast<float>(screen * screen_height)}}};
        prop[std::string{form->key}] = form->key == "size" ? json{size.x, size.y}
                                                           : json(form->key == "length"   ? size.y
                                                                  : form->key == "radius" ? size.x / 2
                                                                                          : size.x);
        if (kind == "pendulum") prop["size"] = {size.x, tile_size};
        prop.update(properties);
        if (const auto colour = colour_of(properties.value("colour", "")))
            prop["colour"] = {colour->red, colour->green, colour->blue};
        lists_["props"].push_back(std::move(prop));
        return true;
    }

    const std::filesystem::path& file_;
    Level level_;
    TileArt art_;
    Tilesets tilesets_{art_, level_.warnings};
    std::map<std::string, json> lists_;
    std::size_t cells_read_ = 0;
};

} // namespace
} // namespace steeple::host::tiled

steeple::Level steeple::host::read_map_tiled(const std::filesystem::path& file, std::optional<bool> is_free) try {
    return tiled::TiledReader{file}.read(is_free);
} catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw Error{fmt::format("{}: it, or one of its tilesets, is not as Tiled writes it: {}. Save it again from Tiled.",
                            file.string(), cause.substr(cause.find(']') + 2))};
}
