#include "frontend/cli/commands.hpp"
#include "frontend/cli/output.hpp"
#include "frontend/cli/project.hpp"

namespace steeple::cli {
namespace {

ExitStatus make_game(const std::filesystem::path& folder) {
    const Project project{folder, id_for_folder(folder, "my_game"), {"game"}, {}};
    write_project(project);
    const std::string build = shell_word(folder / "build");
    print_text("Wrote the game '{}'. Its code is {}.\n\n", project.id, (folder / "game.cpp").string());
    print_text("Build it:\n    cmake -S {} -B {} && cmake --build {}\n", shell_word(folder), build, build);
    print_text("Play it:\n    {}\n", shell_word(folder / "build" / project.id));
    print_text("Test it:\n    ctest --test-dir {} --output-on-failure\n", build);
    print_text("Pack it for players:\n    cmake --build {} --target zip\n", build);
    return ExitStatus::success;
}

} // namespace

void add_new_game_command(Command program) {
    const auto folder = std::make_shared<std::filesystem::path>();
    Command command = program.add_command("new-game", "Write a working game, with a test, to start your own from");
    command.add({"DIR", "", "A new or empty folder", Presence::required}, *folder);
    command.on_run([folder] { return make_game(*folder); });
}

} // namespace steeple::cli
