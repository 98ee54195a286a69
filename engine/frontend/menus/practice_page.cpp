// Where to practise from.
#include "base/run_time.hpp"
#include "frontend/menus/pages.hpp"
#include "level/dressing.hpp"
#include "session/session_tools.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

Row start_row(Shell& shell, std::string label, std::optional<int> screen) {
    return action(
        std::move(label),
        [&shell, screen] {
            shell.game().practise_from(screen);
            shell.resume();
        },
        "Your own run waits for you, and keeps its record.");
}

} // namespace

Page practice_page(Shell& shell) {
    const Session& session = shell.session();
    const Level& level = *session.world().level();
    Page page{.title = "Practice", .width = 320, .help_lines = 1};
    const auto add_slot = [&](const std::string& name) {
        page.rows.push_back(action(
            name,
            [&shell, name] {
                if (shell.game().load_named(name)) shell.resume();
            },
            "Goes on from this savestate."));
    };
    const std::vector<std::string> slots = named_slots(session);
    if (std::ranges::count(slots, practice_slot) > 0 && !session.practising()) add_slot(practice_slot);
    page.rows.push_back(start_row(shell, "From here", {}));

    int highest = shell.game().history().highest_screen();
    if (session.best_ticks() && !level.goals.empty())
        highest = std::max(highest, std::ranges::min(level.goals, {}, &Goal::screen).screen);
    for (int screen = 0; screen <= std::min(highest, level.screen_count() - 1); ++screen) {
        const Area* area = level.area_of(screen);
        if (screen == 0 || area != level.area_of(screen - 1))
            page.rows.push_back(heading(area != nullptr ? title_of(*session.world().level(), area->name) : ""));
        page.rows.push_back(
            start_row(shell, level.is_free() ? "From the start" : fmt::format("Screen {}", screen + 1), screen));
    }

    page.rows.push_back(heading("Savestates"));
    if (!shell.data_folder().empty())
        page.rows.push_back(action("Save this moment", [&shell] {
            const std::string name = fmt::format("Screen {}, {}", shown_screen(shell.session().world()) + 1,
                                                 format_time(shell.session().world().ticks()));
            host::save_named(shell.session(), name);
        }));
    for (const std::string& name : slots)
        if (name != practice_slot) add_slot(name);
    page.rows.push_back(heading(""));
    page.rows.push_back(back_row(shell));
    return page;
}

} // namespace steeple::host
