// The pages that a game's rules and its mods have added.
#include "frontend/menus/pages.hpp"
#include "world/presentation/mod_pages.hpp"

namespace steeple::host {
namespace {

Row added_row(Shell& shell, const std::string& page, std::size_t index, const ModRow& row) {
    const auto answer = [&shell, page, index](std::uint32_t chosen, const std::string& text) {
        fill_mod_page(shell.session().world(), page, RowAnswer{index, chosen, text});
    };
    switch (row.type) {
    case ModRow::Type::action: return action(row.label, [answer] { answer(0, ""); });
    case ModRow::Type::choice:
        return choice_row(row.label, "", row.choices, static_cast<int>(row.chosen),
                          [answer](int chosen) { answer(chosen, ""); });
    case ModRow::Type::field:
        return {.label = row.label, .value = row.value, .accept = [&shell, row, answer] {
                    shell.ask_for_text(row.label, row.value, [answer](const std::string& text) { answer(0, text); });
                }};
    case ModRow::Type::fact: break;
    }
    return fact(row.label, row.value);
}

Page added_page(Shell& shell, const ModPageLink& link) {
    Page page{.title = link.title, .browsable = true};
    for (const ModRow& row : fill_mod_page(shell.session().world(), link.name))
        page.rows.push_back(added_row(shell, link.name, page.rows.size(), row));
    page.rows.push_back(heading(""));
    page.rows.push_back(back_row(shell));
    return page;
}

} // namespace

void link_added_pages(Shell& shell, Page& page) {
    for (const ModPageLink& link : mod_pages(shell.session().world()))
        page.rows.push_back(action(
            link.title, [&shell, link] { shell.menus().push([&shell, link] { return added_page(shell, link); }); }));
}

} // namespace steeple::host
