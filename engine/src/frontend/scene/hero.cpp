#include "frontend/scene/hero.hpp"

#include "frontend/art/noise.hpp"

namespace steeple::host {
namespace {

constexpr float recovery_ticks = 10;
constexpr float full_charge_ticks = 36;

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
    case Pose::charge: return "charge";
    case Pose::rise: return "rise";
    case Pose::fall: return "fall";
    case Pose::bump: return "bump";
    case Pose::splat: return "splat";
    default: return clock % 200 > 192 ? "blink" : "idle";
    }
}

SpriteStyle HeroLook::style() const {
    const auto ticks = static_cast<float>(ticks_in_pose_);
    const float crouch = pose_ == Pose::charge ? 0.18F * std::min(ticks / full_charge_ticks, 1.0F) : 0;
    return {.mirrored = !facing_right_, .squash = crouch + impact_ * std::max(1 - ticks / recovery_ticks, 0.0F)};
}

SpriteSheet load_hero(const std::filesystem::path& path) {
    return {path, {"idle", "blink", "walk1", "walk2", "walk3", "charge", "rise", "fall", "bump", "splat"}};
}

} // namespace steeple::host
