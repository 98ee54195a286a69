// Every page of the menus.
#pragma once

#include "frontend/menus/shell.hpp"

#include <steeple/input.hpp>

namespace steeple::host {

Page title_page(Shell& shell);
Page pause_page(Shell& shell);
Page statistics_page(Shell& shell);
Page end_page(Shell& shell);
Page options_page(Shell& shell);
Page keyboard_page(Shell& shell);
Page pad_page(Shell& shell);
Page shortcuts_page(Shell& shell);
Page mods_page(Shell& shell);
Page practice_page(Shell& shell);
/// Each of these reads what it needs once, and opens a page of it.
void open_replays_page(Shell& shell);
void open_height_page(Shell& shell);
void open_create_page(Shell& shell);
/// Reads the levels once, and opens a page of them.
void open_levels_page(Shell& shell);

/// Adds a row for each page of the game's rules or of a mod.
void link_added_pages(Shell& shell, Page& page);

/// Rows that several pages have.
Row link(Shell& shell, std::string label, Page (*make)(Shell&), std::string help = {});
Row back_row(Shell& shell);
/// Makes the folder if need be, and shows it in the system's file manager.
Row folder_row(std::string label, const std::filesystem::path& folder, std::string help);
/// In the system's own program for it. Throws an Error if there is none.
void open_address(const std::string& address);
Row switch_row(std::string label, std::string help, bool on, const std::function<void(bool)>& set);
/// Left and right stop at the ends of the list, and accepting goes round it.
Row choice_row(std::string label, std::string help, const std::vector<std::string>& choices, int chosen,
               const std::function<void(int)>& choose);
/// The row by which a mod's button is rebound on a device.
Row mod_button_row(Shell& shell, const ModButton& button, Device device);

/// Opens a question whose first answer, `no`, goes back.
void ask(Shell& shell, const std::string& title, const std::string& question, const std::string& no, const Row& yes);

} // namespace steeple::host
