// How the hero is drawn.
#pragma once

#include "look/sprite.hpp"

#include <steeple/player.hpp>
#include <steeple/presentation.hpp>

namespace steeple::tower {

/// What the animation remembers of the poses that it has been told of.
class HeroLook {
public:
    void show(const steeple_pose& pose);
    void tick() { ++ticks_in_pose_; }
    /// Ends any squash or stretch, for a pose that was arrived at by a seek.
    void settle() { impact_ = 0; }

    /// The sprite's name. The stride comes from `x` and blinking from the clock, so that both rewind.
    [[nodiscard]] const char* frame(int x, std::int64_t clock) const;
    [[nodiscard]] SpriteStyle style() const;
    /// The stars that circle the head after a splat.
    void draw_daze(Canvas& canvas, Point feet, const SpriteStyle& style) const;

private:
    Pose pose_ = Pose::idle;
    bool facing_right_ = true;
    int ticks_in_pose_ = 0;
    float impact_ = 0;
};

SpriteSheet load_hero(const std::filesystem::path& path);
/// Out of a mod's picture, which has all his frames side by side.
Sprite cut_frame(const Image& sheet, std::string_view name);

} // namespace steeple::tower
