// Sound, display and assists.
#include "frontend/hud/run_words.hpp"
#include "frontend/menus/pages.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr int percent_step = 10;

Row option_switch(Shell& shell, std::string label, std::string help, bool Options::*option) {
    return switch_row(std::move(label), std::move(help), shell.options().*option,
                      [&shell, option](bool on) { shell.change([&](Options& it) { it.*option = on; }); });
}

Row percent_row(Shell& shell, std::string label, std::string help, int Options::*option, int least) {
    const int percent = shell.options().*option;
    const auto adjust = [&shell, option, percent, least](int step) {
        shell.change([&](Options& it) { it.*option = std::clamp(percent + step * percent_step, least, 100); });
    };
    return {.label = std::move(label),
            .help = std::move(help),
            .value = fmt::format("{}%", percent),
            .amount = static_cast<float>(percent) / 100,
            .adjust = adjust};
}

Row scale_row(Shell& shell) {
    std::vector<std::string> sizes{"Fit the desktop"};
    for (int scale = 1; scale <= std::max(std::min(shell.largest_scale(), scale_limit), shell.options().scale); ++scale)
        sizes.push_back(fmt::format("{} × {}", scale * shell.game().size().x, scale * shell.game().size().y));
    return choice_row("Window size", "Fit the desktop also keeps any size that you drag it to.", sizes,
                      shell.options().scale,
                      [&shell](int scale) { shell.change([&](Options& it) { it.scale = scale; }); });
}

} // namespace

Page options_page(Shell& shell) {
    const auto set_timer = [&shell](int timer) { shell.change([&](Options& it) { it.timer = Timer{timer}; }); };
    const Controls& controls = shell.game().controls();
    const std::string muted =
        shell.game().modes().muted ? fmt::format(" The sound is muted: press {}.", controls.label_for("mute")) : "";
    Page page{
        .title = "Options",
        .width = 330,
        .help_lines = 1,
        .rows = {
            heading("Sound"),
            percent_row(shell, "Effects", "Every sound but the music." + muted, &Options::effects_volume, 0),
            percent_row(shell, "Music", "The tune of each area." + muted, &Options::music_volume, 0),
            heading("Display"),
            option_switch(shell, "Fullscreen", controls.label_for("fullscreen") + " switches it at any time.",
                          &Options::fullscreen),
            scale_row(shell),
            choice_row("Scaling", "Whole pixels are sharpest, but can leave wide bars.",
                       {"Automatic", "Whole pixels", "Fill"}, static_cast<int>(shell.options().scaling),
                       [&shell](int scaling) { shell.change([&](Options& it) { it.scaling = Scaling{scaling}; }); }),
            choice_row("Timer", "Splits compare each area with your best run.", {"Off", "Time", "Time and splits"},
                       static_cast<int>(shell.options().timer), set_timer),
            option_switch(shell, "Ghost", "Your best run goes beside you.", &Options::ghost),
            heading("Assists: an assisted run sets no record"),
            option_switch(shell, "Charge meter", "A bar shows how strong the jump will be.", &Options::charge_meter),
            option_switch(shell, "Press twice", "One press begins the charge, and the next one jumps.",
                          &Options::press_twice),
            percent_row(shell, "Game speed", "Everything takes longer. The jumps are the same.", &Options::speed,
                        Options::slowest_speed),
            heading("Controls"),
            link(shell, "Keyboard", keyboard_page, "Choose the keys."),
            link(shell, "Gamepad", pad_page, "Choose the buttons."),
            link(shell, "Shortcuts", shortcuts_page, "The keys for the timer, practice and playback."),
        }};
    if (!charges_jumps(shell.session().world()))
        std::erase_if(page.rows,
                      [](const Row& row) { return row.label == "Charge meter" || row.label == "Press twice"; });
    return page;
}

} // namespace steeple::host
