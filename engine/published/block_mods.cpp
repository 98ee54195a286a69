// Which of Jump King's mods a colour belongs to.
#include "published/published.hpp"

#include <fmt/format.h>

namespace steeple::host::published {
namespace {

struct ColourRange {
    Colour first;
    /// Empty for one colour.
    std::optional<Colour> last = {};
};

bool is_among(Colour colour, std::initializer_list<ColourRange> ranges) {
    return std::ranges::any_of(ranges, [&](const ColourRange& range) {
        const Colour last = range.last.value_or(range.first);
        return colour.red >= range.first.red && colour.red <= last.red && colour.green >= range.first.green &&
               colour.green <= last.green && colour.blue >= range.first.blue && colour.blue <= last.blue;
    });
}

bool is_of_switch_blocks(Colour colour) {
    return is_among(colour, {{{238, 124, 10}, {{238, 124, 85}}},
                             {{10, 124, 238}, {{85, 124, 238}}},
                             {{238, 11, 124}, {{238, 81, 124}}},
                             {{124, 238, 50}, {{124, 238, 65}}},
                             {{50, 238, 124}, {{65, 238, 124}}},
                             {{31, 31, 31}, {{31, 34, 31}}},
                             {{95, 95, 95}, {{95, 98, 95}}}}) ||
           (std::ranges::count(std::array{110, 120, 130, 170}, colour.green) > 0 &&
            is_among(colour, {{{238, 0, 1}, {{238, 255, 30}}}, {{1, 0, 238}, {{30, 255, 238}}}}));
}

bool is_of_expansion_blocks(Colour colour) {
    return is_among(colour, {{{1, 0, 250}, {{255, 2, 250}}},
                             {{233, 233, 235}},
                             {{16, 16, 16}},
                             {{128, 0, 0}},
                             {{255, 194, 194}},
                             {{1, 30, 30}, {{30, 30, 31}}},
                             {{33, 255, 255}},
                             {{50, 48, 0}, {{50, 48, 255}}},
                             {{129, 255, 255}},
                             {{0, 172, 172}},
                             {{0, 192, 255}, {{0, 193, 255}}},
                             {{0, 255, 200}},
                             {{65, 130, 255}},
                             {{144, 144, 0}},
                             {{255, 108, 0}, {{255, 109, 0}}},
                             {{255, 111, 0}},
                             {{64, 255, 255}},
                             {{33, 33, 33}},
                             {{182, 0, 192}, {{252, 0, 192}}},
                             {{193, 0, 193}},
                             {{234, 234, 240}},
                             {{128, 128, 0}},
                             {{180, 255, 0}}});
}

} // namespace

const BlockMod* mod_of(Colour colour) {
    static constexpr BlockMod plus{"JumpKingPlus", "community_blocks"}, switches{"Switch Blocks", "jk_switch_blocks"},
        expansion{"Expansion Blocks", "jk_expansion_blocks"}, rare{"Expansion Blocks", nullptr},
        slopes{"Forced Slopes", nullptr}, trap_sand{"Trap Sand", nullptr}, stop{"Momentum Stop", nullptr},
        no_ring{"No Ring", nullptr}, no_splat{"No Splat", nullptr}, silent{"Silent Jumps", nullptr},
        upside_down{"Upside Down", nullptr};
    if (is_among(colour,
                 {{{128, 255, 255}}, {{255, 255, 128}}, {{65, 65, 65}, {{68, 65, 65}}}, {{0, 0, 75}, {{60, 45, 75}}}}))
        return &plus;
    if (is_of_switch_blocks(colour)) return &switches;
    if (is_of_expansion_blocks(colour)) return &expansion;
    if (is_among(colour, {{{98, 6, 6}, {{99, 6, 6}}},
                          {{34, 255, 255}},
                          {{20, 20, 21}, {{20, 20, 25}}},
                          {{233, 233, 239}, {{233, 235, 239}}},
                          {{233, 233, 237}},
                          {{105, 143, 111}},
                          {{181, 255, 0}},
                          {{183, 255, 0}},
                          {{185, 255, 0}}}))
        return &rare;
    if (is_among(colour, {{{255, 1, 0}, {{255, 3, 0}}}, {{255, 0, 1}, {{255, 0, 2}}}})) return &slopes;
    if (is_among(colour, {{{255, 69, 69}}, {{255, 68, 68}}})) return &trap_sand;
    if (is_among(colour, {{{111, 24, 101}, {{111, 25, 102}}}})) return &stop;
    if (is_among(colour, {{{105, 111, 143}}})) return &no_ring;
    if (is_among(colour, {{{105, 111, 144}}})) return &no_splat;
    if (is_among(colour, {{{100, 238, 124}}})) return &silent;
    return is_among(colour, {{{80, 80, 80}}}) ? &upside_down : nullptr;
}

std::vector<std::string> describe_missing_mods(const std::vector<std::pair<Colour, std::string>>& claims) {
    std::vector<const BlockMod*> described;
    std::vector<std::string> lines;
    for (const auto& [colour, block] : claims) {
        const bool is_wind = block == "steeple.wind";
        const BlockMod* mod =
            block.empty() || is_wind || block.starts_with("jk_expansion.unplayed") ? mod_of(colour) : nullptr;
        if (mod == nullptr || std::ranges::count(described, mod) > 0) continue;
        described.push_back(mod);
        lines.push_back(
            fmt::format("The level has blocks of the Jump King mod {}, such as {},{},{}, which {}. {}", mod->name,
                        colour.red, colour.green, colour.blue, is_wind ? "is read as wind" : "is empty",
                        mod->counterpart != nullptr
                            ? fmt::format("Switch on the mod '{0}': `steeple mods enable {0}`.", mod->counterpart)
                            : "Steeple has no mod for that block, so the level may not be climbable."));
    }
    return lines;
}

} // namespace steeple::host::published
