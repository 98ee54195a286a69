// The pages that mods have added, and their requests, as a front end takes them. All is legal between ticks only.
#pragma once

#include <steeple/menus.hpp>

#include <steeple/text.hpp>
#include <steeple/world.hpp>

namespace steeple::host {

struct ModRow {
    enum class Type { fact, action, choice, field };
    Type type;
    std::string label;
    std::string value = {};
    std::vector<std::string> choices = {};
    std::uint32_t chosen = 0;
};

/// What the player has done to a row.
struct RowAnswer {
    std::size_t row = 0;
    std::uint32_t chosen = 0;
    std::string text = {};
};

struct ModPageLink {
    std::string name;
    std::string title;
};

/// Those that are on, in order.
std::vector<ModPageLink> mod_pages(const World& world);
/// Runs a page's hook. It has no rows if it has gone, or has failed.
std::vector<ModRow> fill_mod_page(const World& world, const std::string& name, std::optional<RowAnswer> answer = {});
std::vector<GameRequest> take_game_requests(const World& world);

struct Question {
    TextLine line;
    std::vector<std::string> choices;
    /// The outside event that gives the reply.
    std::string answer;
};

std::optional<Question> take_question(const World& world);

} // namespace steeple::host
