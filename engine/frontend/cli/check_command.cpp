#include "frontend/cli/commands.hpp"
#include "frontend/cli/json_output.hpp"
#include "frontend/cli/level_options.hpp"
#include "frontend/cli/output.hpp"

namespace steeple::cli {
namespace {

struct CheckOptions {
    Setup setup;
    bool json = false;
};

JsonObject to_json(const LevelMistake& mistake) {
    const TilePlace place = mistake.place.value_or(TilePlace{});
    const auto if_placed = [&](std::int64_t number) { return mistake.place ? JsonValue{number} : JsonValue{}; };
    return {{"screen", if_placed(place.screen + 1)},
            {"x", if_placed(place.column)},
            {"y", if_placed(place.row)},
            {"kind", mistake.kind},
            {"message", mistake.message}};
}

void print_mistakes(const std::vector<LevelMistake>& mistakes) {
    for (const auto& [kind, place, message] : mistakes) {
        if (place) print_text("screen {}, x {}, y {}: ", place->screen + 1, place->column, place->row);
        print_text("{}\n", message);
    }
    if (mistakes.empty())
        print_text("No mistakes found.\n");
    else
        print_text("{} mistake{} found.\n", mistakes.size(), mistakes.size() == 1 ? "" : "s");
}

ExitStatus check(const CheckOptions& options) {
    const Setup& setup = options.setup;
    const LevelReport report = check_level(setup.level_path(), setup.world_options(), every_mod(setup));
    for (const std::string& note : report.notes) print_message(note);
    if (options.json) {
        std::vector<JsonObject> rows;
        for (const LevelMistake& mistake : report.mistakes) rows.push_back(to_json(mistake));
        print_json_array(rows);
    } else {
        print_mistakes(report.mistakes);
    }
    return report.mistakes.empty() ? ExitStatus::success : ExitStatus::negative;
}

} // namespace

void add_check_command(Command program) {
    const auto options = std::make_shared<CheckOptions>();
    Command command = program.add_command("check", "Find mistakes in a level, each with its screen and tile");
    options->setup.add_options(command);
    add_json_flag(command, options->json);
    command.on_run([options] { return check(*options); });
}

} // namespace steeple::cli
