// What the inspector's panels share.
#pragma once

#include <imgui.h>

#include <initializer_list>
#include <string>

namespace steeple::host {

namespace ink {
inline constexpr ImU32 plain = IM_COL32(240, 238, 245, 255);
inline constexpr ImU32 dim = IM_COL32(150, 148, 172, 255);
inline constexpr ImU32 lit = IM_COL32(255, 216, 102, 255);
inline constexpr ImU32 good = IM_COL32(140, 225, 140, 255);
inline constexpr ImU32 bad = IM_COL32(240, 140, 128, 255);
inline constexpr ImU32 cool = IM_COL32(130, 200, 255, 255);
inline constexpr ImU32 lit_row = IM_COL32(255, 216, 102, 34);
} // namespace ink

/// Shows text as it is, wrapped: names come from mods, and must never be taken for a format or a label.
void print(const std::string& text, ImU32 colour = ink::plain);
/// The same in the next cell of a table.
void cell(const std::string& text, ImU32 colour = ink::plain);
/// Starts the next row of a table.
void row(bool lit = false);

struct Column {
    const char* heading;
    /// Its share of the table's width.
    float weight;
};
/// If it is true, end with ImGui::EndTable.
bool begin_table(const char* id, std::initializer_list<Column> columns);

} // namespace steeple::host
