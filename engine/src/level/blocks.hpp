// The blocks that have been defined, and which of them claims a colour.
#pragma once

#include <steeple/level.hpp>

namespace steeple::host {

struct BlockDefinition {
    std::string id;
    std::string owner;
    Colour first;
    Colour last;
    std::uint32_t traits;
};

class Blocks {
public:
    /// Throws if the id is taken or the range is backwards.
    void define(BlockDefinition block);

    /// The block of a tile, or null. Of the blocks that claim a colour the level's choice wins, then the narrowest,
    /// then the first defined; such a tie adds a line to `clashes`.
    [[nodiscard]] const BlockDefinition* resolve(MapTile tile, const Level& level,
                                                 std::vector<std::string>& clashes) const;
    [[nodiscard]] const BlockDefinition* find(const std::string& id) const;
    [[nodiscard]] const std::vector<BlockDefinition>& all() const { return all_; }

private:
    std::vector<BlockDefinition> all_;
};

} // namespace steeple::host
