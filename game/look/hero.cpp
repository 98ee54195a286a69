#include "look/hero.hpp"

#include <steeple/noise.hpp>

namespace steeple::tower {
namespace {

constexpr float recovery_ticks = 10;
constexpr float full_charge_ticks = 36;
constexpr int strain_ticks = 24;

constexpr std::initializer_list<const char*> hero_frames{
    "idle", "blink", "breathe", "gaze", "walk1", "walk2", "walk3", "charge", "strain", "rise", "fall", "bump", "splat"};

bool is_airborne(Pose pose) { return pose == Pose::rise || pose == Pose::fall || pose == Pose::bump; }

} // namespace

void HeroLook::show(const steeple_pose& pose) {
    facing_right_ = pose.facing_right;
    const Pose next{pose.pose};
    if (next == pose_) return;
    const bool lands = is_airborne(pose_) && !is_airborne(next);
    impact_ = next == Pose::rise ? -0.2F : lands ? 0.25F : 0;
    pose_ = next;
    ticks_in_pose_ = 0;
}

const char* HeroLook::frame(int x, std::int64_t clock) const {
    constexpr std::array stride{"walk1", "walk2", "walk3", "walk2"};
    switch (pose_) {
    case Pose::walk: return stride[wrap(x, 40) / 10];
    case Pose::charge: return ticks_in_pose_ < strain_ticks ? "charge" : "strain";
    case Pose::rise: return "rise";
    case Pose::fall: return "fall";
    case Pose::bump: return "bump";
    case Pose::splat: return "splat";
    default: break;
    }
    if (ticks_in_pose_ % 480 >= 360) return "gaze";
    return clock % 200 > 192 ? "blink" : clock % 100 / 40 == 1 ? "breathe" : "idle";
}

SpriteStyle HeroLook::style() const {
    const auto ticks = static_cast<float>(ticks_in_pose_);
    const float crouch = pose_ == Pose::charge ? 0.18F * std::min(ticks / full_charge_ticks, 1.0F) : 0;
    return {.mirrored = !facing_right_, .squash = crouch + impact_ * std::max(1 - ticks / recovery_ticks, 0.0F)};
}

void HeroLook::draw_daze(Canvas& canvas, Point feet, const SpriteStyle& style) const {
    if (pose_ != Pose::splat || ticks_in_pose_ == 0) return;
    const Point head{feet.x + (style.mirrored ? -8 : 8), feet.y + (style.upside_down ? 15 : -15)};
    for (int star = 0; star < 3; ++star) {
        const double angle = ticks_in_pose_ * 0.1 + star * 2.1;
        const Point at{head.x + static_cast<int>(8 * std::cos(angle)), head.y + static_cast<int>(3 * std::sin(angle))};
        const int arm = std::sin(angle) > 0 ? 1 : 0;
        canvas.fill({at.x - arm, at.y, 2 * arm + 1, 1}, rgb(0xFFE066));
        canvas.fill({at.x, at.y - arm, 1, 2 * arm + 1}, rgb(0xFFE066));
    }
}

SpriteSheet load_hero(const std::filesystem::path& path) { return {path, hero_frames}; }

Sprite cut_frame(const Image& sheet, std::string_view name) {
    Sprite frame{sheet.width / static_cast<int>(hero_frames.size()), sheet.height, {}};
    const auto left = (std::ranges::find(hero_frames, name) - hero_frames.begin()) * frame.width;
    for (int y = 0; y < frame.height; ++y)
        for (int x = 0; x < frame.width; ++x) {
            const Rgba own = sheet.pixels[y * sheet.width + left + x];
            frame.pixels.push_back(own.alpha >= 128 ? std::optional{Pixel{own.red, own.green, own.blue}}
                                                    : std::nullopt);
        }
    return frame;
}

} // namespace steeple::tower
