// XML as Jump King's files have it: values are elements, and any may be missing.
#pragma once

#include <steeple/terrain.hpp>

#include <pugixml.hpp>

namespace steeple::host::published {

class Element;

class Document {
public:
    /// What to make of an element that is given twice.
    enum class Twins { refuse, take_first };

    /// Throws an Error that names the source and the line, as an element's readers do.
    Document(std::string_view bytes, std::string source, Twins twins = Twins::refuse);

    [[nodiscard]] Element root() const;

private:
    friend class Element;
    [[nodiscard]] std::string place(std::ptrdiff_t offset) const;

    std::string text_, source_;
    Twins twins_;
    pugi::xml_document tree_;
};

/// Names match in any letter case, and whatever their namespace's prefix. One that is empty or `xsi:nil` has no value.
class Element {
public:
    Element(const Document& document, pugi::xml_node node) : document_{&document}, node_{node} {}

    [[nodiscard]] Element operator[](std::string_view name) const;
    /// The entries of a list, whatever they are called.
    [[nodiscard]] std::vector<Element> entries() const;
    /// At any depth.
    [[nodiscard]] std::vector<Element> find_all(std::string_view name) const;
    [[nodiscard]] bool empty() const { return node_.first_child().empty(); }
    [[nodiscard]] Element or_else(const Element& other) const { return empty() ? other : *this; }

    /// With each run of white space as one space, since editors wrap and indent an element's text.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::optional<float> number() const;
    [[nodiscard]] std::optional<int> whole() const;
    [[nodiscard]] std::optional<bool> boolean() const;
    /// In these two a missing number is 0.
    [[nodiscard]] Vec2 point() const;
    [[nodiscard]] Box box() const;

    [[nodiscard]] bool is(std::string_view name) const;
    [[nodiscard]] std::string name() const { return node_.name(); }
    /// The file and the line.
    [[nodiscard]] std::string place() const { return document_->place(node_.offset_debug()); }

private:
    [[noreturn]] void refuse(std::string_view wanted) const;

    const Document* document_;
    pugi::xml_node node_;
};

} // namespace steeple::host::published
