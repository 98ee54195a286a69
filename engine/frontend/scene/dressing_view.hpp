// Draws the dressing of the screen that is shown, and holds the pictures of no other.
#pragma once

#include "level/dressing.hpp"

#include <steeple/look.hpp>

namespace steeple::host {

/// A picture that cannot be read counts as absent; `steeple check` says why.
class DressingView {
public:
    /// Has the files read again, as after a change of level.
    void forget() { *this = {}; }
    /// Call it before the draws of each frame.
    void update(const World& world, int screen);
    /// Ends all fades.
    void settle() { is_settled_ = false; }
    /// Gives whether a veil has begun to open.
    bool tick(const World& world, int screen);

    void draw(Canvas& canvas, Depth depth, const Shot& shot) const;
    /// On a screen that shakes, shifts all that has been drawn.
    void shake(Canvas& canvas, std::int64_t clock) const;

private:
    struct Puff {
        Vec2 place;
        int age = 0;
    };

    void load_pictures();
    [[nodiscard]] const Image* picture(const std::filesystem::path& file) const;
    /// In the screen's pixels.
    [[nodiscard]] Box box_of(const Decoration& decoration) const;
    [[nodiscard]] bool is_touched(const Decoration& veil, const World& world) const;
    [[nodiscard]] float opacity_of(std::size_t index) const;
    void draw_decoration(Canvas& canvas, std::size_t index, Point corner, double seconds) const;

    /// It keeps `dressing_` alive.
    std::shared_ptr<const Dressing> whole_;
    std::optional<int> screen_;
    const ScreenDressing* dressing_ = nullptr;
    std::map<std::filesystem::path, Image> pictures_;
    /// For each decoration, though only those of veils change.
    std::vector<float> opacities_;
    bool is_settled_ = false;
    std::optional<Puff> puff_;
};

} // namespace steeple::host
