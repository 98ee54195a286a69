// level.json: a level's title, start, goal, areas, tunables, colours and data for mods.
#include "level/level_formats.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"
#include "support/suggest.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace steeple::host {
namespace {

using nlohmann::json;

/// Past 2^24 floats skip pixels.
constexpr double coordinate_limit = 16777216;

/// A value that knows where it is, for errors. A key that is missing and one that is null are both absent.
class Setting {
public:
    Setting(const json* value, std::string name, const std::string& source)
        : value_{value}, name_{std::move(name)}, source_{source} {}

    [[nodiscard]] bool present() const { return value_ != nullptr && !value_->is_null(); }

    [[nodiscard]] Setting operator[](const std::string& key) const {
        const bool found = present() && object().contains(key);
        return {found ? &object().at(key) : nullptr, name_.empty() ? key : name_ + "." + key, source_};
    }
    [[nodiscard]] std::vector<std::string> keys() const {
        std::vector<std::string> all;
        if (present())
            for (const auto& item : object().items()) all.push_back(item.key());
        return all;
    }
    [[nodiscard]] std::vector<Setting> elements() const {
        std::vector<Setting> all;
        if (!present()) return all;
        if (!value_->is_array()) refuse("a list in [ ]");
        for (const json& element : *value_)
            all.emplace_back(&element, fmt::format("{}[{}]", name_, all.size()), source_);
        return all;
    }

    [[nodiscard]] std::string text() const {
        if (!present()) return {};
        if (!value_->is_string()) refuse("text in double quotes");
        return value_->get<std::string>();
    }
    [[nodiscard]] std::string json_text() const { return value_->dump(); }
    [[nodiscard]] std::string block_id() const {
        if (text().find('.') == std::string::npos) refuse("a block's id, such as \"my_mod.spring\"");
        return text();
    }
    [[nodiscard]] float number(float absent, double limit) const {
        if (!present()) return absent;
        if (!value_->is_number() || std::abs(value_->get<double>()) > limit)
            refuse(fmt::format("a number from {:.9g} to {:.9g}, without quotes", -limit, limit));
        return value_->get<float>();
    }
    [[nodiscard]] float number_or_switch() const {
        if (value_->is_boolean()) return value_->get<bool>() ? 1 : 0;
        if (!value_->is_number()) refuse("a number, true or false, without quotes");
        return number(0, std::numeric_limits<float>::max());
    }
    [[nodiscard]] int whole(int absent, int least, int most, std::string_view what = "a whole number") const {
        if (!present()) return absent;
        const double number = value_->is_number() ? value_->get<double>() : std::nan("");
        if (number != std::floor(number) || number < least || number > most)
            refuse(fmt::format("{} from {} to {}{}", what, least, most, value_->is_string() ? ", without quotes" : ""));
        return static_cast<int>(number);
    }

    /// Other keys are left for other tools, unless they look like a slip for one of ours.
    void refuse_misspelt(const std::vector<std::string>& known) const {
        for (const std::string& key : keys())
            for (const std::string& name : known)
                if (key != name && key.size() < 32 &&
                    edit_distance(lower_case(key), name) <= (name.size() > 5 ? 2U : 1U))
                    refuse_key(key, {name});
    }
    void refuse_other_keys(const std::vector<std::string>& known) const {
        for (const std::string& key : keys())
            if (std::find(known.begin(), known.end(), key) == known.end()) refuse_key(key, known);
    }

private:
    [[nodiscard]] const json& object() const {
        if (!value_->is_object()) refuse("an object in { }");
        return *value_;
    }
    [[noreturn]] void refuse(std::string_view wanted) const {
        throw Error{fmt::format("{}: {} is {}. Make it {}.", source_, name_.empty() ? "the file" : excerpt(name_),
                                excerpt(value_->dump()), wanted)};
    }
    [[noreturn]] void refuse_key(const std::string& key, const std::vector<std::string>& known) const {
        throw Error{fmt::format("{}: there is no setting {}.{}", source_, excerpt((*this)[key].name_),
                                did_you_mean(lower_case(key), known))};
    }

    const json* value_;
    std::string name_;
    const std::string& source_;
};

/// Files count screens from 1 and the engine from 0.
int read_screen(const Setting& screen, int absent, int first, const Level& level) {
    return screen.whole(absent + 1, first + 1, level.screen_count(), "one of the map's screens,") - 1;
}

Goal read_goal(const Setting& goal, const Level& level) {
    goal.refuse_other_keys({"screen", "x", "y", "width", "height"});
    constexpr int reach = static_cast<int>(coordinate_limit);
    const int x = goal["x"].whole(0, -reach, screen_width - 1);
    const int y = goal["y"].whole(0, -reach, screen_height - 1);
    return {read_screen(goal["screen"], level.screen_count() - 1, 0, level),
            {x, y, goal["width"].whole(screen_width - x, 1, reach), goal["height"].whole(screen_height - y, 1, reach)}};
}

Area read_area(const Setting& area, const Level& level) {
    area.refuse_other_keys({"name", "first_screen", "last_screen"});
    const int first = read_screen(area["first_screen"], 0, 0, level);
    return {area["name"].text(), first, read_screen(area["last_screen"], first, first, level)};
}

Colour read_colour(const std::string& key, const std::string& source) {
    std::string_view rest = key;
    const auto channel = [&] {
        const auto number = parse_integer(trim(take_until(rest, ',')));
        if (!number || *number < 0 || *number > 255 || std::count(key.begin(), key.end(), ',') != 2)
            throw Error{fmt::format("{}: {} in colours is not a colour. Write three numbers from 0 to 255, as in "
                                    "\"255,128,0\".",
                                    source, excerpt(key))};
        return static_cast<std::uint8_t>(*number);
    };
    return {channel(), channel(), channel()};
}

/// The tiles keep their colour, since a block may read parameters from its channels.
void read_colours(const Setting& colours, Level& level, const std::string& source) {
    std::map<std::string, std::uint32_t> indices;
    for (std::uint32_t i = 0; i < level.named_blocks.size(); ++i) indices.emplace(level.named_blocks[i], i);
    for (const std::string& key : colours.keys()) {
        const MapTile tile{read_colour(key, source)};
        if (!colours[key].present()) continue;
        const auto [named, is_new] = indices.emplace(colours[key].block_id(), level.named_blocks.size());
        if (is_new) level.named_blocks.push_back(named->first);
        if (!level.named_colours.emplace(tile.key(), named->second).second)
            throw Error{fmt::format("{}: the colour {} is given twice in colours. Remove one.", source, excerpt(key))};
    }
}

} // namespace

void apply_level_json(Level& level, std::string_view text, const std::string& source) {
    const json document = parse_json(text, source);
    const Setting root{&document, "", source};
    if (const int format = root["format"].whole(1, 1, 1000000); format != 1)
        throw Error{
            fmt::format("{}: it is in format {}, and this version reads format 1. Update Steeple.", source, format)};
    root.refuse_misspelt({"format", "title", "start", "goal", "areas", "tunables", "colours"});

    if (root["title"].present()) level.title = root["title"].text();
    const Setting start = root["start"];
    start.refuse_other_keys({"x", "y"});
    level.start = {start["x"].number(level.start.x, coordinate_limit),
                   start["y"].number(level.start.y, coordinate_limit)};
    if (root["goal"].present()) level.goals.push_back(read_goal(root["goal"], level));
    for (const Setting& area : root["areas"].elements()) level.areas.push_back(read_area(area, level));
    const Setting tunables = root["tunables"];
    for (const std::string& name : tunables.keys())
        if (tunables[name].present()) level.tunables[name] = tunables[name].number_or_switch();
    read_colours(root["colours"], level, source);
    const Setting mods = root["mods"];
    for (const std::string& id : mods.keys())
        if (mods[id].present()) level.mod_data[id] = mods[id].json_text();
}

} // namespace steeple::host
