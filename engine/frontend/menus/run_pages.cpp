// The pages about the run: the title, the pause, the statistics and the end.
#include "base/run_time.hpp"
#include "frontend/hud/run_words.hpp"
#include "frontend/menus/pages.hpp"
#include "level/dressing.hpp"

#include <fmt/format.h>

#include <steeple/level.hpp>

namespace steeple::host {
namespace {

bool is_under_way(const Session& session) {
    return session.world().ticks() > 0 && !session.world().player()->progress().won;
}

/// As in "The Cistern, 12:03.40".
std::string describe_place(const Session& session) {
    const World& world = session.world();
    const int screen = shown_screen(world);
    const Area* area = world.level()->area_of(screen);
    return fmt::format("{}, {}",
                       area != nullptr            ? title_of(*world.level(), area->name)
                       : world.level()->is_free() ? world.level()->title
                                                  : fmt::format("Screen {}", screen + 1),
                       format_time(run_time(world)));
}

Row new_game_row(Shell& shell) {
    return action("New game", [&shell] {
        const Session& session = shell.session();
        // Behind a file or a practice there may be a run of the player's own.
        const bool is_aside = session.playing() || session.practising();
        if (!is_under_way(session) && !is_aside) return shell.start_new_run();
        const std::string loss = is_aside ? fmt::format("This ends the {}, and gives up any run that you have saved.",
                                                        session.playing() ? "playback" : "practice")
                                          : fmt::format("This gives up your run ({}).", describe_place(session));
        ask(shell, "Start again?", loss + " Your best time and your totals stay.", "Keep my run",
            action("Start a new game", [&shell] { shell.start_new_run(); }));
    });
}

void add_practice_and_replays(Shell& shell, Page& page) {
    page.rows.push_back(link(shell, "Practice", practice_page));
    if (!shell.data_folder().empty()) page.rows.push_back(action("Replays", [&shell] { open_replays_page(shell); }));
}

void add_exits(Shell& shell, Page& page) {
    if (shell.session().practising() || shell.session().playing())
        page.rows.push_back(action("Back to my run", [&shell] {
            shell.session().playing() ? shell.game().stop_playing() : shell.game().leave_practice();
            shell.resume();
        }));
    if (shell.has_title()) page.rows.push_back(action("Title screen", [&shell] { shell.go_to_title(); }));
    page.rows.push_back(action(shell.data_folder().empty() ? "Quit" : "Save and quit", [&shell] { shell.quit(); }));
}

Row time_row(const Session& session) {
    const steeple_progress& progress = session.world().player()->progress();
    Row row = fact("Time", format_time(run_time(session.world())));
    const std::optional<std::int64_t> best = session.best_ticks();
    if (progress.won && best == progress.won_at && !session.marks().any()) {
        row.remark = "Your best!";
        row.tone = gold;
    }
    return row;
}

void add_run_facts(const Session& session, Page& page) {
    const steeple_progress& progress = session.world().player()->progress();
    page.rows.push_back(time_row(session));
    page.rows.push_back(fact("Jumps", std::to_string(progress.jumps)));
    if (charges_jumps(session.world())) page.rows.push_back(fact("Splats", std::to_string(progress.splats)));
    if (rules_out_record(session.marks(), session.world()))
        page.rows.push_back({.label = "No record", .value = describe(session.marks()), .tone = bad});
}

} // namespace

Page title_page(Shell& shell) {
    Page page{.text = shell.session().world().level()->title, .look = PageStyle::title, .help_lines = 2};
    if (is_under_way(shell.session()))
        page.rows.push_back(action(
            "Continue", [&shell] { shell.resume(); }, describe_place(shell.session())));
    page.rows.push_back(new_game_row(shell));
    if (shell.launch().set_up_session) page.rows.push_back(action("Levels", [&shell] { open_levels_page(shell); }));
    add_practice_and_replays(shell, page);
    link_added_pages(shell, page);
    page.rows.push_back(link(shell, "Statistics", statistics_page));
    page.rows.push_back(link(shell, "Options", options_page));
    page.rows.push_back(link(shell, "Mods", mods_page));
    if (!shell.launch().level_folders.empty())
        page.rows.push_back(action("Create", [&shell] { open_create_page(shell); }));
    page.rows.push_back(action("Quit", [&shell] { shell.quit(); }));
    return page;
}

Page pause_page(Shell& shell) {
    Page page{.title = "Paused", .text = describe_place(shell.session()), .look = PageStyle::card, .width = 180};
    page.rows = {action("Resume", [&shell] { shell.resume(); }), link(shell, "Statistics", statistics_page),
                 link(shell, "Options", options_page)};
    add_practice_and_replays(shell, page);
    link_added_pages(shell, page);
    if (shell.has_title() || !shell.session().world().mods().empty() || !shell.session().mod_failures().empty())
        page.rows.push_back(link(shell, "Mods", mods_page));
    page.rows.push_back(new_game_row(shell));
    add_exits(shell, page);
    return page;
}

Page statistics_page(Shell& shell) {
    const Session& session = shell.session();
    Page page{.title = "Statistics", .text = session.world().level()->title, .width = 290, .browsable = true};
    page.rows.push_back(heading("This run"));
    add_run_facts(session, page);
    if (!session.world().level()->is_free())
        page.rows.push_back(
            fact("Highest screen", std::to_string(session.world().player()->progress().best_screen + 1)));

    page.rows.push_back(action("Height over time", [&shell] { open_height_page(shell); }));

    const Statistics totals = session.statistics();
    page.rows.push_back(heading("All runs"));
    page.rows.push_back(fact("Best time", session.best_ticks() ? format_time(*session.best_ticks()) : "None yet"));
    page.rows.push_back(fact("Runs begun", std::to_string(totals.runs)));
    page.rows.push_back(fact("Runs won", std::to_string(totals.wins)));
    page.rows.push_back(fact("Time played", format_time(totals.ticks_played)));

    const History& history = shell.game().history();
    const std::vector<Segment> segments = history.segments(session);
    if (!segments.empty() && segments.front().end.tick) page.rows.push_back(heading("Splits"));
    for (const Segment& segment : segments)
        if (segment.end.tick)
            page.rows.push_back({.label = title_of(*session.world().level(), segment.end.area),
                                 .value = format_time(*segment.end.tick),
                                 .remark = describe_gap(segment.end),
                                 .tone = describe_gap(segment.end).empty() ? parchment : gap_colour(segment.end)});
    if (!segments.empty() && segments.front().best_length) page.rows.push_back(heading("Best segments"));
    for (const Segment& segment : segments)
        if (segment.best_length)
            page.rows.push_back({.label = title_of(*session.world().level(), segment.end.area),
                                 .value = format_time(*segment.best_length),
                                 .tone = segment.length == segment.best_length ? gold : parchment});
    if (const auto sum = history.sum_of_best(session)) page.rows.push_back(fact("Sum of best", format_time(*sum)));
    return page;
}

Page end_page(Shell& shell) {
    const Session& session = shell.session();
    Page page{.title = "You win", .text = session.world().level()->title, .look = PageStyle::finale, .width = 270};
    add_run_facts(session, page);
    const std::optional<std::int64_t> best = session.best_ticks();
    if (best && page.rows.front().remark.empty())
        page.rows.insert(page.rows.begin() + 1, fact("Best time", format_time(*best)));
    page.rows.push_back(heading(""));
    if (const auto next = shell.next_level())
        page.rows.push_back(action("Next level", [&shell, next] { shell.open_level(*next); }));
    page.rows.push_back(action("Look around", [&shell] { shell.resume(); }));
    if (!shell.data_folder().empty() && !session.playing())
        page.rows.push_back(action("Watch", [&shell] {
            shell.session().flush();
            shell.game().watch(shell.session().replay_path());
            shell.resume();
        }));
    page.rows.push_back(link(shell, "Statistics", statistics_page));
    page.rows.push_back(new_game_row(shell));
    add_exits(shell, page);
    return page;
}

} // namespace steeple::host
