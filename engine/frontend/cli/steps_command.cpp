#include "frontend/cli/commands.hpp"
#include "frontend/cli/json_output.hpp"
#include "frontend/cli/output.hpp"
#include "frontend/cli/setup.hpp"

namespace steeple::cli {
namespace {

struct StepsOptions {
    Setup setup;
    bool json = false;
};

ExitStatus list_steps(const StepsOptions& options) {
    World world{options.setup.level_or_blank(), options.setup.world_options()};
    print_mod_failures(world);
    for (const std::string& report : world.take_reports()) print_message(report);

    const auto steps = world.player()->get<BodyComp>()->steps();
    if (options.json) {
        std::vector<JsonObject> rows;
        for (const auto& step : steps)
            rows.push_back({{"name", step->name()}, {"owner", step->owner()}, {"enabled", step->enabled()}});
        print_json_array(rows);
        return ExitStatus::success;
    }
    std::size_t width = 0;
    for (const auto& step : steps) width = std::max(width, step->name().size());
    int number = 0;
    for (const auto& step : steps)
        print_text("{:2}  {:{}}  {}{}\n", ++number, step->name(), width, step->owner(),
                   step->enabled() ? "" : " (off)");
    return ExitStatus::success;
}

} // namespace

void add_steps_command(Command program) {
    const auto options = std::make_shared<StepsOptions>();
    Command command = program.add_command("steps", "List the player's steps in running order, with their owners");
    options->setup.add_options(command);
    add_json_flag(command, options->json);
    command.on_run([options] { return list_steps(*options); });
}

} // namespace steeple::cli
