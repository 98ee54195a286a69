#include "session/records.hpp"
#include "base/run_time.hpp"

#include <fmt/ranges.h>

namespace steeple::host {
namespace {

using SharedReplay = std::shared_ptr<const Replay>;

/// An hour. Quitting waits for the proof, so a longer run that is not won keeps its idle mods in its header.
constexpr std::int64_t longest_unwon_proof = 216'000;

std::string explain_no_record(const ModIds& meddlers) {
    if (meddlers.empty())
        return "No record: played again with only the level's own mods, the inputs do not give this win.";
    return fmt::format("No record: mod '{}' says that it only adds blocks, but it changed this run.",
                       fmt::join(meddlers, "', '"));
}

} // namespace

void Records::start(Proof proof) {
    wait();
    proof_ = std::async(std::launch::async, std::move(proof));
}

void Records::wait() {
    if (proof_.valid()) proof_.get()();
}

bool Records::proving() {
    if (proof_.valid() && proof_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) wait();
    return proof_.valid();
}

GhostRun* Records::best() {
    wait();
    return best_ ? &*best_ : nullptr;
}

void Records::offer(const SharedReplay& record, const Prover& prover, bool is_new) {
    if (best_ && best_->ticks() <= record->info->won_at) return;
    best_.emplace(record, prover.level, WorldOptions{prover.mods});
    if (is_new) save_writer_ != nullptr ? save_writer_->write_best(record) : earned_.push_back(record);
}

void Records::look_up(const Prover& prover, SharedReplay last_win) {
    wait();
    std::vector<SharedReplay> candidates =
        save_writer_ != nullptr ? save_writer_->read_records(messages_) : std::vector<SharedReplay>{};
    candidates.insert(candidates.end(), earned_.begin(), earned_.end());
    if (last_win) candidates.push_back(last_win);
    std::ranges::stable_sort(candidates, {}, [](const SharedReplay& it) { return it->info->won_at; });
    best_.reset();
    if (candidates.empty()) return;

    start([=, this, level = fingerprint(*prover.level)]() -> std::function<void()> {
        for (const SharedReplay& candidate : candidates) {
            // Release 0.1.0 proved nothing, but a run of its that was broken cannot be proved, and stays its record.
            const bool is_proven = candidate != last_win && candidate->info->level == level &&
                                   (candidate->format > 1 || candidate->info->broken_at);
            std::optional<Replay> proven =
                is_proven ? std::nullopt : prover.as_record(*candidate, candidate != last_win);
            if (!is_proven && !proven) continue;
            const SharedReplay record = proven ? std::make_shared<const Replay>(*std::move(proven)) : candidate;
            return [=, this] { offer(record, prover, candidate == last_win); };
        }
        if (candidates.front() == last_win) return [] {};
        return [this, ticks = *candidates.front()->info->won_at] {
            if (std::exchange(has_said_set_aside_, true)) return;
            messages_.push_back(
                fmt::format("The record of {} does not hold on this version of the level, or with these "
                            "mods. It is kept, and returns when it does.",
                            format_time(ticks)));
        };
    });
}

void Records::file(const Run& run, const Prover& prover, std::function<void(bool rule_modded)> on_verdict) {
    wait();
    const auto replay = std::make_shared<const Replay>(run.replay());
    const RunInfo& info = *replay->info;
    // It is written as it is first, so that no proof stands between a run and the disk.
    if (save_writer_ != nullptr) save_writer_->write_replay(run.name, replay);
    const bool may_drop_mods = !info.idle_mods.empty() && !info.broken_at && !run.timeline.lost_a_mod() &&
                               (info.won_at || replay->recording.ticks() <= longest_unwon_proof);
    if (!info.is_unaided_win() && !(may_drop_mods && save_writer_ != nullptr)) return;

    start([=, this, name = run.name]() -> std::function<void()> {
        std::optional<Replay> record = prover.as_record(*replay);
        const bool is_record = record.has_value();
        const auto judged = std::make_shared<Replay>(is_record ? *std::move(record) : *replay);
        const ModIds meddlers = !is_record && may_drop_mods ? prover.drop_idle_mods(*judged) : ModIds{};
        const bool is_refused = !is_record && replay->info->is_unaided_win();
        judged->info->marks.rule_modded |= is_refused;
        return [=, this] {
            if (save_writer_ != nullptr) save_writer_->write_replay(name, judged);
            if (is_record) offer(judged, prover, true);
            if (is_refused && !replay->info->marks.rule_modded) messages_.push_back(explain_no_record(meddlers));
            on_verdict(judged->info->marks.rule_modded);
        };
    });
}

} // namespace steeple::host
