// What `check` and the solver make of a level that keeps changing. It works on a thread of its own, and never waits for
// that.
#pragma once

#include <steeple/level_tools.hpp>
#include <steeple/solver.hpp>

#include <atomic>
#include <future>
#include <mutex>

namespace steeple::host {

template <class T>
bool is_idle(const std::future<T>& job) {
    return !job.valid() || job.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

/// They come in stages, the quickest first.
struct Findings {
    enum class Stage { none, screen, checked, rough_route, route, survey };

    Stage stage = Stage::none;
    LevelReport report = {};
    /// Before the stage `rough_route`, only for the screen that was being looked at.
    Solution solution = {};
    /// One for each of the solution's jumps, in pixels, or none.
    std::vector<int> falls = {};
};

class Insight {
public:
    explicit Insight(WorldOptions options) : options_{std::move(options)} {}
    Insight(const Insight&) = delete;
    ~Insight() { cancelled_ = true; }

    /// Call it on each frame. Another level ends the work on the last one.
    void update(const std::shared_ptr<const Level>& level, int screen);
    /// Of the level that `update` was last given.
    [[nodiscard]] const Findings& findings() const { return shown_; }
    [[nodiscard]] bool is_working() const { return cancelled_ || !is_idle(job_); }

private:
    void examine(const std::shared_ptr<const Level>& level, int screen, std::optional<Vec2> way_in);
    void publish(const Findings& findings);

    WorldOptions options_;
    std::shared_ptr<const Level> level_;
    Findings shown_;
    /// By screen: where the last route came into it.
    std::map<int, Vec2> ways_in_;
    std::mutex mutex_;
    std::optional<Findings> fresh_;
    std::atomic<bool> cancelled_ = false;
    std::future<void> job_;
};

} // namespace steeple::host
