#include "frontend/cli/commands.hpp"
#include "frontend/cli/json_output.hpp"
#include "frontend/cli/output.hpp"
#include "frontend/cli/setup.hpp"

#include <fmt/ranges.h>

#include <set>

namespace steeple::cli {
namespace {

struct ModsOptions {
    Setup setup;
    bool json = false;
    std::string id;
};

std::string state_name(ModState state) {
    switch (state) {
    case ModState::loaded: return "loaded";
    case ModState::disabled: return "disabled";
    case ModState::superseded: return "superseded";
    case ModState::failed: break;
    }
    return "failed";
}

/// Some faults, such as an unknown anchor, show only when the mods are set up in a world.
std::vector<ModStatus> try_mods(const Setup& setup) {
    LoadedMods mods = setup.find_mods();
    const World world{setup.level_or_blank(), {.mods = setup.with_rules(mods.code)}};
    mods.note_failures(world.mod_failures());
    return mods.statuses;
}

void print_statuses(const std::vector<ModStatus>& statuses, bool json) {
    if (json) {
        std::vector<JsonObject> rows;
        for (const ModStatus& mod : statuses)
            rows.push_back({{"id", mod.id},
                            {"loaded", mod.state == ModState::loaded},
                            {"reason", mod.reason},
                            {"state", state_name(mod.state)},
                            {"version", mod.version},
                            {"description", mod.description},
                            {"name", mod.name},
                            {"author", mod.author},
                            {"url", mod.url},
                            {"path", mod.path.string()}});
        return print_json_array(rows);
    }
    if (statuses.empty()) print_text("No mods were found.\n");
    for (const ModStatus& mod : statuses) {
        print_text("{}{}{}\n", mod.id, mod.version.empty() ? "" : " ", mod.version);
        if (!mod.description.empty()) print_text("    {}\n", printable(mod.description));
        print_text("    {}\n    {}: {}\n", mod.path.string(), state_name(mod.state), mod.reason);
    }
}

ExitStatus switch_mod(const ModsOptions& options, bool enabled) {
    const std::filesystem::path data = options.setup.data_folder();
    load_mod_choices(data); // a damaged record is an error here, where a look for mods would only warn
    std::set<std::string> known;
    for (const ModStatus& mod : options.setup.find_mods().statuses) known.insert(mod.id);
    if (!known.contains(options.id))
        throw Error{fmt::format("there is no mod '{}'. {}", options.id,
                                known.empty() ? "Put it in " + (data / "mods").string() + " first."
                                              : fmt::format("Name one of: {}.", fmt::join(known, ", ")))};
    if (enabled) pardon_mod(data, options.id);
    save_mod_choice(data, options.id, enabled);

    std::vector<ModStatus> statuses = try_mods(options.setup);
    std::erase_if(statuses, [&](const ModStatus& mod) { return mod.id != options.id; });
    print_statuses(statuses, options.json);
    const bool loaded = !statuses.empty() && statuses.front().state == ModState::loaded;
    return loaded == enabled ? ExitStatus::success : ExitStatus::negative;
}

} // namespace

void add_mods_command(Command program) {
    const auto options = std::make_shared<ModsOptions>();
    Command command = program.add_command("mods", "List every mod found, with its state and the reason");
    options->setup.add_mod_options(command);
    add_json_flag(command, options->json);
    command.on_run([options] {
        print_statuses(try_mods(options->setup), options->json);
        return ExitStatus::success;
    });

    for (const bool enabled : {true, false}) {
        Command action = enabled ? command.add_command("enable", "Switch a mod on, and remember that")
                                 : command.add_command("disable", "Switch a mod off, and remember that");
        action.add({"ID", "", "The mod's id", Presence::required}, options->id);
        action.on_run([options, enabled] { return switch_mod(*options, enabled); });
    }
}

} // namespace steeple::cli
