// The blocks of Switch Blocks, by family and role.
#pragma once

#include "shared.hpp"

namespace jump_king {

/// Each of the first six has one flag for the whole level.
enum Family : std::uint8_t { automatic, basic, countdown, jumping, threshold, sand, group, sequence };
inline constexpr std::array family_names{"auto",      "basic", "countdown", "jump",
                                         "threshold", "sand",  "group",     "sequence"};
inline constexpr std::size_t flag_count = 6;

enum class Role : std::uint8_t {
    // It is there while the flag is true, or false.
    on,
    off,
    belt_on,
    belt_off,
    sand_on,
    sand_off,
    platform,
    wind,
    // The rest act on a touch.
    flip,
    set,
    clear,
    hold_phase,
    hold_cycle,
    time_both,
    time_on,
    time_off,
    start,
    start_once,
    start_for,
    restore,
    remove,
};

struct SwitchBlock {
    Block block;
    Family family;
    Role role;
    /// Which of a platform's four colours it has.
    int shade = 0;
};

inline std::vector<SwitchBlock> list_switch_blocks() {
    struct Material {
        const char* suffix;
        std::uint32_t traits;
    };
    constexpr std::array materials{Material{"", square},
                                   Material{"_ice", square | trait::slippery},
                                   Material{"_snow", square | trait::snowy},
                                   Material{"_water", trait::liquid},
                                   Material{"_sand", trait::sinking | trait::supports_slopes},
                                   Material{"_slope", trait::slope | trait::supports_slopes}};
    std::vector<SwitchBlock> all;
    const auto rgb = [](int red, int green, int blue) {
        return Colour{static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green),
                      static_cast<std::uint8_t>(blue)};
    };
    const auto add = [&](Family family, Role role, const std::string& name, Colour colour,
                         std::uint32_t traits = 0) -> SwitchBlock& {
        return all.emplace_back(
            SwitchBlock{{std::string{"jk_switch."} + family_names[family] + "_" + name, colour, traits}, family, role});
    };
    const auto add_trigger = [&](Family family, Role role, const std::string& name, int green, bool has_solid_twin) {
        add(family, role, name, rgb(238, green, 124));
        if (has_solid_twin) add(family, role, name + "_solid", rgb(238, green + 3, 124), square);
    };
    for (const auto& [family, k] :
         {std::pair{automatic, 10}, {basic, 20}, {countdown, 30}, {jumping, 70}, {threshold, 80}}) {
        for (int m = 0; m < 6; ++m) {
            const auto [suffix, traits] = materials[m];
            add(family, Role::on, std::string{"on"} + suffix, rgb(238, 124, k + m), traits);
            add(family, Role::off, std::string{"off"} + suffix, rgb(k + m, 124, 238), traits);
            if (family != jumping || m > 3) continue;
            add(family, Role::on, std::string{"old_on"} + suffix, rgb(31, 31 + m, 31), traits);
            add(family, Role::off, std::string{"old_off"} + suffix, rgb(95, 95 + m, 95), traits);
        }
        if (family == threshold) continue;
        add(family, Role::belt_on, "belt_on", rgb(238, 100 + k, 1), square).block.last_colour = rgb(238, 100 + k, 30);
        add(family, Role::belt_off, "belt_off", rgb(1, 100 + k, 238), square).block.last_colour = rgb(30, 100 + k, 238);
        add(family, Role::wind, "wind", rgb(238, k + 7, 124), trait::marker);
    }
    add(sand, Role::sand_on, "on", rgb(238, 124, 40));
    add(sand, Role::sand_off, "off", rgb(40, 124, 238));
    for (const auto& [family, k] : {std::pair{group, 50}, {sequence, 60}})
        for (const int m : {0, 1, 2, 5}) {
            const std::array shades{rgb(238, 124, k + m), rgb(k + m, 124, 238), rgb(124, 238, k + m),
                                    rgb(k + m, 238, 124)};
            for (int shade = 0; shade < 4; ++shade)
                add(family, Role::platform, static_cast<char>('a' + shade) + std::string{materials[m].suffix},
                    shades[shade], materials[m].traits)
                    .shade = shade;
        }
    for (const auto& [family, k] : {std::pair{basic, 20}, {sand, 40}}) {
        add_trigger(family, Role::flip, "flip", k + 1, true);
        add_trigger(family, Role::set, "set", k + 2, true);
        add_trigger(family, Role::clear, "clear", k + 3, true);
    }
    add_trigger(automatic, Role::hold_phase, "hold_phase", 11, false);
    add_trigger(automatic, Role::hold_cycle, "hold_cycle", 12, false);
    add_trigger(automatic, Role::time_both, "time_both", 13, false);
    add_trigger(automatic, Role::time_on, "time_on", 14, false);
    add_trigger(automatic, Role::time_off, "time_off", 15, false);
    add_trigger(countdown, Role::start, "start", 31, true);
    add_trigger(countdown, Role::start_once, "start_once", 32, true);
    add_trigger(countdown, Role::start_for, "start_for", 33, true);
    add_trigger(group, Role::restore, "restore", 51, true);
    add_trigger(group, Role::remove, "remove", 52, true);
    add_trigger(sequence, Role::restore, "restore", 61, true);
    add_trigger(threshold, Role::restore, "restore", 81, false);
    return all;
}

inline const std::vector<SwitchBlock>& switch_blocks() {
    static const std::vector<SwitchBlock> blocks = list_switch_blocks();
    return blocks;
}

} // namespace jump_king
