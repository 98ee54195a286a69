#include "frontend/hud/hud.hpp"

#include "base/run_time.hpp"
#include "body/clearing.hpp"
#include "frontend/draw/cards.hpp"
#include "frontend/draw/wording.hpp"
#include "frontend/hud/run_words.hpp"
#include "frontend/window/notice_board.hpp"
#include "level/dressing.hpp"
#include "session/session_tools.hpp"

#include <fmt/format.h>

#include <steeple/level.hpp>
#include <steeple/noise.hpp>
#include <steeple/wind.hpp>

namespace steeple::host {
namespace {

constexpr int title_ticks = 200, fade_ticks = 20;
constexpr int lesson_height = 20;
constexpr std::size_t dialogue_length_limit = 500;
constexpr int dialogue_line_limit = 12;

void draw_timeline(Canvas& canvas, const Session& session) {
    const int width = canvas.width();
    const std::int64_t length = std::max<std::int64_t>(session.last_tick() - session.first_tick(), 1);
    const auto x_of = [&](std::int64_t tick) {
        return static_cast<int>((tick - session.first_tick()) * width / length);
    };
    canvas.fill({0, 0, width, 2}, rgb(0x302C48));
    canvas.fill({0, 0, x_of(session.world().ticks()), 2}, gold);
    for (const Breakpoint& stop : session.breakpoints()) canvas.fill({x_of(stop.tick), 0, 1, 4}, rgb(0xFFFFFF));
}

std::string describe_mode(const Session& session, const Modes& modes) {
    if (session.playing())
        return fmt::format("Playback {} / {}  x{:g}{}", session.world().ticks(), session.last_tick(), session.speed(),
                           session.desync() ? fmt::format("  desync at {}", *session.desync()) : "");
    if (!modes.practice) return "";
    return fmt::format("Practice  tick {}  slot {}{}", session.world().ticks(), modes.slot,
                       session.slot_tick(modes.slot) ||
                               std::ranges::count(modes.stored_slots, slot_name(modes.slot)) > 0
                           ? ""
                           : " (empty)");
}

} // namespace

bool is_charging(const World& world) { return Pose{world.player()->get<PoseComponent>()->data().pose} == Pose::charge; }

void Hud::clear() {
    area_.clear();
    announced_ = 0;
    title_ticks_left_ = dialogue_ticks_left_ = 0;
}

void Hud::show(const TextLine& line) {
    if (line.kind == LineKind::area_title) {
        title_ = font_.shorten(line.text, size_.x / 2 - 22);
        title_ticks_left_ = title_ticks;
        return;
    }
    const std::string_view text = std::string_view{line.text}.substr(0, dialogue_length_limit);
    speaker_ = font_.shorten(line.speaker, 120);
    dialogue_ = font_.wrap(text, size_.x - 56 - font_.width(speaker_), dialogue_line_limit);
    dialogue_ticks_left_ = reading_time(text);
}

void Hud::tick() {
    dialogue_ticks_left_ = std::max(dialogue_ticks_left_ - 1, 0);
    title_ticks_left_ = std::max(title_ticks_left_ - 1, 0);
    const World& world = session_.world();
    const Area* area = world.level()->area_of(readings_.screen);
    const std::string here = area != nullptr ? area->name : "";
    if (std::exchange(passing_, here) != here) title_ticks_left_ = 0;
    if (const auto& dressing = world.level()->dressing; dressing && !dressing->announcements.empty()) {
        for (std::size_t i = announced_; readings_.standing && i < dressing->announcements.size(); ++i) {
            if (dressing->announcements[i].first != readings_.screen) continue;
            announced_ = i + 1;
            announce(dressing->announcements[i].second);
        }
    } else if (area != nullptr && here != area_ && readings_.standing) {
        announce(here);
    }
    for (const TextLine& line : take_lines(world)) show(line);
}

void Hud::announce(const std::string& area) {
    area_ = area;
    const World& world = session_.world();
    // Filters run between ticks only, which is why no gauge does this.
    if (const auto title = filter_line(world, {.text = title_of(*world.level(), area), .kind = LineKind::area_title}))
        show(*title);
}

bool Hud::teaches() const { return readings_.learning && !session_.playing(); }

std::string Hud::key_of(const std::string& action) const { return controls_.label_for(action, modes_.device); }

Box Hud::dialogue_box() const {
    int width = 0;
    for (const std::string& line : dialogue_) width = std::max(width, font_.width(line));
    width += 12 + (speaker_.empty() ? 0 : font_.width(speaker_) + 8);
    const int height = static_cast<int>(dialogue_.size()) * Font::spacing(dialogue_) + 8;
    const Box low{size_.x / 2 - width / 2, size_.y - 3 - height, width, height};
    return overlap(low, hero_) ? Box{low.x, 18, width, height} : low;
}

int Hud::floor() const {
    if (dialogue_ticks_left_ > 0 && !overlap(dialogue_box(), {0, 0, size_.x, 19})) return dialogue_box().y;
    return size_.y - (teaches() ? lesson_height : 2);
}

void Hud::draw_lesson(Canvas& canvas) const {
    const char* how = options_.press_twice ? "Press to charge, again to jump" : "Hold to charge, let go to jump";
    std::vector<Hint> hints{{{key_of("left"), key_of("right")}, "Walk, aim", readings_.has_walked ? faint : gold},
                            {{key_of("jump")}, how, readings_.has_jumped ? faint : gold},
                            {{modes_.device == Device::pad ? key_of("pause") : "Esc"}, "Menu"}};
    if (!charges_jumps(session_.world())) std::tie(hints[0].text, hints[1].text) = std::pair{"Move", "Jump"};
    for (Hint& hint : hints) hint.text = reword(wording_, hint.text);
    if (hints_width(font_, hints) > size_.x - 8) hints.pop_back();
    canvas.fill({0, size_.y - lesson_height, size_.x, lesson_height}, night, 0.75F);
    draw_hints(canvas, font_, {size_.x / 2, size_.y - 14}, hints);
}

void Hud::draw_dialogue(Canvas& canvas) const {
    const Box box = dialogue_box();
    draw_panel(canvas, box, old_gold);
    Point pen{box.x + 6, box.y + 5};
    font_.draw(canvas, pen, speaker_, {gold});
    if (!speaker_.empty()) pen.x += font_.width(speaker_) + 8;
    for (const std::string& line : dialogue_) {
        font_.draw(canvas, pen, line);
        pen.y += Font::spacing(dialogue_);
    }
}

void Hud::draw_area(Canvas& canvas) const {
    if (title_ticks_left_ == 0) return;
    const int strength = std::min(title_ticks_left_, fade_ticks);
    Pixel colour = parchment;
    colour.alpha = static_cast<std::uint8_t>(255 * strength / fade_ticks);
    const Box box = clear_of_hero({22, 24, 2 * font_.width(title_), 36}, Flip::y);
    if (is_under_dialogue(box)) return;
    const int top = box.y;
    font_.draw(canvas, {22, top}, title_, {.colour = colour, .scale = 2});
    const int grown = std::min(2 * font_.width(title_) - 2, 8 * (title_ticks - title_ticks_left_));
    canvas.fill({22, top + 19, grown, 1}, gold, static_cast<float>(strength) / fade_ticks);
    if (session_.proving()) return;
    for (const Split& split : session_.splits())
        if (split.area == area_) font_.draw(canvas, {22, top + 24}, describe_gap(split), {gap_colour(split)});
}

void Hud::draw_status(Canvas& canvas) const {
    const auto label = [&](int x, int width, const std::string& text, Pixel colour) {
        if (text.empty() || overlap({x - 3, 3, width + 5, 12}, hero_)) return;
        canvas.fill({x - 3, 3, width + 5, 12}, night, 0.7F);
        font_.draw(canvas, {x, 5}, text, {colour});
    };
    if (session_.playing() || modes_.rewinding) draw_timeline(canvas, session_);
    const char* halt = modes_.rewinding ? "<< Rewind  " : session_.paused() ? "Paused  " : "";
    const std::string mode = reword(wording_, halt + describe_mode(session_, modes_));
    label(7, font_.width(mode), mode, gold);

    int right = size_.x - 6;
    if (options_.timer != Timer::off) {
        const std::string time = format_time(readings_.time);
        label(right - font_.width(time), font_.width(time), time, parchment);
        right -= font_.width(time) + 7;
    }
    const Marks marks = session_.proving() ? Marks{} : session_.marks();
    const std::string record =
        reword(wording_, rules_out_record(marks, session_.world()) ? "No record: " + describe(marks)
                         : marks.any()                             ? "Rules changed"
                                                                   : "");
    label(right - font_.width(record), font_.width(record), record, faint);
}

void Hud::draw_splits(Canvas& canvas) const {
    constexpr int row_limit = 12, line = Font::line_height + 1;
    std::vector<Split> rows;
    for (const Segment& segment : history_.segments(session_)) rows.push_back(segment.end);
    const steeple_progress& progress = session_.world().player()->progress();
    rows.push_back(
        {"Goal", progress.won ? std::optional{run_time(session_.world())} : std::nullopt, session_.best_ticks()});
    if (const auto sum = history_.sum_of_best(session_)) rows.push_back({"Sum of best", {}, sum});
    // Of a long list, show the part around the furthest split that has been reached.
    const auto reached = std::find_if(rows.rbegin(), rows.rend(), [](const Split& split) { return split.tick; }).base();
    const int count = std::min(static_cast<int>(rows.size()), row_limit);
    const int first =
        std::clamp(static_cast<int>(reached - rows.begin()) - row_limit / 2, 0, static_cast<int>(rows.size()) - count);

    const Box box = clear_of_hero({size_.x - 194, 18, 190, count * line + 8}, Flip::x);
    if (is_under_dialogue(box)) return;
    draw_panel(canvas, box);
    int y = box.y + 5;
    for (const Split& split : std::span{rows}.subspan(first, count)) {
        const std::optional<std::int64_t> shown = split.tick ? split.tick : split.best;
        const Pixel colour = split.tick ? parchment : faint;
        font_.draw(canvas, {box.x + 6, y}, font_.shorten(title_of(*session_.world().level(), split.area), 88),
                   {colour});
        font_.draw(canvas, {box.x + 138, y}, shown ? format_time(*shown) : "-", {colour, Align::right});
        font_.draw(canvas, {box.x + 185, y}, describe_gap(split), {gap_colour(split), Align::right});
        y += line;
    }
}

void Hud::draw_wait(Canvas& canvas) const {
    const std::array hints{is_charging(session_.world())
                               ? Hint{{key_of("jump")}, "Go on with the charge", gold}
                               : Hint{{key_of("left"), key_of("right"), key_of("jump")}, "Go on", gold}};
    const int width = hints_width(font_, hints) + 20;
    const Box box = clear_of_hero({size_.x / 2 - width / 2, 98, width, 24}, Flip::y);
    draw_panel(canvas, box, old_gold);
    draw_hints(canvas, font_, {size_.x / 2, box.y + 8}, hints);
}

bool Hud::is_under_dialogue(Box box) const { return dialogue_ticks_left_ > 0 && overlap(dialogue_box(), box); }

Box Hud::clear_of_hero(Box box, Flip axis) const {
    if (!overlap(box, hero_)) return box;
    return axis == Flip::x ? Box{size_.x - box.x - box.width, box.y, box.width, box.height}
                           : Box{box.x, size_.y - box.y - box.height, box.width, box.height};
}

void Hud::draw_inputs(Canvas& canvas) const {
    constexpr int wind_period = 768;
    const World& world = session_.world();
    const Buttons held = world.last_input();
    const Box box = clear_of_hero({4, size_.y - 50, 150, 46}, Flip::x);
    draw_panel(canvas, box);
    if (const auto place = file_place(session_)) {
        const std::string line = fmt::format(":{}", place->line);
        font_.draw(canvas, {box.x + 5, box.y + 4},
                   font_.shorten(place->file.filename().string(), 140 - font_.width(line)) + line);
        font_.draw(canvas, {box.x + 5, box.y + 15}, font_.shorten(place->label, 140), {gold});
    }
    int x = box.x + 5;
    for (const auto& [key, is_down] :
         {std::pair{"←", held.left}, {"→", held.right}, {"↑", held.up}, {"↓", held.down}, {"J", held.jump}})
        draw_key(canvas, font_, {std::exchange(x, x + 15), box.y + 31}, key, is_down);
    font_.draw(canvas, {x + 3, box.y + 26}, fmt::format("Charge {}", readings_.charge_ticks), {faint});
    font_.draw(canvas, {x + 3, box.y + 35},
               fmt::format("Wind {} {}", wrap(static_cast<int>(world.clock() % wind_period), wind_period),
                           gust_at(world.clock()) < 0 ? "←" : "→"),
               {faint});
}

void Hud::draw(Canvas& canvas, Box hero) {
    hero_ = hero;
    if (session_.playing() && !session_.world().player()->progress().won) draw_inputs(canvas);
    if (dialogue_ticks_left_ > 0)
        draw_dialogue(canvas);
    else if (teaches() && !overlap({0, size_.y - lesson_height + 8, size_.x, lesson_height}, hero_))
        draw_lesson(canvas);
    draw_area(canvas);
    draw_status(canvas);
    if (options_.timer == Timer::splits && !session_.proving()) draw_splits(canvas);
    if (modes_.waiting && !modes_.rewinding && !session_.paused()) draw_wait(canvas);
}

} // namespace steeple::host
