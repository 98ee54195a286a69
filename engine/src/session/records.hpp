#pragma once

#include "saves/save_writer.hpp"
#include "session/ghost_run.hpp"
#include "session/proof.hpp"
#include "session/run.hpp"

#include <future>

namespace steeple::host {

/// A level's record and its runs' replays, and the proofs that decide what those say. One proof runs at a time, on
/// another thread. Whatever needs its result waits for it.
class Records {
public:
    /// The writer may be null.
    Records(SaveWriter* save_writer, std::vector<std::string>& messages)
        : save_writer_{save_writer}, messages_{messages} {}

    /// Finds the fastest record that holds on this version of the level. `last_win` is one that may have ended with the
    /// process before its proof did.
    void look_up(const Prover& prover, std::shared_ptr<const Replay> last_win = nullptr);
    /// Writes a run's replay up to its present tick, and makes a win the record if it is one. `on_verdict` is later
    /// told whether the run changed the rules, if there is a proof.
    void file(const Run& run, const Prover& prover, std::function<void(bool rule_modded)> on_verdict);

    /// Takes on a proof's result if there is one, and is true if there is still one to come.
    bool proving();
    void wait();
    /// Null if there is none.
    GhostRun* best();

private:
    /// Runs on the other thread, and gives what is then to be done on this one.
    using Proof = std::function<std::function<void()>()>;

    void start(Proof proof);
    void offer(const std::shared_ptr<const Replay>& record, const Prover& prover, bool is_new);

    SaveWriter* save_writer_;
    std::vector<std::string>& messages_;
    std::optional<GhostRun> best_;
    /// With no writer, those that would be on the disk.
    std::vector<std::shared_ptr<const Replay>> earned_;
    bool has_said_set_aside_ = false;
    std::future<std::function<void()>> proof_;
};

} // namespace steeple::host
