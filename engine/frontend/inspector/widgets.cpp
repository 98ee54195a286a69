#include "frontend/inspector/widgets.hpp"

namespace steeple::host {

void print(const std::string& text, ImU32 colour) {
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
