#include "published/xml.hpp"

#include "base/strings.hpp"
#include "base/text_encoding.hpp"
#include "level/formats/level_formats.hpp"

#include <fmt/format.h>

#include <cmath>

namespace steeple::host::published {

Document::Document(std::string_view bytes, std::string source, Twins twins)
    : text_{decode_text(bytes)}, source_{std::move(source)}, twins_{twins} {
    const pugi::xml_parse_result result =
        tree_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result)
        throw Error{fmt::format("{}: this is not valid XML: {}. Check the tags up to here.", place(result.offset),
                                lower_case(result.description()))};
}

Element Document::root() const { return {*this, tree_.document_element()}; }

std::string Document::place(std::ptrdiff_t offset) const {
    const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
    return fmt::format("{}: line {}", source_, std::count(text_.begin(), end, '\n') + 1);
}

bool Element::is(std::string_view name) const {
    std::string_view own = node_.name();
    own.remove_prefix(own.find(':') + 1);
    return own.size() == name.size() && lower_case(own) == lower_case(name);
}

Element Element::operator[](std::string_view name) const {
    const auto is_wanted = [&](pugi::xml_node it) { return Element{*document_, it}.is(name); };
    const pugi::xml_node child = node_.find_child(is_wanted);
    if (document_->twins_ == Document::Twins::refuse)
        for (pugi::xml_node other = child.next_sibling(); !other.empty(); other = other.next_sibling())
            if (is_wanted(other))
                throw Error{
                    fmt::format("{}: <{}> is given twice. Remove one.", Element{*document_, other}.place(), name)};
    return {*document_, child};
}

std::vector<Element> Element::entries() const {
    std::vector<Element> all;
    for (const pugi::xml_node child : node_.children())
        if (child.type() == pugi::node_element) all.emplace_back(*document_, child);
    return all;
}

std::vector<Element> Element::find_all(std::string_view name) const {
    std::vector<Element> all;
    // Only `find_node` walks a tree without recursion, so a deep one does no harm.
    node_.find_node([&](pugi::xml_node node) {
        if (const Element element{*document_, node}; element.is(name)) all.push_back(element);
        return false;
    });
    return all;
}

std::string Element::text() const {
    std::string joined;
    for (const pugi::xml_node part : node_.children())
        for (const char letter : std::string_view{part.value()})
            if (const bool is_space = letter == ' ' || letter == '\t' || letter == '\n'; !is_space)
                joined += letter;
            else if (!joined.ends_with(' '))
                joined += ' ';
    return std::string{trim(joined)};
}

std::optional<float> Element::number() const {
    const std::string written = text();
    if (written.empty()) return std::nullopt;
    const std::optional<float> value = parse_float(written);
    if (!value || std::abs(*value) > coordinate_limit)
        refuse(fmt::format("a number such as 231.5, within {:.9g} of zero", coordinate_limit));
    return value;
}

std::optional<int> Element::whole() const {
    const std::optional<float> value = number();
    if (value && *value != std::floor(*value)) refuse("a whole number");
    return value ? std::optional{static_cast<int>(*value)} : std::nullopt;
}

std::optional<bool> Element::boolean() const {
    const std::string word = lower_case(text());
    if (word.empty()) return std::nullopt;
    if (word != "true" && word != "1" && word != "false" && word != "0") refuse("true or false");
    return word == "true" || word == "1";
}

Vec2 Element::point() const { return {(*this)["X"].number().value_or(0), (*this)["Y"].number().value_or(0)}; }

Box Element::box() const {
    const auto part = [this](const char* name) { return to_pixel((*this)[name].number().value_or(0)); };
    return {part("X"), part("Y"), part("Width"), part("Height")};
}

void Element::refuse(std::string_view wanted) const {
    throw Error{fmt::format("{}: <{}> is {}. Make it {}.", place(), name(), excerpt(text()), wanted)};
}

} // namespace steeple::host::published
