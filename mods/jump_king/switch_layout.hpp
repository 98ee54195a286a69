// Where a level's switch blocks are, and its settings for them. It never changes, so forks share it.
#pragma once

#include "switch_blocks.hpp"

#include <map>
#include <set>
#include <unordered_map>

namespace jump_king {

/// The sides of a tile, as bits.
enum Face : std::uint8_t { no_face = 0, top_face = 1, bottom_face = 2, left_face = 4, right_face = 8 };

inline std::int32_t ticks_of(double seconds) {
    return static_cast<std::int32_t>(std::round(std::clamp(seconds, 0.0, 86400.0) / 0.017));
}

struct FamilySettings {
    FamilySettings(const LevelData& data, Family family)
        : ticks{ticks_of(data["seconds"].number_or(family < group ? 3 : 0))},
          ticks_off{data["seconds_off"].present() ? ticks_of(data["seconds_off"].number()) : ticks},
          warnings{whole(data["warnings"], 2)}, warning_ticks{ticks_of(data["warning_seconds"].number_or(1))},
          cooldown{whole(data["cooldown"], 0)}, is_forced{family == basic || family == sand ||
                                                          data["forced"].boolean_or(false)},
          flips_in_air{data["in_air"].boolean_or(false)}, goes_on_leaving{data["goes_on_leaving"].boolean_or(
                                                              family == group && ticks == 0)},
          stat{data["stat"].text_or("falls")}, count{stat == "time" ? ticks_of(data["count"].number_or(60))
                                                                    : whole(data["count"], 1)} {
        const std::string sides = data["deaf_sides"].text_or("");
        for (const auto& [word, face] :
             {std::pair{"up", top_face}, {"down", bottom_face}, {"left", left_face}, {"right", right_face}})
            if (sides.find(word) != std::string::npos) deaf_faces |= face;
        for (const LevelData& number : data["first"].elements()) first.insert(whole(number, 1));
        if (first.empty()) first = {1};
    }

    static std::int32_t whole(const LevelData& number, double absent) {
        return static_cast<std::int32_t>(std::clamp(number.number_or(absent), 0.0, 1e6));
    }

    std::int32_t ticks, ticks_off, warnings, warning_ticks, cooldown;
    bool is_forced, flips_in_air, goes_on_leaving;
    std::string stat;
    std::int32_t count;
    unsigned deaf_faces = 0;
    /// The numbers of the sequence's platforms that are there at its start.
    std::set<std::int32_t> first;
};

/// Tiles that share edges and act as one.
struct Patch {
    const SwitchBlock* kind;
    Colour colour;
    /// Columns and rows.
    std::vector<std::pair<int, int>> tiles = {};
    /// Of a sequence's platform, its place in it; of a trigger with its own time, the seconds. 0 if it has none.
    double number = 0;

    /// It tells this one from the others even after the level has been edited.
    [[nodiscard]] std::int32_t key() const { return key_of(tiles.front().first, tiles.front().second); }
    static std::int32_t key_of(int column, int row) { return row * 8192 + column; }
};

class SwitchLayout {
public:
    explicit SwitchLayout(const WorldView& world) {
        const LevelData data{world};
        for (std::size_t family = 0; family < family_names.size(); ++family)
            settings.emplace_back(data[family_names[family]], static_cast<Family>(family));
        find_patches(world.terrain());
        for (const LevelData& entry : data["numbers"].elements()) {
            const int row = entry["row"].whole(0, 8191) - screen_rows * (entry["screen"].whole(1, 1024) - 1);
            if (const auto found = places_.find(Patch::key_of(entry["column"].whole(0, 8191), row));
                found != places_.end())
                patches[found->second].number = entry["number"].number();
        }
        number_sequence();
    }

    /// Null where there is none.
    [[nodiscard]] const Patch* at(int column, int row) const {
        return column < 0 || std::abs(row) > 65536 || column > 8191 ? nullptr : find(Patch::key_of(column, row));
    }
    [[nodiscard]] const Patch* find(std::int32_t key) const {
        const auto found = places_.find(key);
        return found != places_.end() ? &patches[found->second] : nullptr;
    }

    /// By family.
    std::vector<FamilySettings> settings;
    /// From the bottom up.
    std::vector<Patch> patches;
    /// Those that the level has, in the order of `switch_blocks`.
    std::set<const SwitchBlock*> kinds;
    /// For each screen that has some, a bit for each family whose flag turns its wind round.
    std::map<int, unsigned> wind_families;

private:
    void find_patches(const Terrain& terrain) {
        std::map<std::string_view, const SwitchBlock*> by_id;
        for (const SwitchBlock& kind : switch_blocks()) by_id[kind.block.id] = &kind;
        const auto kind_of = [&](const Tile& tile) -> const SwitchBlock* {
            const std::string_view id = tile.block != nullptr ? tile.block : "";
            return id.starts_with("jk_switch.") && by_id.contains(id) ? by_id.at(id) : nullptr;
        };
        const steeple_level& level = terrain.level();
        for (int row = level.height / tile_size - 1; row >= (1 - level.screen_count) * screen_rows; --row)
            for (int column = 0; column < level.width / tile_size; ++column) {
                const Tile tile = terrain.tile(column, row);
                const SwitchBlock* kind = kind_of(tile);
                if (kind == nullptr) continue;
                kinds.insert(kind);
                if (kind->role == Role::wind)
                    wind_families[screen_at(row * tile_size, level.screen_count)] |= 1U << kind->family;
                if (!places_.emplace(Patch::key_of(column, row), patches.size()).second) continue;
                Patch patch{kind, tile.colour, {{column, row}}};
                for (std::size_t i = 0; i < patch.tiles.size(); ++i)
                    for (const auto& [right, down] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                        const Tile next = terrain.tile(patch.tiles[i].first + right, patch.tiles[i].second + down);
                        if (joins(patch, kind_of(next), next.colour) &&
                            places_.emplace(Patch::key_of(next.column, next.row), patches.size()).second)
                            patch.tiles.emplace_back(next.column, next.row);
                    }
                patches.push_back(std::move(patch));
            }
    }

    static bool joins(const Patch& patch, const SwitchBlock* kind, Colour colour) {
        if (kind == nullptr || kind->role != Role::platform)
            return kind == patch.kind && colour.red == patch.colour.red && colour.blue == patch.colour.blue;
        return patch.kind->role == Role::platform && kind->family == patch.kind->family &&
               kind->shade == patch.kind->shade;
    }

    /// Platforms that the level does not number take the free numbers, from the bottom up.
    void number_sequence() {
        const auto is_step = [](const Patch& patch) {
            return patch.kind->family == sequence && patch.kind->role == Role::platform;
        };
        std::set<double> taken;
        for (const Patch& patch : patches)
            if (is_step(patch)) taken.insert(patch.number);
        int next = 1;
        for (Patch& patch : patches) {
            if (!is_step(patch) || patch.number != 0) continue;
            while (taken.contains(next)) ++next;
            patch.number = next++;
        }
    }

    /// From a tile's key to an index of `patches`.
    std::unordered_map<std::int32_t, std::size_t> places_;
};

} // namespace jump_king
