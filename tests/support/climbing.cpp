#include "support/climbing.hpp"

namespace steeple::test {

std::string tower_text() {
    constexpr int rows = 3 * screen_rows;
    std::string text;
    for (int row = 0; row < rows; ++row) {
        const int height = rows - 1 - row;
        std::string line(screen_columns, height == 0 || row == 0 ? '#' : '.');
        if (height % 12 == 0 && height != 0) line.replace(height % 24 == 0 ? 1 : 20, 12, 12, height == 24 ? '=' : '#');
        if (height > 0 && height < 5) line.replace(1, 6, 6, '~');
        line.front() = line.back() = '#';
        text += line + '\n';
    }
    return text;
}

std::shared_ptr<const Level> tower() {
    Level level = parse_level_text(tower_text());
    level.title = "Tower";
    return std::make_shared<const Level>(std::move(level));
}

std::shared_ptr<const Level> descent() {
    Level level = *tower();
    level.title = "Descent";
    level.start = {200, -154};
    level.goals = {{0, {240, 300, 240, 60}}};
    level.areas = {{"The Loft", 1, 1}, {"The Yard", 0, 0}, {"The Roof", 2, 2}};
    return std::make_shared<const Level>(std::move(level));
}

Buttons buttons_after(std::int64_t ticks) {
    constexpr std::int64_t move_length = 70;
    const std::uint64_t dice = static_cast<std::uint64_t>(ticks / move_length + 1) * 0x9E3779B97F4A7C15U >> 40U;
    const bool held = static_cast<std::uint64_t>(ticks % move_length) < 5 + dice % 37;
    return {.left = held && dice % 3 == 0, .right = held && dice % 3 == 1, .jump = held && dice % 5 != 0};
}

void climb_to(Session& session, std::int64_t tick) {
    while (session.world().ticks() < tick) session.tick({buttons_after(session.world().ticks())});
}

void climb_to(World& world, std::int64_t tick) {
    while (world.ticks() < tick) world.tick(buttons_after(world.ticks()));
}

std::int64_t descend(Session& session, int wait) {
    for (int tick = 0; !session.world().player()->progress().won; ++tick) {
        if (tick == 2000) throw Error{"the descent was not won"};
        session.tick({{.right = tick >= wait}});
    }
    return session.world().ticks();
}

std::uint64_t hash_at(std::int64_t tick, const WorldOptions& options) {
    World world{tower(), options};
    climb_to(world, tick);
    return world.hash();
}

std::string messages_of(Session& session) {
    std::string text;
    for (const std::string& message : session.take_messages()) text += message + '\n';
    return text;
}

} // namespace steeple::test
