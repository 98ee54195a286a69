#include "props/level_props.hpp"

#include "base/json_setting.hpp"
#include "props/props.hpp"

namespace steeple::host::physics {
namespace {

using nlohmann::json;
using Keys = std::vector<std::string>;

bool is_in(const json& value, Range range) { return value.is_number() && range.holds(value.get<double>()); }
bool is_pair(const json& value, Range range) {
    return value.is_array() && value.size() == 2 && is_in(value[0], range) && is_in(value[1], range);
}
Vec2 to_pair(const json& value) { return {value[0].get<float>(), value[1].get<float>()}; }

/// One element of the list. A reader without a fallback requires its key.
class Entry {
public:
    Entry(const json& value, std::size_t index, const std::string& source, const Level& level)
        : name{fmt::format("props[{}]", index)}, value_{value}, setting_{&value, name, source}, source_{source},
          place_range_{-screen_width,
                       static_cast<float>(std::max(level.columns(), level.rows()) * tile_size + screen_width)} {
        if (!value.is_object()) setting_.refuse("an object in { }");
        const int screen = setting_["screen"].whole(1, 1, level.screen_count(), "one of the map's screens,");
        top_ = static_cast<float>((1 - screen) * screen_height);
    }

    [[nodiscard]] bool has(const char* key) const { return setting_[key].present(); }
    void allow(Keys keys) const {
        keys.insert(keys.end(), {"kind", "screen", "at"});
        setting_.refuse_other_keys(keys);
    }

    [[nodiscard]] std::string text(const char* key) const { return setting_[key].text(); }
    [[nodiscard]] float number(const char* key, Range range, std::optional<float> fallback = {}) const {
        if (!has(key) && fallback) return *fallback;
        // The least mass, as a float, is a little more than the number that is written for it.
        if (!has(key) || !is_in(value_[key], {std::nextafter(range.least, -INFINITY), range.most}))
            refuse(key, fmt::format("a number from {:g} to {:g}, without quotes", range.least, range.most));
        return std::max(value_[key].get<float>(), range.least);
    }
    [[nodiscard]] int whole(const char* key, Range range, int fallback) const {
        return setting_[key].whole(fallback, static_cast<int>(range.least), static_cast<int>(range.most));
    }
    [[nodiscard]] bool flag(const char* key) const {
        if (has(key) && !value_[key].is_boolean()) refuse(key, "true or false, without quotes");
        return has(key) && value_[key].get<bool>();
    }
    [[nodiscard]] Vec2 pair(const char* key, Range range, const char* example) const {
        if (!has(key) || !is_pair(value_[key], range))
            refuse(key, fmt::format("two numbers from {:g} to {:g}, as in {}", range.least, range.most, example));
        return to_pair(value_[key]);
    }
    /// In world pixels.
    [[nodiscard]] Vec2 place(const char* key) const { return pair(key, place_range_, "[120, 300]") + Vec2{0, top_}; }
    [[nodiscard]] std::vector<Vec2> corners() const {
        const auto is_corner = [](const json& corner) { return is_pair(corner, corner_range); };
        const json& list = has("corners") ? value_["corners"] : value_;
        if (!list.is_array() || !Range{3, STEEPLE_PROP_CORNER_LIMIT}.holds(static_cast<double>(list.size())) ||
            !std::all_of(list.begin(), list.end(), is_corner))
            refuse("corners",
                   "a list of 3 to 8 pairs of numbers from -240 to 240, as in [[0, -12], [12, 8], [-12, 8]]");
        std::vector<Vec2> found;
        std::transform(list.begin(), list.end(), std::back_inserter(found), to_pair);
        return found;
    }
    [[nodiscard]] std::optional<Colour> colour() const {
        if (!has("colour")) return {};
        const json& list = value_["colour"];
        const auto is_channel = [](const json& channel) { return is_in(channel, {0, 255}); };
        if (!list.is_array() || list.size() != 3 || !std::all_of(list.begin(), list.end(), is_channel))
            refuse("colour", "three numbers from 0 to 255, as in [200, 60, 40]");
        return Colour{list[0].get<std::uint8_t>(), list[1].get<std::uint8_t>(), list[2].get<std::uint8_t>()};
    }

    [[noreturn]] void refuse(const char* key, std::string_view wanted, std::string_view hint = {}) const {
        throw Error{fmt::format("{}: '{}.{}' is {}. Make it {}.{}", source_, name, key,
                                has(key) ? excerpt(value_[key].dump()) : "missing", wanted, hint)};
    }
    /// Runs `action`, and puts the entry's place before any error.
    template <class Action>
    decltype(auto) blamed(const Action& action) const {
        try {
            return action();
        } catch (const Error& error) {
            throw Error{fmt::format("{}: '{}': {}", source_, name, error.what())};
        }
    }

    const std::string name;

private:
    const json& value_;
    Setting setting_;
    const std::string& source_;
    /// A screen, and some way round it for what hangs in from outside.
    Range place_range_;
    float top_ = 0;
};

class Placer {
public:
    explicit Placer(Store& store) : store_{store}, props_{store.system<Props>()} {}

    void place(const std::vector<Entry>& entries) {
        using Reader = void (Placer::*)(const Entry&);
        const std::vector<std::pair<std::string, Reader>> readers{{"chain", &Placer::strand<SceneryKind::chain>},
                                                                  {"rope", &Placer::strand<SceneryKind::rope>},
                                                                  {"lantern", &Placer::lantern},
                                                                  {"banner", &Placer::banner},
                                                                  {"debris", &Placer::debris},
                                                                  {"crate", &Placer::crate},
                                                                  {"pendulum", &Placer::pendulum},
                                                                  {"seesaw", &Placer::seesaw},
                                                                  {"box", &Placer::box},
                                                                  {"circle", &Placer::circle},
                                                                  {"polygon", &Placer::polygon},
                                                                  {"hinge", &Placer::hinge},
                                                                  {"rope_joint", &Placer::rope_joint}};
        Keys kinds;
        std::string listed;
        for (const auto& reader : readers) listed += (listed.empty() ? "" : ", ") + kinds.emplace_back(reader.first);

        // Joints come last, so that they may be listed before their props.
        std::vector<std::pair<const Entry*, Reader>> joints;
        for (const Entry& entry : entries) {
            const std::string kind = lower_case(trim(entry.text("kind")));
            const std::size_t index = std::find(kinds.begin(), kinds.end(), kind) - kinds.begin();
            if (index == kinds.size())
                entry.refuse("kind", "one of " + listed, kind.empty() ? "" : did_you_mean(kind, kinds));
            if (const Reader reader = readers[index].second; reader == &Placer::hinge || reader == &Placer::rope_joint)
                joints.emplace_back(&entry, reader);
            else
                (this->*reader)(entry);
        }
        for (const auto& [entry, reader] : joints) (this->*reader)(*entry);
        props_.set_level_scenery(std::move(scenery_));
    }

private:
    template <SceneryKind kind>
    void strand(const Entry& entry) {
        constexpr float sag = 1.1F;
        entry.allow({"length", "to", "colour"});
        Scenery item{.kind = kind, .at = entry.place("at")};
        std::optional<float> slack;
        if (entry.has("to")) {
            item.to = entry.place("to");
            slack = std::clamp(sag * length_of(*item.to - item.at), length_range.least, length_range.most);
        }
        item.length = entry.number("length", length_range, slack);
        add(entry, item);
    }
    void lantern(const Entry& entry) {
        entry.allow({"length", "colour"});
        add(entry,
            {.kind = SceneryKind::lantern, .at = entry.place("at"), .length = entry.number("length", length_range)});
    }
    void banner(const Entry& entry) {
        entry.allow({"size", "colour"});
        const Vec2 size = entry.pair("size", {length_range.least, width_range.most}, "[16, 48]");
        add(entry, {.kind = SceneryKind::banner, .at = entry.place("at"), .length = size.y, .width = size.x});
    }
    void debris(const Entry& entry) {
        entry.allow({"count", "spread", "colour"});
        const int count = entry.whole("count", count_range, 5);
        const float spread =
            entry.number("spread", width_range, std::min(8 * static_cast<float>(count), width_range.most));
        add(entry, {.kind = SceneryKind::debris,
                    .at = entry.place("at"),
                    .width = spread,
                    .count = static_cast<std::uint32_t>(count)});
    }
    void add(const Entry& entry, Scenery item) {
        item.colour = entry.colour();
        entry.blamed([&] {
            check(scenery_.emplace_back(item.to_c()));
            if (scenery_.size() > STEEPLE_SCENERY_LIMIT)
                throw Error{fmt::format("a world can hold {} items of scenery, and this is one more. Use fewer.",
                                        int{STEEPLE_SCENERY_LIMIT})};
        });
    }

    static PropShape sized_box(const Entry& entry, PropLook look, const char* example, float mass = 1) {
        const Vec2 size = entry.pair("size", thickness_range, example);
        PropShape shape = PropShape::box(size.x, size.y, look);
        shape.mass = mass;
        return shape;
    }
    static float angle_of(const Entry& entry, float limit = 360) {
        return entry.number("angle", {-limit, limit}, 0) * degree;
    }
    static void allow_solid(const Entry& entry, Keys keys) {
        keys.insert(keys.end(), {"name", "mass", "friction", "bounce", "colour"});
        entry.allow(keys);
    }

    void crate(const Entry& entry) {
        allow_solid(entry, {"size"});
        const PropShape shape = sized_box(entry, PropLook::crate, "[24, 24]");
        add(entry, shape, {.position = entry.place("at") + Vec2{0, shape.corners[0].y}});
    }
    void pendulum(const Entry& entry) {
        allow_solid(entry, {"size", "length", "swing"});
        PropShape shape = sized_box(entry, PropLook::plank, "[56, 8]", 4);
        shape.upright = true;
        const Vec2 pivot = entry.place("at");
        const float length = entry.number("length", length_range);
        const float swing = entry.number("swing", {-widest_swing, widest_swing}, 25) * degree;
        const Vec2 start = pivot + turned({0, length}, swing);
        join(entry, {sizeof(steeple_joint),
                     STEEPLE_JOINT_ROPE,
                     add(entry, shape, {.position = start}),
                     {},
                     start,
                     pivot,
                     length,
                     0,
                     std::abs(swing)});
    }
    void seesaw(const Entry& entry) {
        allow_solid(entry, {"size", "tilt", "angle"});
        const PropShape shape = sized_box(entry, PropLook::plank, "[112, 6]", 2);
        const Vec2 pivot = entry.place("at");
        const float tilt = entry.number("tilt", {1, 90}, 18);
        const Handle plank = add(entry, shape, {.position = pivot, .angle = angle_of(entry, tilt)});
        join(entry, {sizeof(steeple_joint), STEEPLE_JOINT_HINGE, plank, {}, pivot, pivot, 0, tilt * degree, 0});
    }
    void box(const Entry& entry) {
        allow_solid(entry, {"size", "angle", "upright"});
        add_loose(entry, sized_box(entry, PropLook::plain, "[24, 24]"));
    }
    void circle(const Entry& entry) {
        allow_solid(entry, {"radius"});
        add_loose(entry, PropShape::circle(entry.number("radius", radius_range)));
    }
    void polygon(const Entry& entry) {
        allow_solid(entry, {"corners", "angle", "upright"});
        add_loose(entry, {.corners = entry.corners()});
    }
    void add_loose(const Entry& entry, PropShape shape) {
        shape.upright = entry.flag("upright");
        add(entry, shape, {.position = entry.place("at"), .angle = angle_of(entry)});
    }
    Handle add(const Entry& entry, PropShape shape, const PropMotion& motion) {
        shape.mass = entry.number("mass", mass_range, shape.mass);
        shape.friction = entry.number("friction", friction_range, shape.friction);
        shape.bounce = entry.number("bounce", bounce_range, shape.bounce);
        shape.colour = entry.colour().value_or(shape.colour);
        const std::string name = entry.text("name");
        if (named_.contains(name)) entry.refuse("name", "one that no other prop has");
        const Prop& prop = entry.blamed([&]() -> const Prop& {
            return props_.create(store_.engine(), name.empty() ? entry.name : name, shape.to_c(),
                                 std::bit_cast<steeple_prop_motion>(motion));
        });
        if (is_buried(prop.collider()->bounds()))
            entry.refuse("at", "a place where the prop does not start inside a wall or off the side of the screen");
        if (!name.empty()) named_[name] = prop.object.handle;
        return prop.object.handle;
    }
    /// The level's edges stop only what comes from outside, so such a prop would sink out of sight.
    [[nodiscard]] bool is_buried(Box bounds) const {
        const int x = bounds.x + bounds.width / 2;
        const auto row = static_cast<int>(std::floor((bounds.y + bounds.height / 2.0) / tile_size));
        const Terrain& terrain = store_.system<TerrainSystem>().terrain();
        const Tile tile = terrain.tile(x / tile_size, row);
        return x < 0 || x >= terrain.level().width || (has(tile, trait::solid) && !has(tile, trait::slope));
    }

    void hinge(const Entry& entry) {
        entry.allow({"prop", "to", "tilt"});
        const Vec2 pin = entry.place("at");
        join(entry, {sizeof(steeple_joint), STEEPLE_JOINT_HINGE, named(entry, "prop"), other_end(entry), pin, pin, 0,
                     entry.number("tilt", {1, 180}, 0) * degree, 0});
    }
    void rope_joint(const Entry& entry) {
        entry.allow({"prop", "to", "length"});
        const Handle prop = named(entry, "prop");
        join(entry, {sizeof(steeple_joint), STEEPLE_JOINT_ROPE, prop, other_end(entry),
                     store_.at<Prop>(prop).now.motion.position, entry.place("at"),
                     entry.number("length", length_range, 0), 0, 0});
    }
    [[nodiscard]] Handle other_end(const Entry& entry) const { return entry.has("to") ? named(entry, "to") : Handle{}; }
    [[nodiscard]] Handle named(const Entry& entry, const char* key) const {
        if (const auto found = named_.find(entry.text(key)); found != named_.end()) return found->second;
        Keys names;
        for (const auto& known : named_) names.push_back(known.first);
        entry.refuse(key, "the \"name\" of a solid prop in the list",
                     entry.has(key) ? did_you_mean(entry.text(key), names) : "");
    }
    void join(const Entry& entry, const steeple_joint& joint) {
        entry.blamed([&] { props_.join(store_.engine(), joint); });
    }

    Store& store_;
    Props& props_;
    std::vector<steeple_scenery> scenery_;
    std::map<std::string, Handle> named_;
};

} // namespace

void place_level_props(Store& store) {
    const auto& level = store.system<TerrainSystem>().level();
    if (level == nullptr || !level->mod_data.contains("props")) return;
    const std::string source =
        level->source.empty() ? "level.json" : (level->source.parent_path() / "level.json").string();
    const json list = parse_json(level->mod_data.at("props"), source);
    if (!list.is_array()) Setting{&list, "props", source}.refuse("a list in [ ]");
    std::vector<Entry> entries;
    entries.reserve(list.size());
    for (const json& value : list) entries.emplace_back(value, entries.size(), source, *level);
    Placer{store}.place(entries);
}

} // namespace steeple::host::physics
