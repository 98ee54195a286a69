#include "frontend/window/cards.hpp"

#include "frontend/window/hud.hpp"

#include <fmt/core.h>

namespace steeple::host {
namespace {

constexpr int middle = screen_width / 2;
constexpr int line = Font::line_height + 1;

struct KeyHelp {
    /// Empty for a heading.
    std::string_view keys;
    std::string_view action;
};

constexpr auto key_help = std::to_array<KeyHelp>({
    {"", "Playing"},
    {"Left, Right or A, D", "walk, and aim a jump"},
    {"Space", "hold to charge, let go to jump"},
    {"P", "pause"},
    {"Tab, G, M", "splits, ghost, sound"},
    {"N twice", "start a new run"},
    {"F1, F2", "inspector, practice mode"},
    {"Esc", "save and quit"},
    {"", "Practice and playback"},
    {"R", "hold to rewind"},
    {"Comma, Period", "one tick back, forward"},
    {"[, ]", "five seconds back, forward"},
    {"Home, End", "first tick, last tick"},
    {"0 to 9, F5, F9", "choose a slot, save, load"},
    {"Page Up, Page Down", "go a screen up, down"},
    {"", "Playback"},
    {"-, =", "slower, faster"},
    {"T", "take over from the file"},
});

} // namespace

void draw_panel(Canvas& canvas, Box box) {
    canvas.fill(box, rgb(0x100C1C), 0.92F);
    canvas.frame(box, rgb(0x4C4468));
}

std::string describe(const Marks& marks) {
    std::string text;
    for (const auto& [set, word] :
         {std::pair{marks.practised, "practised"}, {marks.assisted, "assisted"}, {marks.rule_modded, "rules changed"}})
        if (set) text += fmt::format("{}{}", text.empty() ? "" : ", ", word);
    return text;
}

std::string describe_gap(const Split& split) {
    if (!split.tick || !split.best || split.tick == split.best) return "";
    return (*split.tick > *split.best ? "+" : "-") + format_time(std::abs(*split.tick - *split.best));
}

Pixel gap_colour(const Split& split) { return split.tick > split.best ? rgb(0xFF9C84) : rgb(0x9CE890); }

void draw_controls(Canvas& canvas, const Font& font) {
    canvas.fill({0, screen_height - 25, screen_width, 25}, rgb(0x0C0C18), 0.6F);
    font.draw(canvas, {middle, screen_height - 22},
              "Left and Right walk.  Hold Space to charge a jump, and let go to leap.", {gold, Align::centre});
    font.draw(canvas, {middle, screen_height - 11}, "H: all the keys      Esc: save and quit", {faint, Align::centre});
}

void draw_help(Canvas& canvas, const Font& font) {
    draw_panel(canvas, {middle - 140, 56, 280, static_cast<int>(key_help.size()) * line + 30});
    int y = 59;
    for (const KeyHelp& entry : key_help) {
        if (entry.keys.empty()) {
            y += 6;
            font.draw(canvas, {middle, y}, entry.action, {faint, Align::centre});
        } else {
            font.draw(canvas, {middle - 24, y}, entry.keys, {gold, Align::right});
            font.draw(canvas, {middle - 14, y}, entry.action);
        }
        y += line;
    }
}

void draw_splits(Canvas& canvas, const Font& font, const Session& session) {
    constexpr int row_limit = 12;
    std::vector<Split> rows = session.splits();
    const steeple_progress& progress = session.world().player()->progress();
    rows.push_back({"Goal", progress.won ? std::optional{progress.won_at} : std::nullopt, session.best_ticks()});
    // Of a long list, show the part around the furthest split that has been reached.
    const auto reached = std::find_if(rows.rbegin(), rows.rend(), [](const Split& split) { return split.tick; }).base();
    const int count = std::min(static_cast<int>(rows.size()), row_limit);
    const int first =
        std::clamp(static_cast<int>(reached - rows.begin()) - row_limit / 2, 0, static_cast<int>(rows.size()) - count);

    const Box box{screen_width - 194, 18, 190, count * line + 8};
    draw_panel(canvas, box);
    int y = box.y + 5;
    for (const Split& split : std::span{rows}.subspan(first, count)) {
        const std::optional<std::int64_t> shown = split.tick ? split.tick : split.best;
        const Pixel colour = split.tick ? TextStyle{}.colour : faint;
        font.draw(canvas, {box.x + 6, y}, font.wrap(split.area, 88).front(), {colour});
        font.draw(canvas, {box.x + 138, y}, shown ? format_time(*shown) : "-", {colour, Align::right});
        font.draw(canvas, {box.x + 185, y}, describe_gap(split), {gap_colour(split), Align::right});
        y += line;
    }
}

void draw_win(Canvas& canvas, const Font& font, const Session& session) {
    const steeple_progress& progress = session.world().player()->progress();
    const std::optional<std::int64_t> best = session.best_ticks();
    std::string verdict;
    if (session.marks().any())
        verdict = fmt::format("No record: {}", describe(session.marks()));
    else if (best)
        verdict = *best >= progress.won_at ? "Your best run" : "Your best is " + format_time(*best);

    constexpr int top = 196;
    draw_panel(canvas, {middle - 120, top, 240, 96});
    font.draw(canvas, {middle, top + 10}, "The bell is rung!", {gold, Align::centre, 2});
    font.draw(canvas, {middle, top + 40},
              fmt::format("Time {}     Jumps {}     Splats {}", format_time(progress.won_at), progress.jumps,
                          progress.splats),
              {.align = Align::centre});
    font.draw(canvas, {middle, top + 54}, verdict, {.align = Align::centre});
    font.draw(canvas, {middle, top + 78}, "N: new run     Tab: splits     Esc: quit", {faint, Align::centre});
}

} // namespace steeple::host
