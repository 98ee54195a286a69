// The rows and the question that several pages share.
#include "base/words.hpp"
#include "frontend/menus/pages.hpp"
#include "frontend/sdl_subsystem.hpp"

namespace steeple::host {

Row link(Shell& shell, std::string label, Page (*make)(Shell&), std::string help) {
    return action(
        std::move(label), [&shell, make] { shell.open(make); }, std::move(help));
}

Row back_row(Shell& shell) {
    return action("Back", [&shell] { shell.menus().pop(); });
}

void open_address(const std::string& address) {
    if (SDL_OpenURL(address.c_str()) != 0) throw Error{"The system has no program that opens " + address};
}

Row folder_row(std::string label, const std::filesystem::path& folder, std::string help) {
    const auto open = [folder] {
        std::error_code ignored;
        std::filesystem::create_directories(folder, ignored);
        const std::string path = folder.generic_string();
        open_address((path.starts_with('/') ? "file://" : "file:///") + escape(path, " #?"));
    };
    return action(std::move(label), open, std::move(help));
}

Row switch_row(std::string label, std::string help, bool on, const std::function<void(bool)>& set) {
    return {.label = std::move(label),
            .help = std::move(help),
            .on = on,
            .accept = [=] { set(!on); },
            .adjust =
                [=](int step) {
                    if (on != (step > 0)) set(!on);
                }};
}

Row choice_row(std::string label, std::string help, const std::vector<std::string>& choices, int chosen,
               const std::function<void(int)>& choose) {
    const int count = static_cast<int>(choices.size());
    return {.label = std::move(label),
            .help = std::move(help),
            .value = choices.at(chosen),
            .accept = [=] { choose((chosen + 1) % count); },
            .adjust =
                [=](int step) {
                    if (chosen + step >= 0 && chosen + step < count) choose(chosen + step);
                }};
}

void ask(Shell& shell, const std::string& title, const std::string& question, const std::string& no, const Row& yes) {
    Page page{.title = title, .text = question, .look = PageStyle::card, .width = 260, .rows = {back_row(shell), yes}};
    page.rows.front().label = no;
    shell.menus().push([page] { return page; });
}

} // namespace steeple::host
