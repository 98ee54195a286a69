#include "frontend/scene/ending_view.hpp"

#include "frontend/draw/cards.hpp"
#include "frontend/scene/map_art.hpp"
#include "frontend/scene/plain_look.hpp"
#include "level/formats/picture.hpp"

#include <steeple/items.hpp>

#include <climits>

namespace steeple::host {
namespace {

/// In ticks.
constexpr int before_cards = 90, card_length = 240, card_fade = 30;

using Card = std::variant<std::filesystem::path, const Credit*>;

std::vector<Card> cards_of(const World& world) {
    const Ending* ending = won_ending(world);
    if (ending == nullptr) return {};
    std::vector<Card> cards;
    if (!ending->picture.empty()) cards.emplace_back(ending->picture);
    if (!ending->reward.empty() && !ending->item.empty() && Items{world}.has(ending->item))
        cards.emplace_back(ending->reward);
    for (const Credit& credit : world.level()->dressing->credits) cards.emplace_back(&credit);
    return cards;
}

/// Negative before the first card.
std::int64_t ticks_into_cards(const World& world) {
    return world.ticks() - world.player()->progress().won_at - before_cards;
}

/// The place to stand in a goal that is nearest to the upper middle of it, in its screen's pixels.
Point place_in(const steeple::Terrain& terrain, const Goal& goal) {
    const Box box = goal.box;
    const Point wanted{box.x + box.width / 2, box.y + std::min(box.height, 136)};
    const auto is_firm = [&](int column, int row) {
        return has(terrain.tile(column, row - goal.screen * screen_rows), trait::solid | trait::slope);
    };
    Point best = wanted;
    int least = INT_MAX;
    for (int row = std::max(box.y / tile_size, 0) + 2;
         row < std::min((box.y + box.height) / tile_size + 2, screen_rows); ++row)
        for (int column = std::max(box.x / tile_size, 0);
             column < std::min((box.x + box.width) / tile_size, screen_columns); ++column) {
            const Point place{column * tile_size + tile_size / 2, row * tile_size};
            const int distance = std::abs(place.x - wanted.x) + std::abs(place.y - wanted.y);
            if (distance >= least || !is_firm(column, row) || is_firm(column, row - 1) || is_firm(column, row - 2) ||
                is_firm(column, row - 3))
                continue;
            least = distance;
            best = place;
        }
    return best;
}

void draw_credit(Canvas& canvas, const Font& font, const Credit& credit) {
    constexpr int spacing = 16;
    const int room = canvas.width() - 32;
    std::vector<std::string> lines;
    for (const std::string& person : credit.people)
        std::ranges::move(font.wrap(person, room, 3), std::back_inserter(lines));
    lines.resize(std::min<std::size_t>(lines.size(), (canvas.height() - 40) / spacing));
    Point pen{canvas.width() / 2, (canvas.height() - 32 - spacing * static_cast<int>(lines.size())) / 2};
    font.draw(canvas, pen, font.shorten(credit.heading, room / 2), {gold, Align::centre, 2});
    pen.y += spacing;
    for (const std::string& line : lines)
        font.draw(canvas, {pen.x, pen.y += spacing}, line, {parchment, Align::centre});
}

} // namespace

void mark_goals(Canvas& canvas, const Shot& shot) {
    for (const Goal& goal : shot.world.level()->goals) {
        if (goal.screen != shot.screen) continue;
        const Point place = place_in(shot.world.terrain(), goal);
        const Point foot{place.x - shot.view.x, place.y - goal.screen * screen_height - shot.view.y};
        const Point star{foot.x, std::max(foot.y - 40, 8) + static_cast<int>(shot.world.clock() / 20 % 2)};
        canvas.fill({foot.x - 1, foot.y - 29, 3, 29}, night, 0.7F); // it has to show on any art
        draw_flag(canvas, {foot.x, foot.y, 0, 0});
        canvas.disc(star, 7, night, 0.6F);
        canvas.disc(star, 2, gold);
        canvas.fill({star.x - 5, star.y, 11, 1}, gold);
        canvas.fill({star.x, star.y - 5, 1, 11}, gold);
    }
}

const Ending* won_ending(const World& world) {
    if (!world.level()->dressing || !world.player()->progress().won) return nullptr;
    const Body& body = world.player()->body();
    const Ending* found = nullptr;
    for (const Ending& ending : world.level()->dressing->endings)
        if (const int x = hitbox(body).x + body.width / 2 - ending.goal.box.x;
            ending.goal.screen == body.screen && (found == nullptr || (x >= 0 && x < ending.goal.box.width)))
            found = &ending;
    return found;
}

bool EndingView::is_running(const World& world) {
    const auto count = std::ssize(cards_of(world));
    return count > 0 && ticks_into_cards(world) < count * card_length;
}

void EndingView::draw(Canvas& canvas, const Font& font, const World& world) {
    const std::int64_t ticks = ticks_into_cards(world);
    if (ticks < 0) return;
    const auto cards = cards_of(world);
    if (ticks >= std::ssize(cards) * card_length) return;
    const Card& card = cards[ticks / card_length];
    canvas.fill(canvas.area(), rgb(0));
    if (const auto* file = std::get_if<std::filesystem::path>(&card)) {
        try {
            if (std::exchange(file_, *file) != *file) picture_ = load_screen_art(*file);
        } catch (const Error&) {
            picture_ = {};
        }
        draw_over(canvas, picture_, {(canvas.width() - picture_.width) / 2, (canvas.height() - picture_.height) / 2},
                  {0, 0, picture_.width, picture_.height});
    } else {
        draw_credit(canvas, font, *std::get<const Credit*>(card));
    }
    const auto from_edge = static_cast<int>(std::min(ticks % card_length, card_length - ticks % card_length));
    if (from_edge < card_fade) canvas.fill(canvas.area(), rgb(0), 1 - static_cast<float>(from_edge) / card_fade);
}

} // namespace steeple::host
