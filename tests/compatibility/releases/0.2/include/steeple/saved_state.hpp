// A world's state keyed by names, not by memory layout, so that it can outlive the process and its mods.
#pragma once

#include <steeple/basics.hpp>

#include <vector>

namespace steeple {

struct SavedField {
    std::string name;
    /// A STEEPLE_FIELD_ type.
    std::uint32_t type = 0;
    /// The bits of each element, extended with zeros. Empty for STEEPLE_FIELD_BLOCKS, which uses `blocks`.
    std::vector<std::uint64_t> values;
    std::vector<std::string> blocks;
    /// It still has the value that setup gave it, so a newer setup's value takes its place.
    bool as_set_up = false;

    bool operator==(const SavedField&) const = default;
};

struct SavedObject {
    Handle handle{};
    Handle parent{};
    std::string kind;
    std::string name;
    /// The mod that defined its kind, and the one that made it.
    std::string owner;
    std::string creator;
    std::vector<Value> arguments;
    bool enabled = true;
    /// It belongs to an observer or an output, and so is in no hash.
    bool unhashed = false;

    /// A mod's setup made it. It then comes back only if a setup still makes it, and the next three flags say what
    /// play has changed since: its parent, `enabled`, and its list of children.
    bool from_setup = false;
    bool moved = false;
    bool switched = false;
    bool reordered = false;

    /// Sorted by name.
    std::vector<SavedField> fields;

    bool operator==(const SavedObject&) const = default;
};

struct SavedState {
    /// Parents come before their children, and siblings are in order.
    std::vector<SavedObject> objects;
    /// Objects that a setup made and play destroyed.
    std::vector<Handle> retired;

    bool operator==(const SavedState&) const = default;
};

} // namespace steeple
