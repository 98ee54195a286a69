#include "frontend/inspector/panels.hpp"
#include "frontend/inspector/widgets.hpp"

#include <fmt/ranges.h>

namespace steeple::host {
namespace {

std::string words_for(std::initializer_list<std::pair<bool, const char*>> switches) {
    std::vector<const char*> words;
    for (const auto& [on, word] : switches)
        if (on) words.push_back(word);
    return words.empty() ? "none" : fmt::format("{}", fmt::join(words, ", "));
}

bool moved(const Body& before, const Body& after) {
    return before.position != after.position || before.velocity != after.velocity;
}

void body_summary(const World& world, const std::optional<TickAccount>& account) {
    const Body& body = world.player()->body();
    print(fmt::format("position {:.9g}, {:.9g}   velocity {:.6g}, {:.6g}   screen {}", body.position.x, body.position.y,
                      body.velocity.x, body.velocity.y, body.screen + 1));
    const Buttons held = world.buttons();
    print(fmt::format(
        "body: {}   buttons: {}",
        words_for({{body.grounded, "grounded"},
                   {body.knocked, "knocked"},
                   {body.on_ice, "on ice"},
                   {body.on_snow, "on snow"},
                   {body.in_sand, "in sand"},
                   {body.in_water, "in water"},
                   {body.in_wind, "in wind"}}),
        words_for(
            {{held.left, "left"}, {held.right, "right"}, {held.up, "up"}, {held.down, "down"}, {held.jump, "jump"}})));
    std::vector<std::string> flags;
    if (account)
        for (const StepAccount& step : account->steps)
            if (step.ran) flags = step.flags;
    print(flags.empty() ? "context flags: none" : fmt::format("context flags: {}", fmt::join(flags, ", ")), ink::cool);
}

/// A row for what changed the body outside the list of steps.
void outside_row(const char* name, const Body& before, const Body& after) {
    row(moved(before, after));
    cell("");
    cell(name, ink::dim);
    cell("");
    cell(describe_change(before, after), moved(before, after) ? ink::lit : ink::plain);
}

/// `flags` holds those that earlier steps have set, and is brought up to date.
void effect_cell(const StepAccount& step, std::vector<std::string>& flags) {
    if (!step.ran) return cell(step.enabled ? "did not run" : "switched off", ink::dim);
    ImGui::TableNextColumn();
    if (const std::string change = describe_change(step.before, step.after); !change.empty())
        print(change, moved(step.before, step.after) ? ink::lit : ink::plain);
    for (const std::string& flag : step.flags)
        if (std::ranges::count(flags, flag) == 0) print("sets " + flag, ink::cool);
    if (step.stopped) print("stops the list", ink::bad);
    flags = step.flags;
}

const StepAccount* account_of(const std::optional<TickAccount>& account, const std::string& name) {
    if (!account) return nullptr;
    const auto found = std::ranges::find(account->steps, name, &StepAccount::name);
    return found != account->steps.end() ? &*found : nullptr;
}

} // namespace

void steps_panel(const World& world, const std::optional<TickAccount>& account, bool timings, GameEdit& edit) {
    body_summary(world, account);
    const bool open =
        timings ? begin_table("timed steps", {{"On", 2}, {"Step", 25}, {"Owner", 10}, {"Change", 27}, {"ns", 5}})
                : begin_table("steps", {{"On", 2}, {"Step", 25}, {"Owner", 10}, {"Change", 33}});
    if (!open) return;
    if (account && moved(account->start, account->before_steps))
        outside_row("(before the steps)", account->start, account->before_steps);
    std::vector<std::string> flags;
    for (const auto& step : world.player()->get<BodyComp>()->steps()) {
        const std::string name = step->name();
        const StepAccount* did = account_of(account, name);
        row(did != nullptr && moved(did->before, did->after));
        ImGui::TableNextColumn();
        ImGui::PushID(name.c_str());
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        if (bool on = step->enabled(); ImGui::Checkbox("##on", &on))
            edit = [=](Gameplay& game) { game.practice_copy().enable_step(name, on); };
        ImGui::PopStyleVar();
        ImGui::PopID();
        cell(name, step->enabled() ? ink::plain : ink::dim);
        cell(step->owner(), step->owner() == "steeple" ? ink::dim : ink::good);
        if (did == nullptr) continue;
        effect_cell(*did, flags);
        if (timings && did->ran) cell(std::to_string(did->nanoseconds), ink::dim);
    }
    if (account) outside_row("(tree, acts, camera)", account->after_steps, account->end);
    ImGui::EndTable();
}

} // namespace steeple::host
