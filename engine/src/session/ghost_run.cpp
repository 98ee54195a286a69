#include "session/ghost_run.hpp"
#include "world/mod_sets.hpp"

namespace steeple::host {
namespace {

Ghost ghost_in(const World& world) {
    const Ref<PlayerEntity> player = world.player();
    const Body& body = player->body();
    const steeple_pose& pose = player->get<PoseComponent>()->data();
    return {body.position, body.screen, Pose{pose.pose}, pose.facing_right};
}

} // namespace

GhostRun::GhostRun(std::shared_ptr<const Replay> replay, std::shared_ptr<const Level> level, WorldOptions options)
    : replay_{std::move(replay)}, level_{std::move(level)}, options_{std::move(options)},
      known_until_{
          std::min(replay_->recording.ticks(), replay_->info ? replay_->info->broken_at.value_or(ticks()) : ticks())} {
    if (replay_->info && replay_->info->level)
        std::erase_if(options_.mods,
                      [&](const ModCode& mod) { return !mod.essential && !replay_->info->mods.contains(mod.id()); });
}

std::optional<Ghost> GhostRun::ghost(std::int64_t tick) {
    tick = std::clamp<std::int64_t>(tick, 0, ticks());
    try {
        while (std::ssize(track_) <= tick && tick <= known_until_) {
            if (world_)
                guard_->run(*world_, replay_->recording.input_after(world_->ticks()));
            else
                guard_.emplace(world_.emplace(make_world_with_known_tunables(level_, options_)));
            replay_->recording.apply_edits(*world_);
            track_.push_back(ghost_in(*world_));
        }
    } catch (const Error&) {
        known_until_ = std::ssize(track_) - 1;
    }
    return tick <= known_until_ ? std::optional{track_[static_cast<std::size_t>(tick)]} : std::nullopt;
}

} // namespace steeple::host
