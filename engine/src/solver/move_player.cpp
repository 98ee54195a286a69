#include "solver/move_player.hpp"

#include "behaviour/acts/theater.hpp"
#include "props/props.hpp"
#include "world/mod_guard.hpp"

#include <steeple/act.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace steeple::solver {
namespace {

/// Enough to fall through a hundred screens.
constexpr int flight_limit = 4096;
// A first look gives up on a fall this deep, on a flight of this many ticks, and on a fall that leads this far from the
// goal.
constexpr float long_fall = 400;
constexpr int long_flight = 300;
constexpr int setback = 32;
/// A longer move in one tick is a teleport, and no part of a fall.
constexpr float longest_step = 64;
/// A player in the air who stays within `hang_range` pixels for `hang_ticks` is wedged, or held by a mod.
constexpr int hang_ticks = 64;
constexpr float hang_range = 3;
/// An act that lasts longer is taken for a condition that the player can move in.
constexpr int act_limit = 72;
constexpr int splat_limit = 1024;
constexpr int brake_limit = 64;
constexpr float sliding_speed = 0.25F;

} // namespace

MovePlayer::MovePlayer(const World& original, const IdleCycles& idle_cycles, std::optional<int> to_screen)
    : world_{std::make_unique<World>(original.fork())}, guard_{host::guard_for(world_->mods(), host::tick_patience())},
      store_{store_of(*world_)}, key_{*world_, idle_cycles}, ledges_{*world_}, to_screen_{to_screen} {
    store_.system<host::physics::Props>().step_memory.emplace();
    find_player();
}

MovePlayer::~MovePlayer() = default;

void MovePlayer::find_player() {
    version_ = store_.version;
    const auto player = world_->player();
    if (!player || !player->get<BodyComp>() || !player->get<ProgressComponent>())
        throw Error{"the solver needs a player with a body and a progress component, and a mod has removed one"};
    body_ = &player->body();
    progress_ = &player->progress();
    const auto pose = player->get<PoseComponent>();
    pose_ = pose ? &pose->data() : nullptr;
    theater_ = store_.find<host::Theater>(player->get<Theater>().handle());
}

void MovePlayer::restore(const Snapshot& snapshot) {
    world_->restore(snapshot);
    failed_ = false;
    if (version_ != store_.version) find_player();
}

void MovePlayer::tick(Buttons buttons) {
    ++ticks_run;
    try {
        if (guard_ == nullptr)
            world_->tick(buttons);
        else if (!guard_->run([&] { world_->tick(buttons); })) [[unlikely]]
            throw_crash();
    } catch (const Fault& error) {
        failed_ = true;
        if (fault.empty()) fault = error.what();
    }
    if (version_ != store_.version) [[unlikely]]
        find_player();
    if (on_tick) [[unlikely]]
        on_tick(buttons);
}

void MovePlayer::throw_crash() {
    const host::Crash crash = guard_->crash();
    const std::string id = world_->mods()[crash.library].id();
    host::abandon(std::move(*world_));
    throw Error{fmt::format("mod '{}': during the search, {} {}. Fix the mod, or solve without it.", id, crash.hook,
                            crash.what)};
}

void MovePlayer::hold(Buttons buttons, int ticks) {
    for (int i = 0; i < ticks && !is_over(); ++i) tick(buttons);
}

bool MovePlayer::is_sliding() const { return body_->grounded && std::abs(body_->velocity.x) > sliding_speed; }

inline bool MovePlayer::can_wait(Vec2 start, float fall, int ticks) const {
    return ticks > long_flight || (fall > setback && (fall > long_fall || judge_of_falls->at(body_->position) >
                                                                              judge_of_falls->at(start) + setback));
}

bool MovePlayer::land(const AirPress& press) {
    const Vec2 start = body_->position;
    Vec2 anchor = start;
    int anchored_at = 0;
    bool has_touched = false;
    float depth = 0;
    // Where teleports have put it, and how fast. The same again is a loop that never lands.
    std::vector<std::pair<Vec2, Vec2>> teleports;
    flight_ticks_ = 0;
    for (int ticks = 0; !is_over(); ++ticks) {
        if (ticks == flight_limit) return false;
        const Vec2 from = body_->position;
        // A jump that meets a ceiling on its first tick is still grounded, and no longer rising.
        const bool was_rising = is_rising();
        tick(!has_touched && press.covers(ticks) ? press.buttons : Buttons{});
        if (const Vec2 step = body_->position - from; std::max(std::abs(step.x), std::abs(step.y)) < longest_step) {
            depth += step.y;
        } else {
            const std::pair motion{body_->position, body_->velocity};
            if (std::ranges::count(teleports, motion) > 1 && !is_over()) return false;
            teleports.push_back(motion);
        }
        if (judge_of_falls != nullptr && can_wait(start, depth * gravity_sign(*body_), ticks) && !is_over()) {
            has_stopped_a_fall = true;
            return false;
        }
        if (is_supported(*body_) && !is_rising() && !was_rising) {
            if (!std::exchange(has_touched, true)) flight_ticks_ = ticks;
            if (get_up()) break;
        }
        const Vec2 away = body_->position - anchor;
        if (std::abs(away.x) > hang_range || std::abs(away.y) > hang_range) {
            anchor = body_->position;
            anchored_at = ticks;
        } else if (ticks - anchored_at >= hang_ticks) {
            break;
        }
    }
    return !failed_;
}

bool MovePlayer::get_up() {
    for (int ticks = 0; theater_ != nullptr && theater_->any_ongoing() && !is_over(); ++ticks) {
        const bool is_splatted = pose_ != nullptr && pose_->pose == STEEPLE_POSE_SPLAT;
        if (ticks >= (is_splatted ? splat_limit : act_limit)) break;
        // It takes a button to end a splat, and the tick that does so does nothing else.
        tick({.right = is_splatted});
        if (!is_supported(*body_) || is_rising()) return false;
    }
    return true;
}

bool MovePlayer::brake() {
    for (int ticks = 0; ticks < brake_limit && body_->grounded && !is_over(); ++ticks) {
        const float speed = body_->velocity.x;
        if (std::abs(speed) < sliding_speed / 2) break;
        tick({.left = speed > sliding_speed, .right = speed < -sliding_speed});
    }
    return land();
}

bool MovePlayer::play(const Move& move) {
    hold(move.held, move.ticks);
    return land(move.air) && (!move.brakes || brake());
}

Place MovePlayer::place(const Place& from) {
    const Body& body = *body_;
    Place place;
    place.spot = {body.position, body.screen};
    place.speed = is_sliding() ? body.velocity.x : 0;
    place.footing = ledges_.under(body);
    place.context = mix(mix(mix(key_.context(), body.width), body.height), body.upside_down ? 1 : 0);
    place.colliders = key_.colliders_near(body.position);
    place.ticks = world_->ticks();
    place.is_target = to_screen_ ? body.screen == *to_screen_ && is_supported(body) : progress_->won;
    place.is_final = place.is_target || progress_->won;

    const steeple_level& level = world_->terrain().level();
    if (has(level.screens[std::clamp(body.screen, 0, level.screen_count - 1)], trait::windy))
        place.period = key_.idle_cycles().clock_period;
    if (from.spot.screen == body.screen) place.period = std::max(place.period, from.period);
    if (place.colliders.front() != 0) place.period = key_.idle_cycles().longest_period;
    return place;
}

} // namespace steeple::solver
