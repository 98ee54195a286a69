// Sends look-ups of an act's name on to another act. It is a child of the replaced act, which itself stays as it is,
// so that taking a mod's objects away undoes the replacement.
#pragma once

#include "behaviour/acts/theater.hpp"

namespace steeple::host {

/// Its argument is the replacement.
class ActReplacement final : public Native {
public:
    static constexpr auto kind = "steeple.act_replacement";
    static constexpr Id family_id = steeple_id_of(kind);

    explicit ActReplacement(Builder& builder) : Native{builder, family_id} {}
    static void create(Act& act, Act& replacement, Owner& creator);

    /// The act that runs in the place of this one: the last of its line of replacements, or itself.
    static Act& newest(Act& act);
    static Act* predecessor(const Act& replacement);

private:
    static Act* successor(const Act& act);
};

} // namespace steeple::host
