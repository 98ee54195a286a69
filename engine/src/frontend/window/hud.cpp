#include "frontend/window/hud.hpp"

#include "frontend/scene/scene.hpp"
#include "frontend/window/cards.hpp"
#include "frontend/window/pacer.hpp"

#include <fmt/core.h>

namespace steeple::host {
namespace {

constexpr std::size_t messages_shown = 3;
constexpr std::size_t messages_kept = 32;
constexpr std::size_t message_length_limit = 500;
constexpr int area_name_ticks = 200;

void draw_timeline(Canvas& canvas, const Session& session) {
    const std::int64_t length = std::max<std::int64_t>(session.last_tick() - session.first_tick(), 1);
    const auto x_of = [&](std::int64_t tick) {
        return static_cast<int>((tick - session.first_tick()) * screen_width / length);
    };
    canvas.fill({0, 0, screen_width, 2}, rgb(0x302C48));
    canvas.fill({0, 0, x_of(session.world().ticks()), 2}, gold);
    for (const Breakpoint& stop : session.breakpoints()) canvas.fill({x_of(stop.tick), 0, 1, 4}, rgb(0xFFFFFF));
}

std::string describe_mode(const Session& session, const Modes& modes) {
    if (session.playing())
        return fmt::format("Playback {} / {}  x{:g}{}", session.world().ticks(), session.last_tick(), session.speed(),
                           session.desync() ? fmt::format("  desync at {}", *session.desync()) : "");
    if (!modes.practice) return "";
    return fmt::format("Practice  tick {}  slot {}{}", session.world().ticks(), modes.slot,
                       session.slot_tick(modes.slot) ? "" : " (empty)");
}

} // namespace

std::string format_time(std::int64_t ticks) {
    const std::int64_t hundredths = ticks * Pacer::tick_length.count() / 10;
    const std::int64_t minutes = hundredths / 6000;
    const std::string seconds = fmt::format("{:02}.{:02}", hundredths / 100 % 60, hundredths % 100);
    return minutes < 60 ? fmt::format("{}:{}", minutes, seconds)
                        : fmt::format("{}:{:02}:{}", minutes / 60, minutes % 60, seconds);
}

void Hud::say(const std::string& message) {
    const std::string_view text = std::string_view{message}.substr(0, message_length_limit);
    Message next{font_.wrap(text, screen_width - 40), 90 + 3 * static_cast<int>(text.size())};
    std::erase_if(messages_, [&](const Message& earlier) { return earlier.lines == next.lines; });
    if (messages_.size() < messages_kept) messages_.push_back(std::move(next));
}

void Hud::show(const TextLine& line) {
    if (line.kind == LineKind::dialogue) return say(line.speaker.empty() ? line.text : line.speaker + ": " + line.text);
    title_ = line.text;
    area_ticks_left_ = area_name_ticks;
}

void Hud::tick(const Session& session) {
    for (std::size_t i = 0; i < std::min(messages_.size(), messages_shown); ++i) --messages_[i].ticks_left;
    std::erase_if(messages_, [](const Message& message) { return message.ticks_left <= 0; });

    area_ticks_left_ = std::max(area_ticks_left_ - 1, 0);
    const World& world = session.world();
    const Area* area = area_of(*world.level(), shown_screen(world));
    const std::string here = area != nullptr ? area->name : "";
    if (std::exchange(passing_, here) != here) area_ticks_left_ = 0;
    if (area != nullptr && here != area_ && world.player()->body().grounded) {
        area_ = here;
        if (const auto title = filter_line(world, {.text = here, .kind = LineKind::area_title})) show(*title);
    }
    for (const TextLine& line : take_lines(world)) show(line);
}

void Hud::draw_area(Canvas& canvas, const Session& session) const {
    if (area_ticks_left_ == 0) return;
    font_.draw(canvas, {22, 24}, title_, {.scale = 2});
    for (const Split& split : session.splits())
        if (split.area == area_) font_.draw(canvas, {22, 44}, describe_gap(split), {gap_colour(split)});
}

void Hud::draw_status(Canvas& canvas, const Session& session, const Modes& modes) const {
    const auto label = [&](int x, const std::string& text, Pixel colour) {
        if (text.empty()) return;
        canvas.fill({x - 3, 3, font_.width(text) + 6, 12}, rgb(0x100C1C), 0.7F);
        font_.draw(canvas, {x, 5}, text, {colour});
    };
    if (session.playing() || modes.rewinding) draw_timeline(canvas, session);
    const std::string mode = describe_mode(session, modes);
    const char* halt = modes.rewinding ? "<< Rewind  " : session.paused() ? "Paused  " : "";
    label(7, halt + mode, gold);

    std::string record = session.marks().any() ? "No record: " + describe(session.marks()) : "";
    if (modes.splits) record += (record.empty() ? "" : "   ") + format_time(session.world().ticks());
    label(screen_width - 7 - font_.width(record), record, faint);
}

void Hud::draw_messages(Canvas& canvas, int bottom) const {
    for (std::size_t i = std::min(messages_.size(), messages_shown); i-- > 0;) {
        const std::vector<std::string>& lines = messages_[i].lines;
        int width = 0;
        for (const std::string& line : lines) width = std::max(width, font_.width(line));
        const int height = static_cast<int>(lines.size()) * Font::line_height + 6;
        bottom -= height + 2;
        const int left = (screen_width - width) / 2;
        draw_panel(canvas, {left - 6, bottom, width + 12, height});
        int y = bottom + 4;
        for (const std::string& line : lines) font_.draw(canvas, {left, std::exchange(y, y + Font::line_height)}, line);
    }
}

void Hud::draw(Canvas& canvas, const Session& session, const Modes& modes) const {
    const steeple_progress& progress = session.world().player()->progress();
    const bool teaches =
        shown_screen(session.world()) == 0 && progress.best_screen == 0 && !progress.won && !session.playing();
    if (teaches && messages_.empty()) draw_controls(canvas, font_);
    draw_area(canvas, session);
    draw_status(canvas, session, modes);
    if (progress.won) draw_win(canvas, font_, session);
    if (modes.splits) draw_splits(canvas, font_, session);
    if (modes.waiting && !modes.rewinding && !session.paused()) {
        draw_panel(canvas, {screen_width / 2 - 100, 100, 200, 20});
        font_.draw(canvas, {screen_width / 2, 106}, "Press Space, Left or Right to go on", {gold, Align::centre});
    }
    if (modes.help) draw_help(canvas, font_);
    draw_messages(canvas, screen_height - 2);
}

} // namespace steeple::host
