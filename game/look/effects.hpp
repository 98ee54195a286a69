// Dust, spray and sparks.
#pragma once

#include <steeple/canvas.hpp>
#include <steeple/player.hpp>

namespace steeple::tower {

/// Where a body meets what it stands on.
Point feet_of(Box box, bool upside_down);

class Effects {
public:
    /// `wind` is what the wind adds to a body's speed each tick.
    void tick(float wind);
    /// Throws up whatever goes with a cue about a body.
    void react(const Cue& cue, const Body& body);
    void clear() { particles_.clear(); }

    void draw(Canvas& canvas, int screen) const;

private:
    enum class Kind : std::uint8_t { puff, drop, spark, bubble };
    struct Burst {
        Kind kind;
        int count;
        /// Sideways and upward, in pixels a tick.
        Vec2 speed;
        Pixel colour;
        int ticks;
    };
    struct Particle {
        Kind kind;
        Vec2 position;
        Vec2 velocity;
        Pixel colour;
        int ticks_left;
    };
    void add(Point at, const Burst& burst);

    std::vector<Particle> particles_;
    int bursts_ = 0;
};

} // namespace steeple::tower
