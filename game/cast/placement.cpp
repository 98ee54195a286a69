#include "placement.hpp"

#include <steeple/terrain.hpp>

#include <fmt/ranges.h>

namespace steeple::cast {
namespace {

constexpr std::uint32_t entry_limit = 1024;
constexpr std::uint32_t line_limit = 32;
constexpr std::size_t text_limit = 400;

Species read_species(const LevelData& kind) {
    const std::string name = kind.text();
    if (name == "guard") return Species::guard;
    if (name == "bird") return Species::bird;
    if (name == "bell") return Species::bell;
    if (name == "sign") return Species::sign;
    if (name == "figure") return Species::figure;
    kind.refuse(R"(Make it "guard", "bird", "bell", "sign" or "figure".)");
}

void check_keys(const LevelData& entry, Species species) {
    std::vector<std::string> known{"kind", "screen", "x", "y"};
    if (species == Species::guard) known.emplace_back("to");
    if (species == Species::guard || species == Species::bell) known.insert(known.end(), {"name", "lines"});
    if (species == Species::sign || species == Species::figure)
        known.insert(known.end(), {"name", "near", "delay", "speeches"});
    if (species == Species::figure)
        known.insert(known.end(), {"picture", "width", "height", "columns", "idle", "talking"});
    for (const std::string& key : entry.keys())
        if (std::ranges::find(known, key) == known.end())
            entry.refuse(fmt::format("A {} has no '{}'. Its keys are {}.", entry["kind"].text(), key.substr(0, 40),
                                     fmt::join(known, ", ")));
}

float read_pixel(const LevelData& value, int side) {
    const double pixel = value.number();
    if (pixel < 0 || pixel > side) value.refuse(fmt::format("Make it from 0 to {}, in the screen's own pixels.", side));
    return static_cast<float>(std::round(pixel));
}

void check_text(const LevelData& value) {
    if (value.text().size() > text_limit) value.refuse(fmt::format("Keep it within {} bytes.", text_limit));
}

void check_words(const LevelData& entry) {
    if (entry["name"].present()) check_text(entry["name"]);
    const LevelData lines = entry["lines"];
    if (!lines.present()) return;
    if (lines.count() == 0 || lines.count() > line_limit)
        lines.refuse(fmt::format("Give it from 1 to {} lines, or leave it out.", line_limit));
    for (const LevelData& line : lines.elements()) check_text(line);
}

Placement read_placement(const WorldView& world, std::uint32_t index) {
    const LevelData entry = LevelData{world}[index];
    Placement placed{.species = read_species(entry["kind"]), .entry = index};
    check_keys(entry, placed.species);
    check_words(entry);
    for (const LevelData& speech : entry["speeches"].elements()) check_words(speech);
    placed.screen = entry["screen"].whole(1, world.terrain().level().screen_count) - 1;
    placed.feet = {read_pixel(entry["x"], screen_width),
                   read_pixel(entry["y"], screen_height) - static_cast<float>(placed.screen * screen_height)};
    if (entry["to"].present()) placed.beat = read_pixel(entry["to"], screen_width) - placed.feet.x;
    return placed;
}

} // namespace

std::vector<Placement> read_placements(const WorldView& world) {
    const LevelData list{world};
    const std::uint32_t count = list.count();
    if (count > entry_limit) list.refuse(fmt::format("Place at most {} characters.", entry_limit));
    std::vector<Placement> all;
    for (std::uint32_t index = 0; index < count; ++index) {
        all.push_back(read_placement(world, index));
        if (all.back().species == Species::bell && std::ranges::count(all, Species::bell, &Placement::species) > 1)
            list[index].refuse("A level has one ending. Remove this bell or the other.");
    }
    return all;
}

std::string name_of(const WorldView& world, const Placement& placed, const Script& script) {
    return LevelData{world}[placed.entry]["name"].text_or(script.name);
}

std::vector<TextLine> lines_of(const WorldView& world, const Placement& placed, const Script& script) {
    const std::string name = name_of(world, placed, script);
    std::vector<TextLine> all;
    for (const LevelData& line : LevelData{world}[placed.entry]["lines"].elements()) all.push_back({line.text(), name});
    if (all.empty())
        for (const char* line : script.lines) all.push_back({line, name});
    return all;
}

} // namespace steeple::cast
