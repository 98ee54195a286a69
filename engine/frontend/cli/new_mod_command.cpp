#include "frontend/cli/commands.hpp"
#include "frontend/cli/output.hpp"
#include "frontend/cli/project.hpp"

#include <steeple/basics.hpp>
#include <steeple/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace steeple::cli {
namespace fs = std::filesystem;
namespace {

struct NewModOptions {
    fs::path folder;
    fs::path data;
    std::string id;
    bool in_c = false;
    bool in_lua = false;
};

#ifdef _WIN32
constexpr auto library_extension = ".dll";

fs::path this_program() { return _pgmptr; }

#else
constexpr auto library_extension = ".so";

fs::path this_program() { return fs::read_symlink("/proc/self/exe"); }

#endif

ExitStatus make_script(const NewModOptions& options, const fs::path& mods) {
    if (options.in_c) throw Error{"--c and --lua contradict each other. Give one of them."};
    const Project project{
        options.folder, options.id.empty() ? id_for_folder(options.folder, "my_mod") : options.id, {"lua"}, {}};
    write_project(project);
    print_text("Wrote the mod '{}'. Its code is {}.\n", project.id, (project.folder / "mod.lua").string());
    std::error_code error, ignored;
    fs::create_directories(mods, error);
    if (!fs::equivalent(fs::canonical(project.folder).parent_path(), mods, ignored))
        fs::create_directory_symlink(fs::canonical(project.folder), mods / project.id, error);
    if (error)
        print_text("To play it, move its folder into {}\n", mods.string());
    else
        print_text("It is in {}, and is reloaded whenever you save it. Jump to see it.\n", mods.string());
    return ExitStatus::success;
}

ExitStatus make_mod(const NewModOptions& options) {
    const fs::path data = fs::absolute(options.data.empty() ? user_data_folder() : options.data);
    if (options.in_lua) return make_script(options, data / "mods");
    const std::string source = options.in_c ? "mod.c" : "mod.cpp";
    const fs::path program = this_program(), mods = data / "mods";
    const Project project{options.folder,
                          options.id.empty() ? id_for_folder(options.folder, "my_mod") : options.id,
                          {"common", options.in_c ? "c" : "cpp"},
                          {{"@LANGUAGE@", options.in_c ? "C" : "CXX"},
                           {"@SOURCE@", source},
                           {"@PROGRAM@", cmake_string(program)},
                           {"@MODS@", cmake_string(mods)}}};
    write_project(project);

    const std::string build = shell_word(project.folder / "build");
    print_text("Wrote the mod '{}'. Its code is {}.\n\n", project.id, (project.folder / source).string());
    print_text("Build it, which also links it into {}:\n    cmake -S {} -B {} && cmake --build {}\n", mods.string(),
               shell_word(project.folder), build, build);
    print_text("Play, and jump to see it:\n    {}{}\n", shell_word(program),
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
    command.add_flag("--lua", "Write it in Lua, which needs no build", options->in_lua);
    command.add({"--id", "ID", "The mod's id. By default it is made from the folder's name"}, options->id);
    command.add({"--data", "DIR", "The data folder whose mods a build links it into"}, options->data);
    command.on_run([options] { return make_mod(*options); });
}

} // namespace steeple::cli
