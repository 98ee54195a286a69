#include "frontend/cli/commands.hpp"
#include "frontend/cli/level_options.hpp"

namespace steeple::cli {
namespace {

struct ConvertArguments {
    Setup setup;
    std::filesystem::path from;
    std::filesystem::path to;
    std::string format;
    std::optional<std::int64_t> screens;
    bool force = false;
    bool json = false;
};

MapFormat format_of(const ConvertArguments& arguments) {
    if (!arguments.format.empty()) return parse_map_format(arguments.format);
    const std::string extension = arguments.to.extension().string();
    const auto same_letter = [](char wanted, unsigned char given) { return wanted == std::tolower(given); };
    return std::ranges::equal(std::string_view{".png"}, extension, same_letter) ? MapFormat::strip : MapFormat::text;
}

ExitStatus convert(const ConvertArguments& arguments) {
    const ConvertOptions options{.format = format_of(arguments),
                                 .screens = arguments.screens ? std::optional{parse_screen_count(*arguments.screens)}
                                                              : std::nullopt,
                                 .overwrite = arguments.force,
                                 .find_mods = every_mod(arguments.setup)};
    print_written_level(convert_level(arguments.from, arguments.to, options), arguments.json);
    return ExitStatus::success;
}

} // namespace

void add_convert_command(Command program) {
    const auto arguments = std::make_shared<ConvertArguments>();
    Command command = program.add_command("convert", "Write a level's map as text, a strip or a grid");
    command.add({"LEVEL", "PATH", "A level's folder, or its map", Presence::required}, arguments->from);
    command.add({"OUT", "PATH", "A folder, a .txt file or a .png file", Presence::required}, arguments->to);
    command.add({"--to,--format", "FORMAT", "text, strip or grid. By default a .png is a strip, and the rest text"},
                arguments->format);
    command.add({"--screens", "N", "Add or drop empty screens at the top. 169 gives Jump King's own grid"},
                arguments->screens);
    command.add_flag("--force", "Replace files that are there", arguments->force);
    arguments->setup.add_mod_options(command);
    add_json_flag(command, arguments->json);
    command.on_run([arguments] { return convert(*arguments); });
}

} // namespace steeple::cli
