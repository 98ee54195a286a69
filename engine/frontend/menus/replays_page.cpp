// A level's runs, to watch or to race.
#include "base/run_time.hpp"
#include "base/text_file.hpp"
#include "frontend/hud/run_words.hpp"
#include "frontend/menus/pages.hpp"
#include "inputs/replay.hpp"
#include "session/session_tools.hpp"

#include <steeple/strings.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

namespace fs = std::filesystem;

/// Each is read when the page opens.
constexpr std::size_t replay_limit = 100;

/// The game names a run as in 2026-01-31_18-05-09_0123abcd. Any other name is the player's.
std::string name_of_run(const fs::path& file) {
    const std::string stem = file.stem().string();
    if (stem.size() < 28 || stem[10] != '_' || stem[19] != '_') return stem;
    return fmt::format("{} {}:{}:{}", stem.substr(0, 10), stem.substr(11, 2), stem.substr(14, 2), stem.substr(17, 2));
}

Page replay_page(Shell& shell, const fs::path& file, const Row& listed) {
    const std::string name = listed.label;
    const auto watch = [&shell, file] {
        shell.game().watch(file);
        shell.resume();
    };
    const auto race = [&shell, file, name](bool on) {
        on ? add_rival(shell.session(), name, load_inputs(file)) : remove_rival(shell.session(), name);
    };
    const auto erase = [&shell, file, name] {
        if (std::error_code error; !fs::remove(file, error) && error)
            throw Error{"It cannot be deleted: " + error.message()};
        remove_rival(shell.session(), name);
        for (int pages = 0; pages < 3; ++pages) shell.menus().pop();
        open_replays_page(shell);
    };
    Page page{.title = name,
              .text = listed.value + "  " + listed.remark,
              .width = 260,
              .rows = {action("Watch", watch), switch_row("Race", "", has_rival(shell.session(), name), race)}};
    if (file.parent_path() == shell.session().replay_path().parent_path())
        page.rows.push_back(action("Delete", [&shell, erase] {
            ask(shell, "Delete?", "This replay is then gone for good.", "Keep it", action("Delete it", erase));
        }));
    page.rows.push_back(back_row(shell));
    return page;
}

Row list_replay(Shell& shell, const fs::path& file, const std::string& name) {
    Row row{.label = name};
    try {
        const Replay replay = read_replay(load_inputs(file));
        const bool is_won = replay.info && replay.info->won_at;
        row.value = format_time(is_won ? *replay.info->won_at : replay.recording.ticks());
        const std::string marks = replay.info ? describe(replay.info->marks) : "";
        row.remark = !is_won ? marks : marks.empty() ? "Won" : "Won, " + marks;
        row.tone = is_won && marks.empty() ? good : row.remark.empty() ? parchment : faint;
    } catch (const Error& error) {
        row.value = "Broken";
        row.tone = bad;
        row.help = error.what();
    }
    row.accept = [&shell, file, row] {
        shell.menus().push([&shell, file, row] { return replay_page(shell, file, row); });
    };
    return row;
}

} // namespace

void open_replays_page(Shell& shell) {
    Session& session = shell.session();
    session.flush();
    const fs::path folder = session.replay_path().parent_path(), best = session.save_path().parent_path() / "best.tas";
    Page page{.title = "Replays", .text = session.world().level()->title, .width = 420, .help_lines = 2};
    std::error_code ignored;
    if (session.best_ticks() && fs::exists(best, ignored)) page.rows.push_back(list_replay(shell, best, "Your best"));

    std::vector<fs::path> files = sorted_entries(folder);
    std::erase_if(files, [](const fs::path& file) { return lower_case(file.extension().string()) != ".tas"; });
    std::ranges::reverse(files);
    for (const fs::path& file : std::span{files}.first(std::min(files.size(), replay_limit)))
        page.rows.push_back(list_replay(shell, file, name_of_run(file)));
    if (files.size() > replay_limit)
        page.rows.push_back(fact(fmt::format("Only the newest {} are listed", replay_limit), ""));

    page.rows.push_back(heading(""));
    page.rows.push_back(folder_row("Open the folder", folder,
                                   "To race a friend's run or a solver's route, put its file in " + folder.string()));
    page.rows.push_back(back_row(shell));
    shell.menus().push([page] { return page; });
}

} // namespace steeple::host
