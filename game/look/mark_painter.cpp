#include "look/mark_painter.hpp"

#include <numbers>

#include <steeple/canvas.hpp>
#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

constexpr double ticks_a_second = 60;
/// How far grain and shading together can take a mark from its ink, in tones.
constexpr int step_limit = 5;
/// What drifts off one side of the screen comes back on the other after this many pixels.
constexpr double drift_lap = screen_width + 320;
constexpr int lamp_limit = 256;

double seconds(const Placement& place) { return static_cast<double>(place.clock) / ticks_a_second; }

/// In radians.
double angle_of(const Motion& motion, double time) {
    constexpr double degree = std::numbers::pi / 180;
    if (motion.kind == Motion::Kind::spin) return motion.amount * time * degree;
    if (motion.kind != Motion::Kind::swing) return 0;
    return motion.amount * degree * std::sin(2 * std::numbers::pi * time / motion.period);
}

float drift_of(const Motion& motion, double time) {
    if (motion.kind != Motion::Kind::drift) return 0;
    const double from_middle = std::remainder(motion.pivot.x - screen_width / 2.0 + motion.amount * time, drift_lap);
    return static_cast<float>(std::round(from_middle + screen_width / 2.0 - motion.pivot.x));
}

/// Across a column lit from the left, in sixteenths.
constexpr std::array<std::int8_t, 17> column_steps{0, 0, 1, 1, 1, 1, 0, 0, 0, 0, -1, -1, -1, -2, -2, -2, -2};

} // namespace

Pixel Palette::colour(const Ink& ink, int steps) const {
    Pixel near;
    if (ink.source == Ink::Source::tone) {
        const int tone = std::clamp(ink.tone + steps, 0, lightest_tone);
        near = mix(ramp[tone / 3], ramp[(tone + 2) / 3], static_cast<float>(tone % 3) / 3);
    } else {
        const Pixel base = ink.source == Ink::Source::glow ? glow : ink.source == Ink::Source::sky ? sky : ink.own;
        const int away = std::clamp(ink.tone + steps, -lightest_tone, lightest_tone);
        near = mix(base, away < 0 ? ramp.front() : glow, static_cast<float>(std::abs(away)) / lightest_tone);
    }
    return mix(near, sky, ink.far);
}

void MarkPainter::place_outline(const Mark& mark, const Placement& place) {
    const double angle = angle_of(mark.motion, seconds(place));
    const auto cos = static_cast<float>(std::cos(angle));
    const auto sin = static_cast<float>(std::sin(angle));
    const Vec2 pivot = mark.motion.pivot;
    const Vec2 shift{drift_of(mark.motion, seconds(place)), std::round(mark.sink * place.climb)};
    outline_ = mark.outline;
    for (Vec2& at : outline_) {
        if (const Vec2 arm{at.x - pivot.x, at.y - pivot.y}; angle != 0)
            at = pivot + Vec2{arm.x * cos - arm.y * sin, arm.x * sin + arm.y * cos};
        at = at + shift;
        at = place.origin + Vec2{place.mirrored ? -at.x : at.x, at.y};
    }
    const auto [highest, lowest] = std::ranges::minmax(outline_, {}, &Vec2::y);
    top_ = to_pixel(std::floor(highest.y));
    bottom_ = to_pixel(std::ceil(lowest.y));
}

const std::vector<MarkPainter::Span>& MarkPainter::scan(const Mark& mark, const Placement& place) {
    std::vector<Span>& spans = mark.finish.inside ? inner_ : outer_;
    spans.clear();
    place_outline(mark, place);
    if (mark.lamp) {
        const Vec2 centre = outline_.front();
        const int radius = to_pixel(std::hypot(outline_.back().x - centre.x, outline_.back().y - centre.y));
        lights_.push_back(
            {{to_pixel(centre.x), to_pixel(centre.y)}, std::min(radius, lamp_limit), palette_.colour(mark.ink)});
        return spans;
    }
    const auto add = [&](int y, int left, int right) {
        if (mark.finish.rough) {
            left += noise_between(-1, 1, (y - top_) / 2, top_);
            right += noise_between(-1, 1, (y - top_ + 1) / 2, bottom_);
        }
        const auto cut = [&](int from, int to) {
            if (std::max(left, from) < std::min(right, to))
                spans.push_back({y, std::max(left, from), std::min(right, to), left, right});
        };
        if (!mark.finish.inside) return cut(0, screen_width);
        auto outer = std::ranges::lower_bound(outer_, y, {}, &Span::y);
        for (; outer != outer_.end() && outer->y == y; ++outer) cut(outer->from, outer->to);
    };
    scan_polygon(outline_, std::max(top_, 0), std::min(bottom_, screen_height), std::ref(add));
    return spans;
}

template <class Shows>
void MarkPainter::fill(const Mark& mark, const Placement& place, const Shows& shows) {
    const std::vector<Span>& spans = scan(mark, place);
    if (spans.empty()) return;
    const Finish& finish = mark.finish;
    const bool is_flat = finish.grain == Grain::plain && !finish.lit && !finish.round;
    std::array<Pixel, 2 * step_limit + 1> shades;
    for (int step = is_flat ? 0 : -step_limit; step <= (is_flat ? 0 : step_limit); ++step)
        shades[step_limit + step] = palette_.colour(mark.ink, step);
    const Pixel* const shade = &shades[step_limit];
    const int flowed = mark.motion.kind == Motion::Kind::flow
                           ? static_cast<int>(std::fmod(mark.motion.amount * seconds(place), grain_period))
                           : 0;

    for (const auto [y, from, to, left, right] : spans) {
        // A fade has six bands, dithered where they meet.
        std::array<std::uint32_t, 4> weights{};
        const float down = (static_cast<float>(y - top_) + 0.5F) / static_cast<float>(bottom_ - top_);
        for (int x = 0; x < 4; ++x) {
            const float part = finish.fade == Finish::Fade::upward ? down : 1 - down;
            const float band =
                finish.fade == Finish::Fade::none ? 6 : std::floor(part * 6 + 0.25F + dither_threshold(x, y) / 2);
            weights[x] = static_cast<std::uint32_t>(mark.ink.opacity * band / 6 * 256);
        }
        Pixel* const row = canvas_.row(y);
        const int start = y * screen_width;
        if (is_flat && std::ranges::min(weights) == 256) {
            for (int x = from; x < to; ++x)
                if (shows(start + x)) row[x] = *shade;
            continue;
        }
        const std::int8_t* const grain = grain_row(finish.grain, y - flowed);
        const int rim = finish.lit && right - left > 2 ? 1 + (right - left > 24 ? 1 : 0) : 0;
        const int sixteenths = finish.round ? (16 << 16) / (right - left) : 0;
        for (int x = from; x < to; ++x) {
            if (!shows(start + x)) continue;
            const int checker = right - left > 24 ? (x + y) % 2 << 15 : 0;
            const int step = grain[x] + column_steps[((x - left) * sixteenths + checker) >> 16] +
                             (x < left + rim ? 2 : 0) - (x >= right - rim ? 1 : 0);
            row[x] = weights[x & 3] == 256 ? shade[step] : mix_with_alpha(row[x], shade[step], weights[x & 3]);
        }
    }
}

void MarkPainter::paint(const Mark& mark, const Placement& place) {
    fill(mark, place, [](int) { return true; });
}

void MarkPainter::paint_covering(const Mark& mark, const Placement& place, Cover& cover, std::uint16_t number) {
    paint(mark, place);
    if (mark.ink.opacity < 1 || mark.finish.fade != Finish::Fade::none) return;
    for (const Span& span : mark.finish.inside ? inner_ : outer_)
        std::fill_n(&cover[span.y * screen_width + span.from], span.to - span.from, number);
}

void MarkPainter::paint_behind(const Mark& mark, const Placement& place, const Cover& cover, std::uint16_t number) {
    fill(mark, place, [numbers = cover.data(), number](int pixel) { return numbers[pixel] < number; });
}

} // namespace steeple::tower
