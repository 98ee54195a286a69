#include "frontend/inspector/widgets.hpp"
#include "frontend/draw/font.hpp"

#include <algorithm>

namespace steeple::host {

namespace {

/// ImGui's own font has only Latin letters, and its ways to add more differ between versions.
void print_in_our_font(const std::string& text, ImU32 colour) {
    const Font& font = *static_cast<const Font*>(ImGui::GetIO().UserData);
    const int scale = std::max(static_cast<int>(ImGui::GetFontSize()) / 13, 1), spacing = 13;
    const int room = std::max(static_cast<int>(ImGui::GetContentRegionAvail().x) / scale, spacing);
    const std::vector<std::string> lines = font.wrap(text, room, 16);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    Canvas stencil{std::min(font.width(text), room + spacing), spacing * static_cast<int>(lines.size())};
    ImGui::Dummy({static_cast<float>(stencil.width() * scale), static_cast<float>(stencil.height() * scale)});
    if (!ImGui::IsItemVisible()) return;
    for (int i = 0; i < std::ssize(lines); ++i) font.draw(stencil, {0, 3 + i * spacing}, lines[i], {.shadow = false});
    const auto at = [&](int x, int y) {
        return ImVec2{corner.x + static_cast<float>(x * scale), corner.y + static_cast<float>(y * scale)};
    };
    stencil.for_each_pixel(stencil.area(), [&](int x, int y, Pixel pixel) {
        if (pixel != Pixel{}) ImGui::GetWindowDrawList()->AddRectFilled(at(x, y), at(x + 1, y + 1), colour);
    });
}

} // namespace

void print(const std::string& text, ImU32 colour) {
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0xC4; }))
        return print_in_our_font(text, colour);
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void cell(const std::string& text, ImU32 colour) {
    ImGui::TableNextColumn();
    print(text, colour);
}

void row(bool lit) {
    ImGui::TableNextRow();
    if (lit) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ink::lit_row);
}

bool begin_table(const char* id, std::initializer_list<Column> columns) {
    if (!ImGui::BeginTable(id, static_cast<int>(columns.size()), ImGuiTableFlags_RowBg | ImGuiTableFlags_BordersInnerV))
        return false;
    for (const Column& column : columns)
        ImGui::TableSetupColumn(column.heading, ImGuiTableColumnFlags_WidthStretch, column.weight);
    ImGui::TableHeadersRow();
    return true;
}

} // namespace steeple::host
