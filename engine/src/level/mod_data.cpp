#include "level/mod_data.hpp"

#include "base/json.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace steeple::host {
namespace {

using nlohmann::json;

/// A key may hold dots, so the longest one that the object has is taken.
const json* take_member(const json& object, std::string_view& rest) {
    for (std::size_t end = rest.size(); end != 0 && end != std::string_view::npos;
         end = rest.find_last_of(".[", end - 1)) {
        const auto found = object.find(std::string{rest.substr(0, end)});
        if (found == object.end()) continue;
        rest.remove_prefix(end);
        return &*found;
    }
    return nullptr;
}

const json* take_element(const json& list, std::string_view& rest) {
    const std::size_t close = rest.find(']');
    const auto index = close != std::string_view::npos ? parse_integer(rest.substr(1, close - 1)) : std::nullopt;
    if (!index || *index < 0)
        throw Error{fmt::format("{} is not a path into level data. Write one like \"list[0].key\".", excerpt(rest))};
    rest.remove_prefix(close + 1);
    return *index < std::ssize(list) ? &list[static_cast<std::size_t>(*index)] : nullptr;
}

std::filesystem::path settings_file(const Level& level, const std::string& mod) {
    return level.tile_art && mod == "entities" ? level.source : level.source.parent_path() / "level.json";
}

bool fits_a_float(const json& value) {
    return value.is_number() && std::abs(value.get<double>()) <= double{std::numeric_limits<float>::max()};
}

const char* describe_type(std::uint32_t type) {
    switch (type) {
    case STEEPLE_VALUE_BOOLEAN: return "true or false, without quotes";
    case STEEPLE_VALUE_NUMBER: return "a number below 3e38, without quotes";
    case STEEPLE_VALUE_TEXT: return "text in double quotes";
    case STEEPLE_VALUE_VECTOR: return "two numbers, as in [120, 300]";
    default: throw Error{"level data can be read only as a boolean, a number, text or a vector"};
    }
}

} // namespace

/// Parses each mod's part when it is first asked for.
class ModData::Documents {
public:
    explicit Documents(const TerrainSystem& terrains) : terrains_{terrains} {}

    /// Null if it is absent.
    const json* find(const Path& path) {
        const json* at = &document(path.mod);
        for (std::string_view rest = path.inner; at != nullptr && !at->is_null() && !rest.empty();) {
            const Path passed{path.mod, path.inner.substr(0, path.inner.size() - rest.size())};
            if (rest.starts_with('[')) {
                if (!at->is_array()) refuse(passed, at, "a list in [ ]");
                at = take_element(*at, rest);
            } else {
                if (!at->is_object()) refuse(passed, at, "an object in { }");
                if (rest.starts_with('.') && !passed.inner.empty()) rest.remove_prefix(1);
                at = take_member(*at, rest);
            }
        }
        return at != nullptr && !at->is_null() ? at : nullptr;
    }

    [[nodiscard]] std::string place(const Path& path) const {
        const auto& level = terrains_.level();
        const bool has_file = level != nullptr && !level->source.empty();
        const bool is_top_level = path.mod == "props" || path.mod == "characters" || path.mod == "entities";
        return fmt::format("{}: {}{}{}{}", has_file ? settings_file(*level, path.mod).string() : "level.json",
                           is_top_level ? "" : "mods.", path.mod,
                           path.inner.empty() || path.inner.starts_with('[') ? "" : ".", path.inner);
    }

    [[noreturn]] void refuse(const Path& path, const json* found, std::string_view wanted) const {
        throw Error{fmt::format("{} is {}. Make it {}.", place(path),
                                found != nullptr ? excerpt(found->dump()) : "missing", wanted)};
    }

private:
    const json& document(const std::string& mod) {
        if (const auto known = parsed_.find(mod); known != parsed_.end()) return known->second;
        const auto& level = terrains_.level();
        const bool has_data = level != nullptr && level->mod_data.contains(mod);
        return parsed_[mod] = has_data ? parse_json(level->mod_data.at(mod), place({mod, ""})) : json{};
    }

    const TerrainSystem& terrains_;
    std::map<std::string, json> parsed_;
};

ModData::ModData(Store& store) : documents_{std::make_unique<Documents>(store.system<TerrainSystem>())} {}
ModData::~ModData() = default;

bool ModData::has(const Path& path) { return documents_->find(path) != nullptr; }
const std::string& ModData::place(const Path& path) { return place_ = documents_->place(path); }

std::uint32_t ModData::count(const Path& path) {
    const json* found = documents_->find(path);
    if (found == nullptr) return 0;
    if (!found->is_structured()) documents_->refuse(path, found, "a list in [ ]");
    return static_cast<std::uint32_t>(found->size());
}

const char* ModData::key(const Path& path, std::uint32_t index) {
    const json* found = documents_->find(path);
    if (found == nullptr) return nullptr;
    if (!found->is_object()) documents_->refuse(path, found, "an object in { }");
    return index < found->size() ? std::next(found->begin(), index).key().c_str() : nullptr;
}

steeple_value ModData::value(const Path& path, std::uint32_t type) {
    const char* wanted = describe_type(type);
    const json* found = documents_->find(path);
    if (found == nullptr) documents_->refuse(path, found, wanted);
    const json& it = *found;

    steeple_value result{type, 0, "", {}, {}};
    if (type == STEEPLE_VALUE_BOOLEAN && it.is_boolean())
        result.number = it.get<bool>() ? 1 : 0;
    else if (type == STEEPLE_VALUE_NUMBER && fits_a_float(it))
        result.number = it.get<double>();
    else if (type == STEEPLE_VALUE_TEXT && it.is_string())
        result.text = it.get_ref<const std::string&>().c_str();
    else if (type == STEEPLE_VALUE_VECTOR && it.is_array() && it.size() == 2 && fits_a_float(it[0]) &&
             fits_a_float(it[1]))
        result.vector = {it[0].get<float>(), it[1].get<float>()};
    else
        documents_->refuse(path, found, wanted);
    return result;
}

} // namespace steeple::host
