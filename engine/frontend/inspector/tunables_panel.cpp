#include "base/strings.hpp"
#include "frontend/inspector/panels.hpp"
#include "frontend/inspector/widgets.hpp"

#include <steeple/tunables.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

void set_from_text(Session& session, const std::string& name, std::string_view typed) {
    const std::string_view text = trim(typed);
    const std::optional<float> value = parse_float(text);
    if (!value) throw Error{fmt::format("{} is not a number. Type one such as 0.25.", excerpt(text))};
    session.set_tunable(name, *value);
}

/// The value that the player has just given it, if any.
std::optional<std::string> editor(const TunableInfo& tunable) {
    if (tunable.is_switch) {
        bool on = tunable.value != 0;
        return ImGui::Checkbox("##value", &on) ? std::optional{on ? "1" : "0"} : std::nullopt;
    }
    // As text, since printf has no format for the shortest digits that give the same float back.
    std::array<char, 32> text{};
    fmt::format_to_n(text.data(), text.size() - 1, "{}", tunable.value);
    ImGui::SetNextItemWidth(-1);
    constexpr ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll;
    return ImGui::InputText("##value", text.data(), text.size(), flags) ? std::optional{text.data()} : std::nullopt;
}

} // namespace

void tunables_panel(const World& world, GameEdit& edit) {
    print("Type a number and press Enter. The run then sets no record.", ink::dim);
    if (!begin_table("tunables", {{"Tunable", 4}, {"Value", 2.4F}, {"Meaning", 7}})) return;
    for (const TunableInfo& tunable : world.tunables().list()) {
        row();
        cell(tunable.name);
        ImGui::TableNextColumn();
        ImGui::PushID(tunable.name.c_str());
        if (const std::optional<std::string> typed = editor(tunable))
            edit = [name = tunable.name, typed](Gameplay& game) { set_from_text(game.practice_copy(), name, *typed); };
        ImGui::PopID();
        cell(tunable.description, ink::dim);
    }
    ImGui::EndTable();
}

} // namespace steeple::host
