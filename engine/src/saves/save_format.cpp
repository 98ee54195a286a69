#include "saves/save_format.hpp"

#include "base/json.hpp"
#include "base/strings.hpp"
#include "base/words.hpp"

#include <fmt/format.h>

#include <array>

namespace steeple::host {
namespace {

using nlohmann::json;

/// In the order of the STEEPLE_FIELD_ types. Sets of blocks are written as lists instead.
constexpr std::array<std::string_view, STEEPLE_FIELD_BLOCKS> type_names{"bool", "i8",  "u8",  "i16", "u16", "i32",
                                                                        "u32",  "i64", "u64", "f32", "f64", "handle"};

/// Those of an object's flags that are written, by name, when they are set.
constexpr std::array<std::pair<const char*, bool SavedObject::*>, 5> object_flags{{
    {"unhashed", &SavedObject::unhashed},
    {"from_setup", &SavedObject::from_setup},
    {"moved", &SavedObject::moved},
    {"switched", &SavedObject::switched},
    {"reordered", &SavedObject::reordered},
}};

bool is_signed(std::uint32_t type) { return type_names[type].front() == 'i'; }
/// How many of 64 bits an integer type leaves unused.
unsigned spare_bits(std::uint32_t type) { return 64U - (8U << ((type - STEEPLE_FIELD_I8) / 2)); }

std::string element_word(std::uint32_t type, std::uint64_t bits) {
    if (type == STEEPLE_FIELD_F32) return float_word(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    if (type == STEEPLE_FIELD_F64) return float_word(std::bit_cast<double>(bits));
    if (type == STEEPLE_FIELD_HANDLE) return hex_word(bits);
    if (is_signed(type)) return std::to_string(static_cast<std::int64_t>(bits << spare_bits(type)) >> spare_bits(type));
    return std::to_string(bits);
}

std::uint64_t read_element(std::uint32_t type, std::string_view word) {
    if (type == STEEPLE_FIELD_F32) return std::bit_cast<std::uint32_t>(read_number<float>(word));
    if (type == STEEPLE_FIELD_F64) return std::bit_cast<std::uint64_t>(read_number<double>(word));
    if (type == STEEPLE_FIELD_HANDLE) return read_hex(word);
    if (is_signed(type))
        return static_cast<std::uint64_t>(read_number<std::int64_t>(word)) << spare_bits(type) >> spare_bits(type);
    return read_number<std::uint64_t>(word);
}

const std::string& text_of(const json& value) { return value.get_ref<const std::string&>(); }
std::string name_of(const json& value) { return unescape(text_of(value)); }
Handle handle_of(const json& value) { return {read_hex(text_of(value))}; }

template <class Items, class Convert>
json write_list(const Items& items, const Convert& convert) {
    json list = json::array();
    for (const auto& item : items) list.push_back(convert(item));
    return list;
}

template <class Convert>
auto read_list(const json& list, const Convert& convert) {
    std::vector<decltype(convert(list))> items;
    for (const json& item : list.get_ref<const json::array_t&>()) items.push_back(convert(item));
    return items;
}

json write_field(const SavedField& field) {
    if (field.type == STEEPLE_FIELD_BLOCKS) return write_list(field.blocks, [](auto& block) { return escape(block); });
    std::string text{type_names.at(field.type)};
    for (const std::uint64_t bits : field.values) text += " " + element_word(field.type, bits);
    return text;
}

SavedField read_field(const std::string& name, const json& value, bool as_set_up) {
    SavedField field{unescape(name), STEEPLE_FIELD_BLOCKS, {}, {}, as_set_up};
    if (value.is_array()) {
        field.blocks = read_list(value, name_of);
        return field;
    }
    std::string_view words = text_of(value);
    const auto* type = std::find(type_names.begin(), type_names.end(), take_word(words));
    if (type == type_names.end()) throw Error{fmt::format("the field {} is of no known type", excerpt(name))};
    field.type = static_cast<std::uint32_t>(type - type_names.begin());
    while (!words.empty()) field.values.push_back(read_element(field.type, take_word(words)));
    return field;
}

json write_argument(const Value& value) {
    switch (value.type()) {
    case STEEPLE_VALUE_BOOLEAN: return value.boolean();
    case STEEPLE_VALUE_NUMBER: return "number " + float_word(value.number());
    case STEEPLE_VALUE_TEXT: return "text " + escape(value.text());
    case STEEPLE_VALUE_HANDLE: return "handle " + hex_word(value.handle().id);
    case STEEPLE_VALUE_VECTOR: return "vector " + float_word(value.vector().x) + " " + float_word(value.vector().y);
    default: return nullptr;
    }
}

Value read_argument(const json& value) {
    if (value.is_null()) return {};
    if (value.is_boolean()) return value.get<bool>();
    std::string_view rest = text_of(value);
    const std::string_view type = take_until(rest, ' ');
    if (type == "number") return read_number<double>(rest);
    if (type == "text") return unescape(rest);
    if (type == "handle") return Handle{read_hex(rest)};
    if (type == "vector") return Vec2{read_number<float>(take_word(rest)), read_number<float>(take_word(rest))};
    throw Error{fmt::format("the argument {} is of no known type", excerpt(text_of(value)))};
}

json write_object(const SavedObject& object) {
    json entry;
    entry["handle"] = hex_word(object.handle.id);
    entry["parent"] = hex_word(object.parent.id);
    entry["kind"] = escape(object.kind);
    entry["name"] = escape(object.name);
    entry["owner"] = escape(object.owner);
    entry["creator"] = escape(object.creator);
    if (!object.arguments.empty()) entry["arguments"] = write_list(object.arguments, write_argument);
    if (!object.enabled) entry["enabled"] = false;
    for (const auto& [name, flag] : object_flags)
        if (object.*flag) entry[name] = true;
    for (const SavedField& field : object.fields)
        entry[field.as_set_up ? "fields_as_set_up" : "fields"][escape(field.name)] = write_field(field);
    return entry;
}

SavedObject read_object(const json& entry) {
    SavedObject object;
    object.handle = handle_of(entry.at("handle"));
    object.parent = handle_of(entry.at("parent"));
    object.kind = name_of(entry.at("kind"));
    object.name = name_of(entry.at("name"));
    object.owner = name_of(entry.at("owner"));
    object.creator = name_of(entry.at("creator"));
    if (entry.contains("arguments")) object.arguments = read_list(entry["arguments"], read_argument);
    object.enabled = entry.value("enabled", true);
    for (const auto& [name, flag] : object_flags) object.*flag = entry.value(name, false);
    for (const auto& [key, as_set_up] : {std::pair{"fields", false}, {"fields_as_set_up", true}})
        if (entry.contains(key))
            for (const auto& [name, value] : entry[key].get_ref<const json::object_t&>())
                object.fields.push_back(read_field(name, value, as_set_up));
    std::sort(object.fields.begin(), object.fields.end(), [](auto& a, auto& b) { return a.name < b.name; });
    return object;
}

json write_lines(std::string_view text) {
    json lines = json::array();
    while (!text.empty()) lines.push_back(take_until(text, '\n'));
    return lines;
}

Replay read_tail(const json& lines) {
    std::string text;
    for (const json& line : lines.get_ref<const json::array_t&>()) text += text_of(line) + '\n';
    return read_replay(parse_inputs(text, "its inputs"));
}

std::int64_t count_of(const json& value) {
    constexpr std::uint64_t limit = std::uint64_t{1} << 60U;
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > limit) throw Error{"a count is out of range"};
    return value.get<std::int64_t>();
}

Save read_save(json file) {
    // The version comes first, since a later one may have another checksum.
    const std::int64_t format = count_of(file.at("format"));
    if (format > save_format)
        throw SaveIsNewer{
            fmt::format("it is of format {}, and this version of the game reads up to {}", format, save_format)};
    const std::uint64_t expected = read_hex(text_of(file.at("checksum")));
    file.erase("checksum");
    if (checksum(file.dump()) != expected) throw Error{"its checksum does not match"};

    Save save;
    save.run_name = text_of(file.at("run"));
    const json& statistics = file.at("statistics");
    save.statistics = {count_of(statistics.at("runs")), count_of(statistics.at("wins")),
                       count_of(statistics.at("ticks_played"))};
    save.ticks = count_of(file.at("ticks"));
    save.parts = read_list(file.at("parts"), [](const json& part) { return read_hex(text_of(part)); });
    save.tail = read_tail(file.at("replay"));
    save.state = {read_list(file.at("world"), read_object), read_list(file.at("retired"), handle_of)};

    if (save.run_name.empty() || save.run_name.find_first_not_of("0123456789abcdef-_") != std::string::npos)
        throw Error{"the name of its run is not one that the game gives"};
    if (!save.tail.info || std::ssize(save.parts) * ticks_per_part + save.tail.recording.ticks() != save.ticks)
        throw Error{"its inputs do not add up to its run"};
    if (format > 1) save.tail.info->idle_mods = file.at("idle_mods").get<ModIds>();
    return save;
}

} // namespace

std::string format_save(const Save& save) {
    json file;
    file["format"] = save_format;
    file["run"] = save.run_name;
    file["statistics"]["runs"] = save.statistics.runs;
    file["statistics"]["wins"] = save.statistics.wins;
    file["statistics"]["ticks_played"] = save.statistics.ticks_played;
    file["ticks"] = save.ticks;
    file["idle_mods"] = save.tail.info->idle_mods;
    file["parts"] = write_list(save.parts, hex_word);
    file["replay"] = write_lines(format_replay(save.tail));
    file["retired"] = write_list(save.state.retired, [](Handle handle) { return hex_word(handle.id); });
    file["world"] = write_list(save.state.objects, write_object);
    const std::string sum = hex_word(checksum(file.dump()));
    file["checksum"] = sum;
    return file.dump(1, '\t') + '\n';
}

Save parse_save(std::string_view text) {
    if (text.empty()) throw Error{"it is empty"};
    json file;
    try {
        file = parse_json(text, "the save");
    } catch (const Error&) {
        throw Error{"it is cut off, or is not JSON"};
    }
    try {
        return read_save(std::move(file));
    } catch (const json::exception&) {
        throw Error{"something in it is missing or of the wrong type"};
    }
}

} // namespace steeple::host
