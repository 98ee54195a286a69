#pragma once

#include "inputs/replay.hpp"
#include "session/tick_guard.hpp"

namespace steeple::host {

/// A won run. Its ghost comes from playing it in a world of its own, as far as has been asked for.
class BestRun {
public:
    /// The replay must say when it was won.
    BestRun(std::shared_ptr<const Replay> replay, std::shared_ptr<const Level> level, std::vector<ModCode> mods);

    [[nodiscard]] std::int64_t ticks() const { return *replay_->info->won_at; }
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
