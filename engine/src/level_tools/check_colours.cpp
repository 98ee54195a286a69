#include "base/suggest.hpp"
#include "level_tools/level_checks.hpp"
#include "level_tools/world_blocks.hpp"
#include "published/published.hpp"

#include <fmt/format.h>

#include <set>

namespace steeple::host {
namespace {

/// The colour in a block's range that is nearest to another, and the square of the distance.
std::pair<Colour, int> nearest_in(const BlockDefinition& block, Colour to) {
    const Colour near{std::clamp(to.red, block.first.red, block.last.red),
                      std::clamp(to.green, block.first.green, block.last.green),
                      std::clamp(to.blue, block.first.blue, block.last.blue)};
    const auto square = [](int difference) { return difference * difference; };
    return {near, square(near.red - to.red) + square(near.green - to.green) + square(near.blue - to.blue)};
}

class ColourCheck {
public:
    ColourCheck(const World& world, const ModFinder& find_mods, Mistakes& mistakes)
        : level_{world.level()}, blocks_{blocks_of(world)}, find_mods_{find_mods}, mistakes_{mistakes} {}

    /// Each different tile is reported once a screen, where it first occurs.
    void check_screen(int screen) {
        struct Use {
            TilePlace first;
            int count = 0;
        };
        std::map<std::uint32_t, Use> uses;
        for (int i = 0; i < level_->columns() * level_->rows(); ++i) {
            const TilePlace place{screen, i % level_->columns(), i / level_->columns()};
            if (const MapTile tile = at(place); !tile.empty())
                ++uses.try_emplace(tile.key(), Use{place}).first->second.count;
        }
        for (const auto& [key, use] : uses) check_tile(use.first, use.count);
    }

    /// A level that names a missing block is refused, even if no tile is of that block.
    void check_unused_names(const std::vector<std::string>& missing) {
        for (const std::string& id : missing)
            if (!reported_.contains(id) && !mistakes_.skip("block")) mistakes_.add("block", {}, explain_missing(id));
    }

private:
    [[nodiscard]] MapTile at(TilePlace place) const { return level_->tiles[tile_index(*level_, place)]; }

    void check_tile(TilePlace place, int count) {
        const MapTile tile = at(place);
        std::vector<std::string> clashes;
        if (blocks_.resolve(tile, *level_, clashes) != nullptr) {
            if (!clashes.empty() && clashing_.insert(tile.key()).second) mistakes_.add("clash", place, clashes.front());
        } else if (tile.has_colour() && !level_->named_colours.contains(tile.key())) {
            if (!mistakes_.skip("colour")) mistakes_.add("colour", place, explain_unclaimed(tile, count));
        } else {
            const std::string& id =
                level_->named_blocks[tile.has_colour() ? level_->named_colours.at(tile.key()) : tile.name_index()];
            if (reported_.insert(id).second && !mistakes_.skip("block"))
                mistakes_.add("block", place, explain_missing(id));
        }
    }

    std::string explain_unclaimed(MapTile tile, int count) {
        const std::string cause =
            fmt::format("no block claims the colour {}, so {} empty.", describe_colour(tile.colour()),
                        count == 1 ? "this tile is" : fmt::format("its {} tiles on this screen are", count));
        std::vector<std::string> clashes;
        if (const BlockDefinition* spare = available().resolve(tile, *level_, clashes))
            return fmt::format("{} It is probably '{}'. {}", cause, spare->id, how_to_get(*spare));

        if (const published::BlockMod* mod = published::mod_of(tile.colour()))
            return fmt::format("{} It is probably a block of the Jump King mod {}, {}.", cause, mod->name,
                               mod->counterpart != nullptr ? fmt::format("so install the mod '{}'", mod->counterpart)
                                                           : "which Steeple has no mod for");
        if (const auto [red, green, blue] = tile.colour();
            red >= 200 && green <= 70 && blue <= 70) // as in paint programs' palettes
            return cause + " For a slope ('steeple.slope'), repaint it in exactly 255,0,0.";

        const BlockDefinition* nearest = &blocks_.all().front();
        for (const Blocks* known : {&blocks_, &available()})
            for (const BlockDefinition& block : known->all())
                if (nearest_in(block, tile.colour()).second < nearest_in(*nearest, tile.colour()).second)
                    nearest = &block;
        return fmt::format("{} The nearest known colour is {} ('{}'). Repaint it, or install the mod that it is for.",
                           cause, describe_colour(nearest_in(*nearest, tile.colour()).first), nearest->id);
    }

    std::string explain_missing(const std::string& id) {
        const std::string cause = fmt::format("no mod that is on provides the block '{}'.", id);
        if (const BlockDefinition* spare = available().find(id)) return cause + " " + how_to_get(*spare);
        std::vector<std::string> ids;
        for (const Blocks* known : {&blocks_, &available()})
            for (const BlockDefinition& block : known->all()) ids.push_back(block.id);
        return cause + " Install its mod, or correct its name." + did_you_mean(id, ids);
    }

    static std::string how_to_get(const BlockDefinition& block) {
        return fmt::format("The mod '{0}' provides it, and is not on: run `steeple mods enable {0}`, and leave out "
                           "--no-mods or --mods.",
                           block.owner);
    }

    /// The blocks of the mods that are off as well.
    const Blocks& available() {
        if (!available_) available_ = all_blocks(level_, find_mods_);
        return *available_;
    }

    std::shared_ptr<const Level> level_;
    const Blocks& blocks_;
    const ModFinder& find_mods_;
    Mistakes& mistakes_;
    std::optional<Blocks> available_;
    std::set<std::uint32_t> clashing_;
    /// The missing blocks that have been given a place.
    std::set<std::string> reported_;
};

} // namespace

void check_colours(const World& world, const ModFinder& find_mods, Mistakes& mistakes) {
    ColourCheck check{world, find_mods, mistakes};
    for (int screen = 0; screen < world.level()->screen_count(); ++screen) check.check_screen(screen);
    check.check_unused_names(world.missing_blocks());
}

} // namespace steeple::host
