#pragma once

#include <steeple/player.hpp>

namespace steeple::rules {

struct ProgressData : steeple_progress {
    void list_fields(FieldList& list) const {
        list.add("won", won);
        list.add("won_at", won_at, incidental);
        list.add("jumps", jumps, incidental);
        list.add("splats", splats, incidental);
        list.add("best_screen", best_screen, incidental);
    }
};

/// Tests the goal, brings back a player who fell out of the level, and counts.
class Progress final : public LogicBehaviour<ProgressData> {
public:
    static constexpr auto kind = ProgressComponent::kind;
    static constexpr Stage stage = Stage::verdict;

    void on_enable() override {
        listen(event::jump, entity());
        listen(event::splat, entity());
    }
    void on_event(const Event& event) override {
        ++(event.is(event::jump) ? data().jumps : data().splats);
        notify_data_changed();
    }
    void update(float /*step*/) override {
        const Body& body = *body_;
        if (has_fallen_out(body)) [[unlikely]]
            return put_back();
        if (body.grounded) note_footing(body);
    }

private:
    [[gnu::noinline]] void put_back() const {
        Ref<PlayerEntity> { world(), entity() } -> respawn(world().terrain().level().start);
    }
    [[gnu::noinline]] void note_footing(const Body& body) {
        if (body.screen > data().best_screen) {
            data().best_screen = body.screen;
            notify_data_changed();
        }
        if (!data().won && at_goal(body)) win(body);
    }
    /// A whole screen beyond the level's end.
    [[nodiscard]] bool has_fallen_out(const Body& body) const {
        const float y = body.position.y;
        if (!body.upside_down)
            return y >= screen_height && y >= static_cast<float>(world().terrain().level().height + screen_height);
        return y <= static_cast<float>(-screen_height * world().terrain().level().screen_count);
    }
    [[nodiscard]] bool at_goal(const Body& body) const {
        const steeple_level& level = world().terrain().level();
        return std::ranges::any_of(std::span{level.goals, level.goal_count}, [&](const Goal& goal) {
            if (goal.screen != body.screen) return false;
            const std::int64_t x = std::int64_t{to_pixel(body.position.x)} + body.width / 2 - goal.box.x;
            const std::int64_t y =
                std::int64_t{to_pixel(body.position.y)} + body.height / 2 + goal.screen * screen_height - goal.box.y;
            return x >= 0 && x < goal.box.width && y >= 0 && y < goal.box.height;
        });
    }
    [[gnu::noinline]] void win(const Body& body) {
        data().won = true;
        data().won_at = world().ticks();
        notify_data_changed();
        world().events().cue(cue::win, entity(), body.position);
        world().events().emit(event::win, entity());
    }

    Sibling<BodyComp> body_{*this};
};

} // namespace steeple::rules
