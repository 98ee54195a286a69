#include "support/towers.hpp"

#include "support/files.hpp"
#include "support/room.hpp"

#include <fmt/format.h>

#include <random>

namespace steeple::test {
namespace {

enum class Zone { plain, slopes, ice, snow, water, wind };

constexpr Colour gusting{0, 255, 0};
constexpr int floor_y = 328;

Zone zone_of(int screen) { return static_cast<Zone>(screen / 3 % 6); }

class Mason {
public:
    Mason(std::uint32_t seed, int screens, Difficulty difficulty)
        : random_{seed}, room_{screens}, screens_{screens}, is_cruel_{difficulty == Difficulty::cruel} {}

    Level build() {
        const int top = -screen_height * (screens_ - 1);
        for (int screen = 0; screen < screens_; ++screen) furnish(screen);
        for (const int x : {0, screen_width - tile_size}) room_.fill({x, top, tile_size, floor_y - top}, paint::solid);

        std::vector<Box> ledges{{224, floor_y, 32, 16}};
        // Until the last is on the top screen, with room to stand on it.
        while (ledges.back().y > top + 200) ledges.push_back(next_after(ledges.back()));
        for (std::size_t i = 1; i < ledges.size(); ++i) lay(ledges[i]);
        for (std::size_t i = 1; i + 2 < ledges.size(); ++i) add_decoy(std::span{ledges}.subspan(i - 1, 4));

        const Box summit = ledges.back();
        room_.level.goals = {{screens_ - 1, {summit.x - 8, summit.y - top - 32, summit.width + 16, 32}}};
        room_.level.title = "Generated tower";
        return room_.level;
    }

private:
    /// A whole number of tiles, in pixels. The standard's distributions differ between libraries.
    int between(int least, int most) {
        return least + static_cast<int>(random_() % ((most - least) / tile_size + 1)) * tile_size;
    }
    [[nodiscard]] Zone zone_at(int y) const { return zone_of(screen_at(y - 13, screens_)); }

    void furnish(int screen) {
        const int top = -screen_height * screen;
        const Zone zone = zone_of(screen);
        if (zone == Zone::water) room_.fill({0, top, screen_width, screen_height}, paint::water);
        if (zone == Zone::snow || zone == Zone::wind) room_.tile(tile_size, top, gusting);
    }

    Box next_after(Box last) {
        constexpr int margin = 4 * tile_size;
        for (int attempt = 1;; ++attempt) {
            if (attempt % 4 == 0) goes_right_ = !goes_right_;
            const int rise = is_cruel_ ? between(72, 136) : between(64, 120);
            // It takes room to stop on ice, and to shuffle on snow.
            const Zone zone = zone_at(last.y - rise);
            const int width = is_cruel_ && zone != Zone::ice && zone != Zone::snow ? between(8, 32) : between(32, 80);
            // Far enough to clear the lip and not overshoot, and near enough to reach.
            const int gap = between(std::max(56, 120 - last.width - width / 16 * 8), 192 - rise / 16 * 8);
            const Box next{goes_right_ ? last.x + last.width + gap : last.x - gap - width, last.y - rise, width, 16};
            const bool roofs_last_jump =
                goes_right_ != went_right_ && rise < std::min(216 - last_rise_, is_cruel_ ? 128 : 120);
            if (next.x < margin || next.x + width > screen_width - margin || roofs_last_jump) continue;
            went_right_ = goes_right_;
            last_rise_ = rise;
            return next;
        }
    }

    void lay(Box ledge) {
        const Zone zone = zone_at(ledge.y);
        room_.fill(ledge, zone == Zone::ice ? paint::ice : zone == Zone::snow ? paint::snow : paint::solid);
        if (zone != Zone::slopes) return;
        // Shoulders that throw off whoever lands short or long.
        for (int step = 0; step < 2; ++step) {
            const int y = ledge.y + step * tile_size;
            const int reach = (step + 1) * tile_size;
            room_.fill({ledge.x - reach, y + tile_size, ledge.width + 2 * reach, tile_size}, paint::solid);
            room_.tile(ledge.x - reach, y, paint::slope)
                .tile(ledge.x + ledge.width + reach - tile_size, y, paint::slope);
        }
    }

    /// A ledge against a wall, level with the second of `around` and clear of the jumps between them.
    void add_decoy(std::span<const Box> around) {
        if (random_() % (is_cruel_ ? 2 : 3) != 0) return;
        const int width = between(32, 64);
        const Box decoy{random_() % 2 == 0 ? tile_size : screen_width - tile_size - width, around[1].y - between(0, 40),
                        width, 16};
        const auto is_clear = [&](Box ledge) {
            return ledge.x > decoy.x + decoy.width + 48 || ledge.x + ledge.width + 48 < decoy.x;
        };
        if (std::all_of(around.begin(), around.end(), is_clear)) room_.fill(decoy, paint::solid);
    }

    std::mt19937 random_;
    Room room_;
    int screens_;
    bool is_cruel_;
    bool goes_right_ = true;
    bool went_right_ = true;
    int last_rise_ = 0;
};

} // namespace

Level generate_tower(std::uint32_t seed, int screens, Difficulty difficulty) {
    return Mason{seed, screens, difficulty}.build();
}

std::filesystem::path write_level(const Level& level, const std::filesystem::path& folder) {
    std::map<std::uint32_t, char> letters{{MapTile{}.key(), '.'}};
    std::string legend = "[legend]\n";
    std::string map = "[map]";
    for (std::size_t i = 0; i < level.tiles.size(); ++i) {
        const MapTile tile = level.tiles[i];
        const auto [letter, is_new] = letters.try_emplace(tile.key(), 'A' + letters.size());
        const Colour colour = tile.colour();
        if (is_new) legend += fmt::format("{} = {},{},{}\n", letter->second, colour.red, colour.green, colour.blue);
        if (i % screen_columns == 0) map += '\n';
        map += letter->second;
    }
    write_file(folder / "level.txt", legend + map + "\n");

    std::string settings = fmt::format(R"("start": {{"x": {}, "y": {}}})", level.start.x, level.start.y);
    if (!level.goals.empty()) {
        const auto [screen, box] = level.goals.front();
        settings += fmt::format(R"(, "goal": {{"screen": {}, "x": {}, "y": {}, "width": {}, "height": {}}})",
                                screen + 1, box.x, box.y, box.width, box.height);
    }
    const auto add_object = [&](const char* key, const auto& entries) {
        std::string members;
        for (const auto& [name, value] : entries)
            members += fmt::format(R"({}"{}": {})", members.empty() ? "" : ", ", name, value);
        settings += fmt::format(R"(, "{}": {{{}}})", key, members);
    };
    add_object("tunables", level.tunables);
    add_object("mods", level.mod_data);
    write_file(folder / "level.json", "{" + settings + "}\n");
    return folder;
}

} // namespace steeple::test
