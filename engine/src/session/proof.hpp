// Finds what a run needed by playing its inputs again without it. Any thread may do that.
#pragma once

#include "inputs/replay.hpp"

namespace steeple::host {

struct Prover {
    /// The replay as a record of the level: with no mark, no setting and only the level's mods, if its inputs then win
    /// on the same tick. Unless `any_path`, they must also keep to its hashes.
    [[nodiscard]] std::optional<Replay> as_record(const Replay& replay, bool any_path = false) const;
    /// Leaves out of the header the idle mods that took no part, and gives the ids of those that did. It keeps them
    /// all, and gives none, if it cannot tell.
    ModIds drop_idle_mods(Replay& replay) const;

    std::shared_ptr<const Level> level;
    /// All that are on.
    std::vector<ModCode> mods;
    ModIds level_mods;
};

} // namespace steeple::host
