// The list of mods, and a page for each that is made from what it declares.
#include "frontend/menus/pages.hpp"
#include "loader/described_mod.hpp"

#include <steeple/settings.hpp>

#include <fmt/format.h>

#include <cctype>

namespace steeple::host {
namespace {

/// For a number whose mod gives no step.
constexpr double default_step_count = 20;

std::vector<WatchedMod> list_mods(Shell& shell) {
    if (const ModWatcher* watcher = shell.game().watcher()) return watcher->list();
    if (shell.launch().set_up_session) return {}; // whatever is in the world is the game's own
    std::vector<WatchedMod> mods;
    for (const ModCode& mod : shell.session().world().mods()) {
        if (mod.essential) continue;
        mods.push_back({status_of_code(mod), mod.category()});
    }
    for (const ModFailure& failure : shell.session().mod_failures())
        mods.push_back({{.id = failure.id, .state = ModState::failed, .reason = failure.reason}, std::nullopt});
    return mods;
}

bool can_switch(Shell& shell, const ModStatus& mod) {
    return shell.game().watcher() != nullptr && !shell.data_folder().empty() && mod.state != ModState::superseded;
}

bool has_trouble(const ModStatus& mod) { return mod.state == ModState::failed || mod.state == ModState::superseded; }

std::string label_of(const ModStatus& mod) { return mod.name.empty() ? mod.id : mod.name; }

/// As a sentence.
std::string reason_of(const ModStatus& mod) {
    std::string reason = mod.reason;
    if (!reason.empty()) reason[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(reason[0])));
    return reason;
}

Row enabled_row(Shell& shell, const ModStatus& mod, std::string label, std::string help) {
    return switch_row(std::move(label), std::move(help), mod.state != ModState::disabled,
                      [&shell, id = mod.id](bool on) { shell.switch_mod(id, on); });
}

float stepped(const SettingInfo& setting, int direction) {
    const double step =
        setting.step > 0 ? setting.step : (double{setting.maximum} - setting.minimum) / default_step_count;
    if (step <= 0) return setting.value;
    const double next =
        setting.minimum + (std::round((double{setting.value} - setting.minimum) / step) + direction) * step;
    // A float's step is not quite its decimal. Rounding well below it makes three steps of 0.1 come to 0.3.
    const double grain = std::pow(10, std::floor(std::log10(step)) - 3);
    return static_cast<float>(std::clamp<double>(std::round(next / grain) * grain, setting.minimum, setting.maximum));
}

Row setting_row(Shell& shell, const SettingInfo& setting) {
    const std::string label = setting.label.empty() ? setting.name : setting.label;
    std::string help = setting.description;
    if (setting.simulated)
        help += std::string{help.empty() ? "" : "\n"} + "A run that a change of this has helped sets no record.";
    const auto set = [&shell, name = setting.name](auto value) {
        shell.session().set_setting(name, static_cast<float>(value));
    };
    if (setting.type == SettingType::on_off) return switch_row(label, help, setting.value != 0, set);
    if (setting.type == SettingType::choice) {
        const int last = static_cast<int>(setting.choices.size()) - 1;
        return choice_row(label, help, setting.choices, std::clamp(static_cast<int>(setting.value), 0, last), set);
    }
    const double range = double{setting.maximum} - setting.minimum;
    const auto adjust = [set, setting](int direction) {
        if (const float value = stepped(setting, direction); value != setting.value) set(value);
    };
    return {.label = label,
            .help = help,
            .value = setting.value == 0 ? "0" : fmt::format("{:.5g}", setting.value),
            .amount = range > 0 ? static_cast<float>((setting.value - setting.minimum) / range) : 1,
            .adjust = adjust};
}

void add_declared_rows(Shell& shell, const std::string& id, Page& page) {
    const WorldView world = shell.session().world().local();
    std::vector<SettingInfo> settings = Settings{world}.list();
    std::erase_if(settings, [&](const SettingInfo& setting) { return setting.owner != id; });
    if (!settings.empty()) page.rows.push_back(heading("Settings"));
    for (const SettingInfo& setting : settings) page.rows.push_back(setting_row(shell, setting));

    std::vector<ModButton> buttons = Input{world}.buttons();
    std::erase_if(buttons, [&](const ModButton& button) { return button.owner != id; });
    for (const Device device : {Device::keyboard, Device::pad}) {
        if (!buttons.empty()) page.rows.push_back(heading(device == Device::pad ? "Gamepad" : "Keyboard"));
        for (const ModButton& button : buttons) page.rows.push_back(mod_button_row(shell, button, device));
    }
}

std::string describe_effect(std::optional<ModCategory> category) {
    if (!category) return "A mod is a program with all your rights. Switch on only those that you trust.";
    return category == ModCategory::rules
               ? "It changes the rules. A run sets a record only if it would have won without it."
           : category == ModCategory::blocks
               ? "It adds blocks for levels to use."
               : "It changes only what you see or hear. Your records count, unless it assists you.";
}

Page mod_page(Shell& shell, const ModStatus& wanted) {
    const std::vector<WatchedMod> mods = list_mods(shell);
    const auto found = std::ranges::find_if(
        mods, [&](const WatchedMod& it) { return it.status.id == wanted.id && it.status.path == wanted.path; });
    Page page{.title = label_of(wanted), .text = "Its file has gone.", .width = 380, .help_lines = 2};
    if (found != mods.end()) {
        const ModStatus& mod = found->status;
        page.text = has_trouble(mod) ? fmt::format("{}\n{}", reason_of(mod), mod.path.string()) : mod.description;
        if (can_switch(shell, mod))
            page.rows.push_back(enabled_row(shell, mod, "Enabled", describe_effect(found->category)));
        if (mod.state == ModState::failed && can_switch(shell, mod))
            page.rows.push_back(action(
                "Try again", [&shell, id = mod.id] { shell.switch_mod(id, true); }, "Loads it afresh."));
        if (!mod.version.empty()) page.rows.push_back(fact("Version", mod.version));
        if (!mod.name.empty()) page.rows.push_back(fact("Id", mod.id));
        if (!mod.author.empty()) page.rows.push_back(fact("Author", mod.author));
        if (mod.url.starts_with("https://") || mod.url.starts_with("http://"))
            page.rows.push_back(action(
                "Open its web page", [url = mod.url] { open_address(url); }, mod.url));
        if (mod.state == ModState::loaded) add_declared_rows(shell, mod.id, page);
    }
    page.rows.push_back(heading(""));
    page.rows.push_back(back_row(shell));
    return page;
}

} // namespace

Page mods_page(Shell& shell) {
    Page page{.title = "Mods", .width = 360, .help_lines = 3};
    for (const WatchedMod& listed : list_mods(shell)) {
        const ModStatus& mod = listed.status;
        const std::string help = has_trouble(mod) ? reason_of(mod) : mod.description;
        Row row = can_switch(shell, mod) ? enabled_row(shell, mod, label_of(mod), help)
                                         : Row{.label = label_of(mod), .help = help};
        row.accept = [&shell, mod] { shell.menus().push([&shell, mod] { return mod_page(shell, mod); }); };
        if (has_trouble(mod)) {
            row.value = mod.state == ModState::failed ? "Failed" : "Another copy is used";
            row.tone = mod.state == ModState::failed ? bad : faint;
        }
        page.rows.push_back(row);
    }
    if (page.rows.empty()) {
        page.text = shell.game().watcher() != nullptr ? "No mods were found." : "The game was started without mods.";
        page.look = PageStyle::card;
    } else {
        page.rows.push_back(heading(""));
    }
    if (const std::filesystem::path folder = shell.data_folder() / "mods";
        shell.game().watcher() != nullptr && !shell.data_folder().empty())
        page.rows.push_back(folder_row("Open the mods folder", folder, "To add a mod, put it in " + folder.string()));
    else if (page.look == PageStyle::card)
        page.help_lines = 0;
    page.rows.push_back(back_row(shell));
    return page;
}

} // namespace steeple::host
