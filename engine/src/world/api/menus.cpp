#include "world/api/channel.hpp"
#include "world/presentation/mod_pages.hpp"

#include <fmt/format.h>

#include <utility>

namespace steeple::host {
namespace {

constexpr std::size_t row_limit = 256;

struct ModPages final : System {
    explicit ModPages(Store& store) : hooks{store, "page"} {}
    void copy_declarations_to(Store& fork) override { fork.system<ModPages>().titles = titles; }

    HookChain hooks;
    std::map<std::string, std::string> titles;
    std::vector<GameRequest> requests;
    /// Of the hook that is running.
    std::vector<ModRow> rows;
    std::optional<RowAnswer> answer;
};

std::string row_text(const char* text, const char* what) {
    std::string copy = required(text, what);
    if (copy.size() > text_limit) throw Error{fmt::format("{} has more than {} bytes", what, text_limit)};
    return copy;
}

void request_of_game(Caller caller, std::uint32_t wanted) {
    if (wanted > STEEPLE_REQUEST_QUIT)
        throw Error{fmt::format("{} is not a request. Use one of STEEPLE_REQUEST_.", wanted)};
    std::vector<GameRequest>& requests = caller.store.system<ModPages>().requests;
    if (requests.size() < request_limit) requests.push_back(GameRequest{wanted});
}

Handle add_page(Caller caller, const steeple_placement* placement, const char* title) {
    ModPages& pages = caller.store.system<ModPages>();
    std::string text = row_text(title, "the page's title");
    const Handle page = pages.hooks.add(caller.owner, placement);
    pages.titles[caller.store.name_of(page)] = std::move(text);
    return page;
}

/// Gives what the player has done to it, if anything.
const RowAnswer* add_row(Caller caller, ModRow row) {
    ModPages& pages = caller.store.system<ModPages>();
    pages.hooks.require_running("adding a row");
    if (pages.rows.size() == row_limit) throw Error{fmt::format("a page holds at most {} rows", row_limit)};
    pages.rows.push_back(std::move(row));
    return pages.answer && pages.answer->row + 1 == pages.rows.size() ? &*pages.answer : nullptr;
}

void add_fact(Caller caller, const char* label, const char* value) {
    add_row(caller, {ModRow::Type::fact, row_text(label, "the label"), row_text(value, "the value")});
}

bool add_action(Caller caller, const char* label) {
    return add_row(caller, {ModRow::Type::action, row_text(label, "the label")}) != nullptr;
}

std::uint32_t add_choice(Caller caller, const char* label, const char* const* choices, std::uint32_t chosen) {
    ModRow row{.type = ModRow::Type::choice, .label = row_text(label, "the label"), .chosen = chosen};
    for (; choices != nullptr && *choices != nullptr && row.choices.size() < row_limit; ++choices)
        row.choices.push_back(row_text(*choices, "a choice"));
    const std::size_t count = row.choices.size();
    if (chosen >= count)
        throw Error{fmt::format("row '{}' has no choice {}. They count from 0, and it has {}.", label, chosen, count)};
    const RowAnswer* answer = add_row(caller, std::move(row));
    return answer != nullptr && answer->chosen < count ? answer->chosen : chosen;
}

const char* add_field(Caller caller, const char* label, const char* text) {
    const RowAnswer* answer =
        add_row(caller, {ModRow::Type::field, row_text(label, "the label"), row_text(text, "the text")});
    return answer != nullptr ? answer->text.c_str() : nullptr;
}

} // namespace

const steeple_menus_table menus_table{.size = sizeof menus_table,
                                      .request = exported<request_of_game>,
                                      .add_page = exported<add_page>,
                                      .fact = exported<add_fact>,
                                      .action = exported<add_action>,
                                      .choice = exported<add_choice>,
                                      .field = exported<add_field>};

std::vector<ModPageLink> mod_pages(const World& world) {
    ModPages& pages = store_of(world).system<ModPages>();
    std::vector<ModPageLink> all;
    for (const HookChain::Link& link : pages.hooks.links())
        if (store_of(world).at(link.hook).enabled) all.push_back({link.name, pages.titles[link.name]});
    return all;
}

std::vector<ModRow> fill_mod_page(const World& world, const std::string& name, std::optional<RowAnswer> answer) {
    ModPages& pages = store_of(world).system<ModPages>();
    pages.answer = std::move(answer);
    // Showing a page must change nothing, but the player's use of it is input.
    for (const HookChain::Link& link : pages.hooks.links())
        if (link.name == name && !pages.hooks.run(link.hook, "page", nullptr, pages.answer.has_value()))
            pages.rows.clear();
    return std::exchange(pages.rows, {});
}

std::vector<GameRequest> take_game_requests(const World& world) {
    return std::exchange(store_of(world).system<ModPages>().requests, {});
}

} // namespace steeple::host
