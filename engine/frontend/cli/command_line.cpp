#include "frontend/cli/command_line.hpp"

#include "frontend/cli/console.hpp"
#include "frontend/cli/output.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace steeple::cli {
namespace {

/// CLI11's own conversion would read 010 as octal, and clamp what does not fit.
std::int64_t to_integer(const std::string& name, const std::string& text) {
    if (const auto number = parse_number<std::int64_t>(text)) return *number;
    throw CLI::ValidationError{name, fmt::format("'{}' is not a whole number of up to 18 digits", text)};
}

/// Puts the command first, where CLI11 wants it, or supplies the default one.
void lead_with_command(CLI::App& program, std::vector<std::string>& arguments, const std::string& default_command) {
    const std::vector<CLI::App*> commands = program.get_subcommands({});
    const auto is_command = [&](const std::string& word) {
        return std::any_of(commands.begin(), commands.end(), [&](CLI::App* it) { return it->get_name() == word; });
    };
    const auto takes_value = [&](const std::string& word) {
        return std::any_of(commands.begin(), commands.end(), [&](CLI::App* it) {
            const CLI::Option* option = it->get_option_no_throw(word);
            return option != nullptr && option->get_items_expected_min() > 0;
        });
    };
    auto word = arguments.begin();
    for (; word != arguments.end() && word->starts_with('-'); ++word) {
        if (program.get_option_no_throw(*word) != nullptr) return;
        if (takes_value(*word) && word + 1 != arguments.end()) ++word;
    }
    if (word != arguments.end() && is_command(*word))
        std::rotate(arguments.begin(), word, word + 1);
    else if (is_command(default_command))
        arguments.insert(arguments.begin(), default_command);
}

} // namespace

std::string id_of(const Game& game) {
    std::string id;
    for (const unsigned char byte : game.name)
        if (byte >= 0x80 || std::isalnum(byte) != 0)
            id += static_cast<char>(byte < 0x80 ? std::tolower(byte) : byte);
        else if (!id.empty() && id.back() != '-')
            id += '-';
    if (id.ends_with('-')) id.pop_back();
    return id.empty() ? "unnamed-game" : id;
}

ExitStatus Command::run_program(const Game& game, std::vector<std::string> arguments,
                                const std::string& default_command, const std::function<void(Command)>& describe) {
    const Console console;
    const auto stop_with = [&](const std::string& message) {
        print_message(message);
        console.alert(message);
    };
    const std::string id = id_of(game);
    CLI::App program{game.name, id};
    program.allow_windows_style_options(false); // or a path that begins with a slash is taken for an option there
    program.set_version_flag("--version", id + " " + game.version);
    program.footer(fmt::format("The default command is `{}`. `{} COMMAND --help` lists a command's options.\n"
                               "Exit status: 0 for success, 1 for a negative answer, 2 for bad input or usage.",
                               default_command, id));
    program.require_subcommand(1);
    Action chosen;
    try {
        describe(Command{game, program, chosen});
        lead_with_command(program, arguments, default_command);
        std::reverse(arguments.begin(), arguments.end());
        program.parse(arguments);
        const ExitStatus status = chosen();
        if (std::fflush(stdout) == 0) return status;
        print_message("standard output cannot be written. Check where it goes.");
    } catch (const CLI::Success& request) {
        program.exit(request);
        return ExitStatus::success;
    } catch (const CLI::ParseError& error) {
        const auto named = program.get_subcommands();
        stop_with(fmt::format("{}. See `{} {}--help`.", error.what(), id,
                              named.empty() ? "" : named.front()->get_name() + " "));
    } catch (const std::exception& error) {
        stop_with(error.what());
    }
    return ExitStatus::bad_input;
}

Command Command::add_command(const std::string& name, const std::string& help) {
    CLI::App* command = parser_->add_subcommand(name, help);
    command->footer("")->require_subcommand(0, 1)->fallthrough(parser_->get_parent() != nullptr);
    return {*game_, *command, *chosen_};
}

void Command::add_single(const Argument& argument, const std::function<void(const std::string&)>& store) {
    const auto checked = [store, name = argument.name](const std::string& text) {
        if (text.empty()) throw CLI::ValidationError{name, "the value is empty"};
        store(text);
    };
    parser_->add_option_function<std::string>(argument.name, checked, argument.help)
        ->type_name(argument.placeholder)
        ->required(argument.presence == Presence::required);
}

void Command::add(const Argument& argument, std::string& target) {
    add_single(argument, [&target](const std::string& text) { target = text; });
}

void Command::add(const Argument& argument, std::filesystem::path& target) {
    add_single(argument, [&target](const std::string& text) { target = text; });
}

void Command::add(const Argument& argument, std::int64_t& target) {
    add_single(argument, [&target, name = argument.name](const std::string& text) { target = to_integer(name, text); });
}

void Command::add(const Argument& argument, std::optional<std::int64_t>& target) {
    add_single(argument, [&target, name = argument.name](const std::string& text) { target = to_integer(name, text); });
}

void Command::add(const Argument& argument, std::vector<std::string>& target) {
    parser_->add_option(argument.name, target, argument.help)
        ->type_name(argument.placeholder)
        ->required(argument.presence == Presence::required)
        ->allow_extra_args(false);
}

void Command::add_flag(const std::string& name, const std::string& help, bool& target) {
    parser_->add_flag(name, target, help);
}

void Command::on_run(Action action) {
    // CLI11 calls back the innermost command first.
    parser_->callback([chosen = chosen_, action = std::move(action)] {
        if (!*chosen) *chosen = action;
    });
}

} // namespace steeple::cli
