// Jump King's own settings: level_settings.xml, the older mod.xml, and gui/location_settings.xml.
#include "base/strings.hpp"
#include "base/text_encoding.hpp"
#include "level/formats/level_formats.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <cmath>

namespace steeple::host {
namespace {

/// In any letter case, and whatever its namespace's prefix.
bool is_named(std::string_view name, std::string_view wanted) {
    return lower_case(name.substr(name.find(':') + 1)) == lower_case(wanted);
}

class Document {
public:
    Document(std::string_view bytes, const std::string& source) : text_{decode_text(bytes)}, source_{source} {
        const pugi::xml_parse_result result =
            tree_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!result)
            throw Error{fmt::format("{}: this is not valid XML: {}. Check the tags up to here.", place(result.offset),
                                    lower_case(result.description()))};
    }

    [[nodiscard]] pugi::xml_node root() const { return tree_.document_element(); }
    /// The file and the line.
    [[nodiscard]] std::string place(std::ptrdiff_t offset) const {
        const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
        return fmt::format("{}: line {}", source_, std::count(text_.begin(), end, '\n') + 1);
    }

private:
    std::string text_;
    const std::string& source_;
    pugi::xml_document tree_;
};

/// An element that may be missing. One that is empty or `xsi:nil` has no value.
class Element {
public:
    Element(const Document& document, pugi::xml_node node) : document_{&document}, node_{node} {}

    [[nodiscard]] Element operator[](std::string_view name) const {
        const auto is_wanted = [&](const auto& it) { return is_named(it.name(), name); };
        const pugi::xml_node child = node_.find_child(is_wanted);
        for (pugi::xml_node other = child.next_sibling(); !other.empty(); other = other.next_sibling())
            if (is_wanted(other))
                throw Error{
                    fmt::format("{}: <{}> is given twice. Remove one.", Element{*document_, other}.place(), name)};
        return {*document_, child};
    }
    /// This one if it holds anything, and otherwise the other.
    [[nodiscard]] Element or_else(const Element& other) const { return node_.first_child().empty() ? other : *this; }

    /// With each run of white space as one space, since editors wrap and indent an element's text.
    [[nodiscard]] std::string text() const {
        std::string joined;
        for (const pugi::xml_node part : node_.children())
            for (const char letter : std::string_view{part.value()})
                if (const bool is_space = letter == ' ' || letter == '\t' || letter == '\n'; !is_space)
                    joined += letter;
                else if (!joined.ends_with(' '))
                    joined += ' ';
        return std::string{trim(joined)};
    }
    [[nodiscard]] std::optional<float> number() const {
        const std::string written = text();
        if (written.empty()) return std::nullopt;
        const std::optional<float> value = parse_float(written);
        if (!value || std::abs(*value) > coordinate_limit)
            refuse(fmt::format("a number such as 231.5, within {:.9g} of zero", coordinate_limit));
        return value;
    }
    [[nodiscard]] std::optional<int> whole() const {
        const std::optional<float> value = number();
        if (value && *value != std::floor(*value)) refuse("a whole number");
        return value ? std::optional{static_cast<int>(*value)} : std::nullopt;
    }
    [[nodiscard]] std::optional<bool> boolean() const {
        const std::string word = lower_case(text());
        if (word.empty()) return std::nullopt;
        if (word != "true" && word != "1" && word != "false" && word != "0") refuse("true or false");
        return word == "true" || word == "1";
    }

    [[nodiscard]] std::string place() const { return document_->place(node_.offset_debug()); }
    [[nodiscard]] std::string name() const { return node_.name(); }

private:
    [[noreturn]] void refuse(std::string_view wanted) const {
        throw Error{fmt::format("{}: <{}> is {}. Make it {}.", place(), name(), excerpt(text()), wanted)};
    }

    const Document* document_;
    pugi::xml_node node_;
};

Vec2 read_vector(const Element& x, const Element& y, Vec2 absent) {
    return {x.number().value_or(absent.x), y.number().value_or(absent.y)};
}

void read_start_data(const Element& about, Level& level) {
    const Element older = about["StartingPosition"].or_else(about["StartPosition"]);
    const Element position = about["StartData"]["Position"];
    const Element velocity = about["StartData"]["Velocity"];
    level.start =
        read_vector(position["X"].or_else(older["positionX"]), position["Y"].or_else(older["positionY"]), level.start);
    level.start_velocity =
        read_vector(velocity["X"].or_else(older["velocityX"]), velocity["Y"].or_else(older["velocityY"]), {});
    level.start_grounded = older["isOnGround"].boolean();
}

/// Jump King plays a map whose settings name screens that it lacks, so they are noted and not refused.
void note_missing_screen(LevelReading& reading, const Element& screen) {
    constexpr std::size_t note_limit = 100;
    if (reading.ignored_settings.size() == note_limit) return;
    reading.ignored_settings.push_back(
        fmt::format("{}: <{}> is {}, and is ignored. Make it one of the map's screens, from 1 to {}.", screen.place(),
                    screen.name(), screen.text(), reading.level.screen_count()));
}

void read_endings(const Element& about, LevelReading& reading) {
    // The game's bounds include both ends, and a hitbox's centre can be at x = 480.
    const std::array<std::pair<Element, Box>, 3> endings{{
        {about["ending_screen"], {336, 0, 145, 360}},
        {about["ending_screen_second"].or_else(about["ending_screen_nbp"]), {0, 0, 145, 146}},
        {about["ending_screen_third"].or_else(about["ending_screen_owl"]), {240, 0, 241, 146}},
    }};
    for (const auto& [element, box] : endings) {
        const int screen = element.whole().value_or(0);
        if (screen > reading.level.screen_count())
            note_missing_screen(reading, element);
        else if (screen >= 1)
            reading.level.goals.push_back({screen - 1, box});
    }
}

void read_location(const Element& location, LevelReading& reading) {
    const std::optional<int> start = location["start"].whole();
    const std::string name = location["name"].text();
    if (!start || name.empty()) return;
    const int end = location["end"].whole().value_or(*start);
    const int count = reading.level.screen_count();
    if (*start > count) return note_missing_screen(reading, location["start"]);
    const auto [first, last] = std::minmax(*start, end);
    reading.level.areas.push_back({name, std::clamp(first, 1, count) - 1, std::clamp(last, 1, count) - 1});
}

} // namespace

void apply_level_xml(LevelReading& reading, std::string_view text, const std::string& source) {
    const Document document{text, source};
    const Element root{document, document.root()};
    if (!is_named(root.name(), "LevelSettings") && !is_named(root.name(), "Mod"))
        throw Error{fmt::format("{}: the outermost element is {}, so these are not a map's settings. They are in "
                                "<LevelSettings>, or in the older <Mod>.",
                                root.place(), excerpt(root.name()))};
    const Element about = root["About"];
    if (const std::string title = about["title"].text(); !title.empty()) reading.level.title = title;
    read_start_data(about, reading.level);
    read_endings(about, reading);
}

void apply_locations_xml(LevelReading& reading, std::string_view text, const std::string& source) {
    const Document document{text, source};
    // Only `find_node` walks a tree without recursion, so a deep one does no harm.
    document.root().find_node([&](pugi::xml_node node) {
        if (is_named(node.name(), "Location")) read_location({document, node}, reading);
        return false;
    });
}

} // namespace steeple::host
