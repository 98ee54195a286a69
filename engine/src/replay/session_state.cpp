#include "replay/session_state.hpp"

#include "replay/mod_sets.hpp"
#include "world/outside.hpp"

#include <steeple/session_events.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr std::int64_t ticks_between_saves = 30;
constexpr std::int64_t ticks_between_hashes = 60;

} // namespace

SessionState::SessionState(std::shared_ptr<const Level> level, const SessionOptions& options)
    : preferences{options.data, notices.messages}, level_{std::move(level)}, options_{options.world} {
    if (!level_) throw Error{"a session needs a level"};
    // Made first, so that bad options are the caller's error and are never taken for a damaged save.
    start_live_run(options_);
    report_failures(live_->timeline.world());
    if (const WorldOptions chosen = preferences.for_new_run(live_->timeline.world(), options_, options_.tunables);
        chosen.tunables != options_.tunables)
        start_live_run(chosen);
    if (options.data) open_archive(*options.data);
    announce(event::session_start);
}

void SessionState::open_archive(const std::filesystem::path& data) {
    archive = std::make_unique<Archive>(data, *level_);
    const std::uint64_t fingerprint = live_->info.level;
    archive->open([&](Save save, Recording inputs) { resume(std::move(save), std::move(inputs)); }, notices.messages);
    if (!archive->folder().may_save()) live_->name = new_run_name(); // its replay is not ours to replace either
    if (auto replay = archive->read_best(fingerprint, notices.messages))
        best.emplace(std::move(replay), level_, options_.mods);
}

SessionState::~SessionState() {
    try {
        flush();
        guest_.reset();
        announce_end();
    } catch (const std::exception&) { // the last save stands, and there is nobody left to tell
    }
}

void SessionState::start_live_run(const WorldOptions& options) {
    live_ = std::make_unique<Run>(World{level_, options}, options, Recording{}, notices);
}

void SessionState::resume(Save save, Recording inputs) {
    const Statistics saved = save.statistics;
    const WorldOptions options =
        Preferences::for_resumed_run(live_->timeline.world(), options_, save.tail.info->tunables);
    if (!save.tail.info->won_at && save.ticks > 0)
        live_ = std::make_unique<Run>(World{level_, options}, options, std::move(save), std::move(inputs), notices);
    statistics = saved;
}

void SessionState::report_failures(const World& world) {
    notices.failures = world.mod_failures();
    if (!notices.failures.empty()) options_.mods = world.mods(); // a setup that crashes or hangs is not run again
    for (const ModFailure& failure : world.mod_failures())
        notices.messages.push_back(fmt::format("Mod '{}' is left out: {}", failure.id, failure.reason));
}

void SessionState::live_tick(TickInput input) {
    shown_world();
    if (!input.spawn) inbox.move_to(input.events);
    Run& current = run();
    Timeline& timeline = current.timeline;
    if (paused) current.info.marks.assisted = true;
    if (input.spawn) current.info.marks.practised = true;
    if (timeline.last_tick() == 0) ++statistics.runs;
    const std::uint64_t generation = notices.world_generation;
    current.touched = true;
    timeline.record_tick(std::move(input));
    ++statistics.ticks_played;

    const bool won = current.has_just_won();
    if (won) win();
    if (!archive) return;
    if (timeline.now() % ticks_between_hashes == 0) timeline.record_checkpoint();
    if (notices.world_generation != generation) {
        write_replay(current);
        if (!current.info.broken_at)
            notices.messages.push_back(fmt::format("This replay reproduces the fault: {}",
                                                   archive->folder().replay_path(current.name).string()));
    }
    if (!guest_ && (won || timeline.now() % ticks_between_saves == 0)) archive->write_save(current, statistics);
}

void SessionState::win() {
    Run& winner = run();
    ++statistics.wins;
    winner.filed_as_won = true;
    if (archive) winner.timeline.record_checkpoint();
    const auto replay = std::make_shared<const Replay>(winner.replay());
    if (archive) archive->write_replay(winner, replay);
    if (winner.marks().any() || (best && best->ticks() <= winner.timeline.now())) return;
    best.emplace(replay, level_, options_.mods);
    if (archive) archive->write_best(replay);
}

void SessionState::write_replay(Run& run) {
    if (!archive || run.timeline.now() == 0 || run.present_info().won_at) return;
    run.timeline.record_checkpoint();
    archive->write_replay(run, std::make_shared<const Replay>(run.replay()));
}

bool SessionState::flush() {
    if (!archive) return false;
    if (guest_ && !playback) write_replay(*guest_);
    // A resumed run that is not played stays as it was saved, so that a look with other mods or settings costs nothing.
    if (live_->touched) {
        write_replay(*live_);
        archive->write_save(*live_, statistics);
    }
    return archive->wait() && archive->folder().may_save();
}

void SessionState::new_run() {
    end_guest();
    write_replay(*live_);
    if (live_->timeline.now() > 0 && !live_->won_at()) announce(event::give_up);
    announce_end();
    start_live_run(preferences.for_new_run(live_->timeline.world(), live_->timeline.options(), options_.tunables));
    announce(event::new_run);
    live_->touched = true;
    if (archive) archive->write_save(*live_, statistics);
}

std::unique_ptr<Run> SessionState::start_file(const InputFile& inputs, std::span<const Edit> edits) {
    if (std::any_of(inputs.spans.begin(), inputs.spans.end(), [](auto& span) { return span.input.buttons.extra != 0; }))
        throw Error{"inputs to play must name a mod's button in mod_buttons, and not set its bit of buttons.extra"};
    Replay replay = read_replay(inputs);
    for (const Edit& edit : edits) {
        replay.recording.add(edit);
        replay.recording.forget_checkpoints_after(edit.tick);
    }
    const WorldOptions options = options_for(replay, options_);
    auto next = std::make_unique<Run>(make_world_with_known_tunables(level_, options), options,
                                      std::move(replay.recording), notices);
    next->info.marks.assisted = true;
    if (replay.info)
        for (std::string& line : describe_differences(*replay.info, next->info))
            notices.messages.push_back(std::move(line));
    for (std::string& line : describe_unknown_buttons(next->timeline.world(), inputs.spans))
        notices.messages.push_back(std::move(line));
    return next;
}

void SessionState::play(const InputFile& inputs) {
    std::unique_ptr<Run> next = start_file(inputs, {});
    if (archive && !guest_ && live_->touched) archive->write_save(*live_, statistics);
    end_guest();
    guest_ = std::move(next);
    playback.emplace(inputs);
}

void SessionState::pick_up_changes() {
    const std::int64_t was_at = guest_->timeline.now();
    const bool was_at_end = was_at == guest_->timeline.last_tick();
    try {
        const std::optional<InputFile> inputs = playback->poll();
        if (!inputs) return;
        guest_ = start_file(*inputs, playback_edits_);
    } catch (const Error& error) {
        notices.messages.push_back(fmt::format("{} Playback goes on with the file as it was.", error.what()));
        return;
    }
    notices.messages.emplace_back("The input file has changed, and was read again.");
    guest_->timeline.seek(was_at);
    if (was_at_end && guest_->timeline.last_tick() > was_at) set_paused(false);
}

void SessionState::take_over() {
    if (!playback) return;
    playback.reset();
    guest_->timeline.forget_future();
    set_paused(false);
}

void SessionState::end_guest() {
    set_paused(false);
    if (guest_ && !playback) write_replay(*guest_);
    guest_.reset();
    playback.reset();
    playback_edits_.clear();
}

void SessionState::stop_playing() {
    if (!guest_) return;
    live_->timeline.shed_local_objects();
    end_guest();
}

void SessionState::edit(Edit edit) {
    Run& current = run();
    edit.tick = current.timeline.now();
    current.timeline.edit(edit);
    current.info.marks.assisted = current.info.marks.rule_modded = current.touched = true;
    if (playback)
        playback_edits_.push_back(std::move(edit));
    else
        current.timeline.forget_future();
}

} // namespace steeple::host
