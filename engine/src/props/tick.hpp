// The props' part of a tick: wakes those that are disturbed, has Box2D move them, and tells what they touched.
#pragma once

#include "props/box2d_step.hpp"
#include "props/state.hpp"

namespace steeple::host {
class Events;
}

namespace steeple::host::physics {

/// Its members are caches and scratch space. What a tick does depends on the world's state alone.
class PropsTick {
public:
    PropsTick(Store& store, Props& props);

    /// False if it found nothing to do.
    bool run();
    /// After a run that found nothing to do: whether the bodies are still so placed that another would not either.
    [[nodiscard]] bool is_undisturbed() {
        for (Visitor& visitor : visitors_) {
            const Body& body = *visitor.body;
            const bool stays_clear = visitor.clearing.holds(to_pixel(body.position.x), to_pixel(body.position.y)) &&
                                     body.width == visitor.seen.width && body.height == visitor.seen.height;
            if (!stays_clear && !is_harmless(visitor)) [[unlikely]]
                return false;
        }
        return true;
    }
    /// Whether it is the one that is moving a collider.
    [[nodiscard]] bool is_placing() const { return placing_; }

private:
    struct Visitor {
        Body* body;
        Handle entity;
        bool is_player;
        Body seen;
        Clearing clearing;
        /// It was beside a prop when it was seen.
        bool was_company;
    };
    struct Member {
        Prop* prop;
        Box bounds;
        /// What it could reach within the tick.
        Box reach;
        std::size_t first_press;
        std::size_t press_count;
        bool grouped;
    };
    struct Tie {
        const Joint* joint;
        std::size_t prop;
        /// The same as `prop`, for a joint to the level.
        std::size_t to;
    };
    /// Props that may meet or are joined, which move and sleep together: a run of `moving_`.
    struct Group {
        std::size_t first;
        std::size_t end;
    };

    struct BoundedEdge {
        Box bounds;
        Edge edge;
    };

    void gather();
    void meet_bodies(Member& member);
    void form_groups();
    /// Whether the last group is a pendulum's, and out of the player's sight.
    bool waits_for_player(Group group);
    void set_scene();
    void add_edges();
    const std::vector<BoundedEdge>& edges_of(int screen);
    void settle(Group group);
    bool help_bodies_uphill();
    void announce();
    /// Whether a body is as it was seen, or has gone from no prop to no prop. Renews its clearing.
    bool is_harmless(Visitor& visitor);

    Store& store_;
    Props& props_;
    Obstacles& obstacles_;
    TerrainSystem& terrains_;
    Events& events_;
    const float* gravity_ = nullptr;
    bool placing_ = false;

    std::vector<Visitor> visitors_;
    std::vector<Member> members_;
    std::vector<Tie> ties_;
    std::vector<Press> presses_;
    /// Indices into `members_`.
    std::vector<std::size_t> moving_;
    std::vector<Group> groups_;
    /// Where a body would be beside each member, and then where the player would set a waiting pendulum going.
    std::vector<Box> alarms_;
    Scene scene_;
    std::vector<Contact> contacts_;

    const Terrain* traced_terrain_ = nullptr;
    /// By screen and hidden blocks.
    std::map<std::pair<int, std::uint64_t>, std::vector<BoundedEdge>> traced_;
};

} // namespace steeple::host::physics
