// The entries of level.json's "characters".
#pragma once

#include <steeple/settings.hpp>
#include <steeple/text.hpp>

#include <span>

namespace steeple::cast {

enum class Species : std::uint8_t { guard, bird, bell, sign, figure };

/// What an entry says, less its words. Play never changes one, so a save takes on those of an edited level.
struct Placement {
    Species species = Species::guard;
    /// Its index in the list.
    std::uint32_t entry = 0;
    /// From 0.
    std::int32_t screen = 0;
    /// The middle of its feet, in world pixels.
    Vec2 feet{};
    /// From there to the other end of a guard's beat. Negative is to the left.
    float beat = 0;

    void list_fields(FieldList& list) const {
        list.add("species", species);
        list.add("entry", entry);
        list.add("screen", screen);
        list.add("feet", feet);
        list.add("beat", beat);
    }
};

/// Throws an Error that gives the place of the first bad entry.
std::vector<Placement> read_placements(const WorldView& world);

/// Who a character is and what it says, unless its entry has a `name` or `lines`.
struct Script {
    const char* name;
    std::span<const char* const> lines;
};

std::string name_of(const WorldView& world, const Placement& placed, const Script& script);
/// At least one.
std::vector<TextLine> lines_of(const WorldView& world, const Placement& placed, const Script& script);

} // namespace steeple::cast
