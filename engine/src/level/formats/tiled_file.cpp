#include "level/formats/tiled_file.hpp"

#include "base/json.hpp"
#include "base/strings.hpp"
#include "base/text_file.hpp"
#include "level/level_files.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>
#include <zlib.h>

#include <algorithm>

namespace steeple::host {
namespace {

using nlohmann::json;

constexpr int tiled_depth_limit = 32;

json typed_value(std::string_view text) {
    if (const auto whole = parse_integer(text)) return *whole;
    if (const auto number = parse_number<double>(text); number && std::isfinite(*number)) return *number;
    return text;
}

json from_xml_property(const pugi::xml_node& node) {
    const std::string type = node.attribute("type").as_string("string");
    const std::string_view text = node.attribute("value").as_string(node.text().get());
    const bool is_number = type == "int" || type == "float" || type == "object";
    return {{"name", node.attribute("name").value()},
            {"type", type},
            {"value", type == "bool" ? json(text == "true")
                      : is_number    ? typed_value(text)
                                     : json(text)}};
}

void add_xml_cells(const pugi::xml_node& data, json& layer) {
    layer["encoding"] = data.attribute("encoding").value();
    layer["compression"] = data.attribute("compression").value();
    layer["data"] = !data.attribute("encoding").empty() ? json(data.text().get()) : json::array();
    if (layer["data"].is_array())
        for (const pugi::xml_node& tile : data.children("tile"))
            layer["data"].push_back(tile.attribute("gid").as_uint());
}

json from_xml(const pugi::xml_node& node, int depth, const std::string& source) {
    if (depth > tiled_depth_limit)
        throw Error{fmt::format("{}: its groups nest more than {} deep. Flatten them.", source, tiled_depth_limit)};
    json made = json::object();
    for (const pugi::xml_attribute& attribute : node.attributes()) {
        const std::string_view name = attribute.name();
        const bool is_text =
            name == "name" || name == "type" || name == "class" || name == "source" || name.ends_with("color");
        made[attribute.name()] = is_text ? json(attribute.value()) : typed_value(attribute.value());
    }
    for (const pugi::xml_node& child : node.children()) {
        const std::string name = child.name();
        if (name == "properties") {
            for (const pugi::xml_node& property : child.children("property"))
                made[name].push_back(from_xml_property(property));
        } else if (name == "data") {
            add_xml_cells(child, made);
        } else if (name == "image") {
            made["image"] = child.attribute("source").value();
            if (!child.attribute("trans").empty()) made["transparentcolor"] = child.attribute("trans").value();
        } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
            made["layers"].push_back(from_xml(child, depth + 1, source));
            made["layers"].back()["type"] = name == "layer" ? "tilelayer" : name;
        } else if (name == "tileset" || name == "tile" || name == "object" || name == "frame") {
            made[name + "s"].push_back(from_xml(child, depth + 1, source));
        } else if (!name.empty()) {
            const json inner = from_xml(child, depth + 1, source);
            made[name] = name == "animation" ? inner.value("frames", json::array()) : inner;
        }
    }
    return made;
}

/// It passes over whatever is not a digit of base 64, as Tiled does.
std::string from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0, count = 0;
    for (const char letter : text) {
        const std::size_t digit = digits.find(letter);
        if (digit == std::string_view::npos) continue;
        bits = bits << 6U | static_cast<std::uint32_t>(digit);
        if ((count += 6) >= 8) bytes += static_cast<char>(bits >> (count -= 8));
    }
    return bytes;
}

/// Of zlib or gzip. Empty unless it comes to exactly `size` bytes.
std::string inflated(std::string packed, std::size_t size) {
    constexpr int either_header = 32;
    std::string bytes(size, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(size);
    const bool is_whole = inflateInit2(&stream, MAX_WBITS + either_header) == Z_OK &&
                          inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole ? bytes : "";
}

} // namespace

json read_tiled_file(const std::filesystem::path& file) {
    const std::string text = read_text(file, 64 * mebibyte);
    if (extension_of(file) != ".tmx" && extension_of(file) != ".tsx" && extension_of(file) != ".xml")
        return parse_json(text, file.string());
    pugi::xml_document document;
    if (const auto result = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !result)
        throw Error{
            fmt::format("{}: line {}: {}. Save it again from Tiled.", file.string(),
                        1 + std::count(text.begin(), text.begin() + std::min(result.offset, std::ssize(text)), '\n'),
                        result.description())};
    return from_xml(document.document_element(), 0, file.string());
}

std::vector<std::uint32_t> read_tiled_cells(const json& layer, std::size_t count, const std::string& place) {
    const json& data = layer.at("data");
    const std::string compression = layer.value("compression", "");
    std::vector<std::uint32_t> cells;
    if (data.is_array()) {
        for (const json& cell : data) {
            if (!cell.is_number_integer()) break;
            cells.push_back(cell.get<std::uint32_t>());
        }
    } else if (layer.value("encoding", "") == "csv") {
        for (std::string_view rest = data.get_ref<const std::string&>(); !rest.empty() && cells.size() <= count;) {
            std::string_view word = take_until(rest, ',');
            word.remove_prefix(std::min(word.find_first_not_of(" \t\r\n"), word.size()));
            const auto cell = parse_number<std::uint32_t>(word.substr(0, word.find_first_of(" \t\r\n")));
            if (!cell) break;
            cells.push_back(*cell);
        }
    } else if (compression.empty() || compression == "zlib" || compression == "gzip") {
        std::string bytes = from_base64(data.get_ref<const std::string&>());
        if (!compression.empty()) bytes = inflated(std::move(bytes), 4 * count);
        cells.resize(bytes.size() / 4);
        for (std::size_t i = 0; i < 4 * cells.size(); ++i)
            cells[i / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << i % 4 * 8;
    } else {
        throw Error{fmt::format("{} is compressed with {}, which is not supported. Choose CSV, zlib or gzip as the "
                                "map's Tile Layer Format.",
                                place, excerpt(compression))};
    }
    if (cells.size() != count)
        throw Error{fmt::format("{} does not hold the map's {} cells. Save it again from Tiled.", place, count)};
    return cells;
}

} // namespace steeple::host
