// Answers a body's queries about its own hitbox. A tick asks about nine times, from two or three places.
#pragma once

#include "body/obstacles.hpp"

#include <limits>

namespace steeple::host {

class QueryCache {
public:
    explicit QueryCache(Obstacles& obstacles) : obstacles_{obstacles} {}

    void use(const Terrain& terrain) {
        terrain_ = &terrain;
        forget();
    }
    void use_classic_slopes(float tunable) {
        if (std::exchange(classic_slopes_, bits(tunable)) != bits(tunable)) [[unlikely]]
            forget();
    }
    void forget() {
        screen_ = no_screen;
        air_to_.y = -std::numeric_limits<float>::infinity();
    }

    /// The answer lasts until the next call.
    const Collision& query(const Body& body) {
        if (const Vec2 at = body.position; at.y <= air_to_.y && at.y >= air_from_.y && at.x <= air_to_.x &&
                                           at.x >= air_from_.x && pair(body.width, body.height) == size_) [[likely]]
            return open_air;
        if (body.screen != screen_ || pair(body.width, body.height) != size_ || body.upside_down != rules_.upside_down)
            [[unlikely]]
            return start_over(body);
        return std::bit_cast<std::uint64_t>(body.position) == position_ ? *answer_ : query_moved(body);
    }

private:
    static constexpr Collision open_air{};
    static constexpr std::int64_t no_screen = INT64_MIN;
    /// `to_pixel` never gives this.
    static constexpr std::uint64_t nowhere = std::uint64_t{1} << 63U;

    struct Known {
        std::uint64_t pixel = nowhere;
        const Collision* answer = &room;
        Collision room{};
    };

    static std::uint32_t bits(float number) { return std::bit_cast<std::uint32_t>(number); }
    static std::uint64_t pair(std::int32_t a, std::int32_t b) { return std::bit_cast<std::uint64_t>(std::array{a, b}); }
    const Collision& start_over(const Body& body);
    const Collision& query_moved(const Body& body);
    [[gnu::noinline]] const Collision& ask_terrain(const Body& body, std::int32_t x, std::int32_t y);
    [[gnu::noinline]] const Collision& ask_obstacles(const Body& body);
    void note_air(Box box);

    Obstacles& obstacles_;
    const Terrain* terrain_ = nullptr;
    std::uint32_t classic_slopes_ = 0;

    // What all that is known is about.
    std::int64_t screen_ = no_screen;
    std::uint64_t size_ = 0;
    QueryRules rules_{};
    /// Whether the terrain alone gives the answer anywhere; and otherwise, some places where it does.
    bool is_terrain_all_ = true;
    Clearing clear_;
    /// Positions at which the body meets nothing. Most questions are about one of them.
    Vec2 air_from_{}, air_to_{0, -1};
    /// Two, since a standing body keeps asking about where it is and about one pixel lower.
    std::array<Known, 2> known_;
    Known* newest_ = known_.data();
    Known* older_ = newest_ + 1;
    /// The last question, fractions and all, and its answer. Most steps ask without having moved.
    std::uint64_t position_ = 0;
    const Collision* answer_ = nullptr;
};

} // namespace steeple::host
