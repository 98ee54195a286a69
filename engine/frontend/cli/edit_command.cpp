#include "base/terminal.hpp"
#include "frontend/cli/commands.hpp"
#include "frontend/cli/setup.hpp"
#include "frontend/editor/editor.hpp"
#include "frontend/notebook.hpp"
#include "frontend/window/game_window.hpp"
#include "level_tools/level_copies.hpp"

namespace steeple::cli {
namespace {

ExitStatus edit_level(const Setup& setup) {
    namespace fs = std::filesystem;
    require_display();
    const fs::path shelf = setup.data_folder() / "levels";
    host::Notebook last = host::last_visit(setup.data_folder());
    fs::path asked = setup.has_level() ? setup.level_path() : fs::path{last.text("edited")};
    if (std::error_code ignored; !setup.has_level() && !fs::exists(asked, ignored))
        asked = create_level(host::free_level_folder(shelf, "My tower"), MapFormat::text, 3).map;
    const fs::path level = host::editable_level(asked, shelf);
    if (level != asked)
        host::print_message("The editor saves only folders of text or PNG, so this is a copy: " + level.string());
    last.set("edited", fs::absolute(level).string());
    host::run_editor_window({setup.game(), level, setup.world_options(), setup.data_folder()});
    return ExitStatus::success;
}

} // namespace

void add_edit_command(Command program) {
    const auto setup = std::make_shared<Setup>();
    Command command = program.add_command("edit", "Open the editor on LEVEL, or else on the last one or a new one");
    setup->add_options(command);
    command.on_run([setup] { return edit_level(*setup); });
}

} // namespace steeple::cli
