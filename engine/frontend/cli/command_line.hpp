// Commands and their arguments. CLI11 does the parsing, and is kept to one file because it is slow to compile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <steeple/game.hpp>

namespace CLI {
class App;
}

namespace steeple::cli {

/// The name of a game's program and of its data folder: "My Game" gives "my-game".
std::string id_of(const Game& game);

enum class ExitStatus {
    success = 0,
    /// The answer is no: no route, a failed check, a desync.
    negative = 1,
    bad_input = 2,
};

/// The finite number, if the text is that and nothing else, and it fits.
template <class T>
std::optional<T> parse_number(const std::string& text) {
    std::istringstream stream{text};
    T number{};
    return stream >> number && (stream >> std::ws).eof() ? std::optional{number} : std::nullopt;
}

enum class Presence { optional, required };

/// How an argument shows in --help. A name that does not begin with "--" is positional.
struct Argument {
    std::string name;
    /// What stands for its value, such as "FILE".
    std::string placeholder;
    std::string help;
    Presence presence = Presence::optional;
};

/// The program or one of its commands, while the command line is being described.
class Command {
public:
    using Action = std::function<ExitStatus()>;

    /// Describes the program with `describe`, parses, and runs the action of the command that was named, or else of
    /// `default_command`. Prints usage errors, and any exception from the action, as one message.
    static ExitStatus run_program(const Game& game, std::vector<std::string> arguments,
                                  const std::string& default_command, const std::function<void(Command)>& describe);

    [[nodiscard]] const Game& game() const { return *game_; }
    /// A command below this one. It also takes this one's options.
    Command add_command(const std::string& name, const std::string& help);

    /// Each target must last until the action has run: keep it in something that the action holds.
    void add(const Argument& argument, std::string& target);
    void add(const Argument& argument, std::filesystem::path& target);
    void add(const Argument& argument, std::int64_t& target);
    void add(const Argument& argument, std::optional<std::int64_t>& target);
    /// It may be given many times.
    void add(const Argument& argument, std::vector<std::string>& target);
    void add_flag(const std::string& name, const std::string& help, bool& target);

    void on_run(Action action);

private:
    Command(const Game& game, CLI::App& parser, Action& chosen) : game_{&game}, parser_{&parser}, chosen_{&chosen} {}
    void add_single(const Argument& argument, const std::function<void(const std::string&)>& store);

    const Game* game_;
    CLI::App* parser_;
    Action* chosen_;
};

} // namespace steeple::cli
