#pragma once

#include "inputs/replay.hpp"
#include "session/tick_guard.hpp"

namespace steeple::host {

/// A recorded run. Its ghost comes from playing it in a world of its own, as far as has been asked for.
class GhostRun {
public:
    GhostRun(std::shared_ptr<const Replay> replay, std::shared_ptr<const Level> level, WorldOptions options);

    [[nodiscard]] std::int64_t ticks() const {
        return replay_->info && replay_->info->won_at ? *replay_->info->won_at : replay_->recording.ticks();
    }
    /// The replay must have a header.
    [[nodiscard]] const SplitTimes& splits() const { return replay_->info->splits; }
    std::optional<Ghost> ghost(std::int64_t tick);

private:
    std::shared_ptr<const Replay> replay_;
    std::shared_ptr<const Level> level_;
    WorldOptions options_;
    std::optional<World> world_;
    std::optional<TickGuard> guard_;
    std::vector<Ghost> track_;
    /// The last tick at which the ghost can be known.
    std::int64_t known_until_;
};

} // namespace steeple::host
