#include "frontend/inspector/panels.hpp"
#include "frontend/inspector/widgets.hpp"
#include "world/surroundings.hpp"

namespace steeple::host {
namespace {

std::string category_name(std::optional<ModCategory> category) {
    if (!category) return "";
    return category == ModCategory::rules ? "rules" : category == ModCategory::blocks ? "blocks" : "observer";
}

void state_cell(ModState state) {
    switch (state) {
    case ModState::loaded: return cell("loaded", ink::good);
    case ModState::disabled: return cell("disabled", ink::dim);
    case ModState::superseded: return cell("superseded", ink::dim);
    case ModState::failed: return cell("failed", ink::bad);
    }
}

/// All that is known of mods that nothing watches.
std::vector<WatchedMod> mods_of(const Session& session) {
    std::vector<WatchedMod> mods;
    for (const ModCode& mod : session.world().mods()) mods.push_back({{mod.id(), mod.version()}, mod.category()});
    for (const ModFailure& failure : session.mod_failures())
        mods.push_back({{.id = failure.id, .state = ModState::failed, .reason = failure.reason}, std::nullopt});
    return mods;
}

} // namespace

void mods_panel(const Session& session, const ModWatcher* watcher) {
    const std::vector<WatchedMod> mods = watcher != nullptr ? watcher->list() : mods_of(session);
    if (mods.empty()) return print("There are no mods.", ink::dim);
    if (watcher != nullptr) print("A mod is reloaded when its file changes. The run then sets no record.", ink::dim);
    if (!begin_table("mods",
                     {{"Mod", 4}, {"Version", 2}, {"Category", 2.3F}, {"State", 2.7F}, {"Reloads", 2}, {"Reason", 7}}))
        return;
    for (const WatchedMod& mod : mods) {
        row(mod.status.state == ModState::failed);
        cell(mod.status.id);
        cell(mod.status.version);
        cell(category_name(mod.category));
        state_cell(mod.status.state);
        cell(std::to_string(mod.reloads), mod.reloads > 0 ? ink::lit : ink::dim);
        cell(mod.status.reason, ink::dim);
    }
    ImGui::EndTable();
}

void log_panel(const World& world) {
    const std::deque<std::string>& lines = surroundings_of(world)->lines;
    if (lines.empty()) print("No mod has logged anything.", ink::dim);
    for (const std::string& line : lines) print(line);
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
}

} // namespace steeple::host
