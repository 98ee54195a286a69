#include "level/blocks.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

bool within(Colour colour, Colour first, Colour last) {
    return colour.red >= first.red && colour.red <= last.red && colour.green >= first.green &&
           colour.green <= last.green && colour.blue >= first.blue && colour.blue <= last.blue;
}

int colours_claimed(const BlockDefinition& block) {
    return (block.last.red - block.first.red + 1) * (block.last.green - block.first.green + 1) *
           (block.last.blue - block.first.blue + 1);
}

} // namespace

void Blocks::define(BlockDefinition block) {
    if (block.id.find('.') == std::string::npos)
        throw Error{fmt::format("block id '{0}' has no namespace. Write it like '{1}.{0}'.", block.id, block.owner)};
    if (const BlockDefinition* known = find(block.id))
        throw Error{
            fmt::format("block '{}' is already defined by '{}'. Give this one another id.", block.id, known->owner)};
    if (!within(block.first, block.first, block.last))
        throw Error{fmt::format("block '{}' has a last colour with a channel below its first's. Swap them.", block.id)};
    all_.push_back(std::move(block));
}

const BlockDefinition* Blocks::find(const std::string& id) const {
    const auto found =
        std::find_if(all_.begin(), all_.end(), [&](const BlockDefinition& block) { return block.id == id; });
    return found != all_.end() ? &*found : nullptr;
}

const BlockDefinition* Blocks::resolve(MapTile tile, const Level& level, std::vector<std::string>& clashes) const {
    if (!tile.has_colour())
        return tile.name_index() < level.named_blocks.size() ? find(level.named_blocks[tile.name_index()]) : nullptr;

    if (const auto chosen = level.named_colours.find(tile.key()); chosen != level.named_colours.end())
        return chosen->second < level.named_blocks.size() ? find(level.named_blocks[chosen->second]) : nullptr;

    const Colour colour = tile.colour();
    const BlockDefinition* best = nullptr;
    const BlockDefinition* tied = nullptr;
    for (const BlockDefinition& block : all_) {
        if (!within(colour, block.first, block.last)) continue;
        if (best == nullptr || colours_claimed(block) < colours_claimed(*best)) {
            best = &block;
            tied = nullptr;
        } else if (colours_claimed(block) == colours_claimed(*best)) {
            tied = &block;
        }
    }
    if (tied != nullptr)
        clashes.push_back(
            fmt::format("colour {0},{1},{2} is claimed by both '{3}' (from '{4}') and '{5}' (from '{6}'), and the "
                        "first is used. Choose in level.json, as in \"colours\": {{\"{0},{1},{2}\": \"{5}\"}}, or "
                        "disable one of the mods.",
                        colour.red, colour.green, colour.blue, best->id, best->owner, tied->id, tied->owner));
    return best;
}

} // namespace steeple::host
