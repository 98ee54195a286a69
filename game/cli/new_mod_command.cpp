#include "commands.hpp"
#include "mod_project.hpp"
#include "output.hpp"

#include <steeple/basics.hpp>
#include <steeple/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace steeple::game {
namespace fs = std::filesystem;
namespace {

struct NewModOptions {
    fs::path folder;
    fs::path data;
    std::string id;
    bool in_c = false;
};

#ifdef _WIN32
constexpr auto library_extension = ".dll";

fs::path this_program() { return _pgmptr; }

/// As one word for the command prompt. No file's name has a quotation mark.
std::string shell_word(const fs::path& path) { return '"' + path.string() + '"'; }
#else
constexpr auto library_extension = ".so";

fs::path this_program() { return fs::read_symlink("/proc/self/exe"); }

/// As one word for a POSIX shell.
std::string shell_word(const fs::path& path) {
    const std::string text = path.string();
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '/' || c == '.' || c == '_' || c == '-';
    };
    if (std::all_of(text.begin(), text.end(), is_plain)) return text.starts_with('-') ? "./" + text : text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string{R"('\'')"} : std::string{letter};
    return word + "'";
}
#endif

ExitStatus make_mod(const NewModOptions& options) {
    const fs::path data = fs::absolute(options.data.empty() ? user_data_folder() : options.data);
    const ModProject project{.folder = options.folder,
                             .id = options.id.empty() ? id_for_folder(options.folder) : options.id,
                             .language = options.in_c ? ModLanguage::c : ModLanguage::cpp,
                             .program = this_program(),
                             .mods_folder = data / "mods"};
    write_mod_project(project);

    const std::string build = shell_word(project.folder / "build");
    print_text("Wrote the mod '{}'. Its code is {}.\n\n", project.id, (project.folder / project.source()).string());
    print_text("Build it, which also links it into {}:\n    cmake -S {} -B {} && cmake --build {}\n",
               project.mods_folder.string(), shell_word(project.folder), build, build);
    print_text("Play, and jump to see it:\n    {}{}\n", shell_word(project.program),
               options.data.empty() ? "" : " --data " + shell_word(data));
    print_text("Test it:\n    ctest --test-dir {} --output-on-failure\n", build);
    if (std::error_code ignored; fs::exists(bundled_mods_folder() / (project.id + library_extension), ignored) ||
                                 fs::exists(bundled_mods_folder() / project.id, ignored))
        print_message(fmt::format("a sample mod also has the id '{}', and the game uses only the higher version. Raise "
                                  "yours to replace the sample, or start again with --id.",
                                  project.id));
    return ExitStatus::success;
}

} // namespace

void add_new_mod_command(Command program) {
    const auto options = std::make_shared<NewModOptions>();
    Command command = program.add_command("new-mod", "Write a working mod, with a test, to start your own from");
    command.add({"DIR", "", "A new or empty folder", Presence::required}, options->folder);
    command.add_flag("--c", "Write it in C, and not in C++", options->in_c);
    command.add({"--id", "ID", "The mod's id. By default it is made from the folder's name"}, options->id);
    command.add({"--data", "DIR", "The data folder whose mods a build links it into"}, options->data);
    command.on_run([options] { return make_mod(*options); });
}

} // namespace steeple::game
