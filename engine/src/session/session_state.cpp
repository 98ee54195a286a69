#include "session/session_state.hpp"

#include "base/terminal.hpp"
#include "world/mod_sets.hpp"
#include "world/outside.hpp"

#include <steeple/session_events.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr std::int64_t ticks_between_saves = 30;
/// Each second of a run's first hour, and then each minute, which keeps a long run's replay small.
bool is_checkpoint(std::int64_t tick) { return tick % (tick <= 216'000 ? 60 : 3600) == 0; }

std::unique_ptr<SaveWriter> save_writer_for(const std::shared_ptr<const Level>& level, const SessionOptions& options) {
    if (!level) throw Error{"a session needs a level"};
    return options.data ? std::make_unique<SaveWriter>(*options.data, *level) : nullptr;
}

} // namespace

SessionState::SessionState(std::shared_ptr<const Level> level, const SessionOptions& options)
    : surroundings{std::make_shared<Surroundings>(options.data.value_or(""))},
      mod_settings{options.data, notices.messages}, save_writer{save_writer_for(level, options)},
      level_{std::move(level)}, options_{options.world}, installed_mods_{options.installed_mods} {
    surroundings->list_slots = [slots = save_writer ? save_writer->folder().slots() : NamedSlots{}] {
        return slots.names();
    };
    // Made first, so that bad options are the caller's error and are never taken for a damaged save.
    outlasting_mods([&] { start_live_run(options_); });
    report_failures(live_->timeline.world());
    require_mods(live_->timeline.world());
    outlasting_mods([&] {
        const WorldOptions chosen = mod_settings.for_new_run(live_->timeline.world(), options_, options_.tunables);
        if (chosen.tunables != options_.tunables) start_live_run(chosen);
    });
    if (save_writer) {
        std::shared_ptr<const Replay> last_win;
        const auto offer = [&](const Save& save, const Recording& inputs) {
            outlasting_mods([&] { last_win = resume(save, inputs); });
        };
        save_writer->open(offer, notices.messages);
        if (!save_writer->folder().may_save()) live_->name = new_run_name(); // its replay is not ours to replace either
        records.look_up(prover_for(*live_), last_win);
    }
    announce(event::session_start);
}

SessionState::~SessionState() {
    try {
        flush();
        guest_.reset();
        const std::size_t said = notices.messages.size();
        announce_end();
        for (const std::string& message : std::span{notices.messages}.subspan(said)) print_message(message);
    } catch (const std::exception&) { // the last save stands, and there is nobody left to tell
    }
}

bool SessionState::switch_off(const Fault& fault) {
    const auto has_it = [&](const std::vector<ModCode>& mods) {
        return std::ranges::count(mods, fault.owner, &ModCode::id) > 0;
    };
    bool was_running = false;
    for (Run* each : {live_.get(), guest_.get()}) {
        if (each == nullptr || !has_it(each->timeline.world().mods())) continue;
        each->timeline.switch_off(fault, "between ticks");
        was_running = true;
    }
    if (!has_it(options_.mods)) return was_running;
    refuse_to_lose(options_.mods, fault.owner, fault.what());
    options_.mods = without_mod(options_.mods, fault.owner);
    if (was_running) return true;
    notices.failures.push_back({fault.owner, fault.what()});
    notices.messages.push_back(fmt::format("Mod '{}' is left out: {}", fault.owner, fault.what()));
    return true;
}

Prover SessionState::prover_for(const Run& run) const {
    // A file's run may have mods that are off, and the live run may have lost some that it began with.
    return {level_, &run == live_.get() || guest_is_copy_ ? options_.mods : run.timeline.options().mods,
            run.info.level_mods};
}

void SessionState::start_live_run(const WorldOptions& options) {
    live_ = std::make_unique<Run>(World{level_, options}, options, Recording{}, notices);
}

std::shared_ptr<const Replay> SessionState::resume(const Save& save, const Recording& inputs) {
    const RunInfo& info = *save.tail.info;
    const WorldOptions options = ModSettings::for_resumed_run(live_->timeline.world(), options_, info.tunables);
    if (!info.won_at && save.ticks > 0)
        live_ = std::make_unique<Run>(make_world_with_known_tunables(level_, options), options, save, inputs, notices);
    statistics = save.statistics;
    return info.is_unaided_win() ? std::make_shared<const Replay>(Replay{info, inputs}) : nullptr;
}

void SessionState::report_failures(const World& world) {
    std::ranges::copy(world.mod_failures(), std::back_inserter(notices.failures));
    if (!notices.failures.empty()) options_.mods = world.mods(); // a setup that crashes or hangs is not run again
    for (const ModFailure& failure : world.mod_failures())
        notices.messages.push_back(fmt::format("Mod '{}' is left out: {}", failure.id, failure.reason));
}

void SessionState::live_tick(TickInput input) {
    shown_world();
    if (!input.spawn) inbox.move_to(input.events);
    Run& current = run();
    Timeline& timeline = current.timeline;
    // Once the run is won, nothing can help it.
    if (paused || (has_been_foreseen(timeline.world()) && !current.won_at())) current.info.marks.assisted = true;
    if (input.spawn) current.info.marks.practised = true;
    if (timeline.last_tick() == 0) ++statistics.runs;
    const std::uint64_t generation = notices.world_generation;
    current.touched = true;
    timeline.record_tick(std::move(input));
    ++statistics.ticks_played;

    const bool won = current.has_just_won();
    if (is_checkpoint(timeline.now())) timeline.record_checkpoint();
    if (won) win();
    if (!save_writer) return;
    if (notices.world_generation != generation) {
        write_replay(current);
        if (!current.info.broken_at)
            notices.messages.push_back(fmt::format("This replay reproduces the fault: {}",
                                                   save_writer->folder().replay_path(current.name).string()));
    }
    if (!guest_ && (won || timeline.now() % ticks_between_saves == 0)) save();
}

void SessionState::win() {
    ++statistics.wins;
    run().filed_as_won = true;
    file(run());
}

void SessionState::write_replay(Run& run) {
    if (save_writer && run.timeline.now() > 0 && !run.won_at()) file(run);
}

void SessionState::save() {
    if (!save_writer || !save_writer->folder().may_save()) return;
    Timeline& timeline = live_->timeline;
    save_writer->write_save({live_->name, statistics, timeline.now(), {}, {live_->present_info(), {}}, {}},
                            save_state_later(timeline.world()), timeline.recording(), timeline.take_unchanged_until());
}

void SessionState::file(Run& run) {
    run.timeline.record_checkpoint();
    records.file(run, prover_for(run), [this, name = run.name](bool rule_modded) {
        if (live_->name != name) return;
        live_->info.marks.rule_modded |= rule_modded;
        if (live_->won_at()) live_->proven_rule_modded = rule_modded;
    });
}

bool SessionState::flush() {
    if (!save_writer) return false;
    if (guest_ && !playback && guest_->touched) write_replay(*guest_);
    // A resumed run that is not played stays as it was saved, so that a look with other mods or settings costs nothing.
    if (live_->touched) {
        write_replay(*live_);
        save();
    }
    records.wait();
    return save_writer->wait() && save_writer->folder().may_save();
}

void SessionState::new_run() {
    end_guest();
    write_replay(*live_);
    if (live_->timeline.now() > 0 && !live_->won_at()) announce(event::give_up);
    announce_end();
    if (live_->won_at()) records.wait(); // until then the save is what holds the win for a later proof
    outlasting_mods([&] {
        start_live_run(mod_settings.for_new_run(live_->timeline.world(), live_->timeline.options(), options_.tunables));
    });
    announce(event::new_run);
    live_->touched = true;
    save();
}

std::unique_ptr<Run> SessionState::start_file(const InputFile& inputs, std::span<const Edit> edits) {
    if (std::any_of(inputs.spans.begin(), inputs.spans.end(), [](auto& span) { return span.input.buttons.extra != 0; }))
        throw Error{"inputs to play must name a mod's button in mod_buttons, and not set its bit of buttons.extra"};
    Replay replay = read_replay(inputs);
    for (const Edit& edit : edits) {
        replay.recording.add(edit);
        replay.recording.forget_checkpoints_after(edit.tick);
    }
    const WorldOptions options =
        replay.info ? options_for(*replay.info, options_, live_->info.level_mods, installed_mods_) : options_;
    auto next = std::make_unique<Run>(make_world_with_known_tunables(level_, options), options,
                                      std::move(replay.recording), notices);
    next->info.marks.assisted = true;
    next->header = replay.info;
    if (!edits.empty()) next->drop_claims();
    std::ranges::move(replay.notes, std::back_inserter(notices.messages));
    if (replay.info)
        std::ranges::move(describe_differences(*replay.info, next->timeline.world(), options),
                          std::back_inserter(notices.messages));
    for (std::string& line : describe_unknown_buttons(next->timeline.world(), inputs.spans))
        notices.messages.push_back(std::move(line));
    return next;
}

void SessionState::play(const InputFile& inputs) {
    std::unique_ptr<Run> next = start_file(inputs, {});
    if (!guest_ && live_->touched) save();
    end_guest();
    guest_ = std::move(next);
    playback.emplace(inputs);
    ++notices.world_generation; // ending a pause may have shown the live run since the file's world was made
}

void SessionState::pick_up_changes() {
    const std::int64_t was_at = guest_->timeline.now();
    const bool was_at_end = was_at == guest_->timeline.last_tick();
    try {
        const std::optional<InputFile> inputs = playback->poll();
        if (!inputs) return;
        std::unique_ptr<Run> next = start_file(*inputs, playback_edits_);
        next->timeline.take_slots_in_common(guest_->timeline);
        guest_ = std::move(next);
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
    taken_over = playback->file();
    playback.reset();
    surroundings->mode = RunMode::practice;
    guest_->header.reset();
    guest_->touched = true;
    guest_->timeline.forget_future();
    set_paused(false);
}

void SessionState::end_guest() {
    set_paused(false);
    if (guest_ && !playback && guest_->touched) write_replay(*guest_);
    if (std::exchange(guest_is_copy_, false)) live_->timeline.take_slots(guest_->timeline);
    guest_.reset();
    playback.reset();
    playback_edits_.clear();
    taken_over.clear();
}

void SessionState::stop_playing() {
    if (!guest_) return;
    set_paused(false); // while the run that was paused is still the one that is shown
    outlasting_mods([&] { live_->timeline.shed_local_objects(); });
    end_guest();
}

void SessionState::practise() {
    if (guest_) return;
    live_->info.marks.assisted = live_->marks().assisted;
    if (live_->touched) save();
    outlasting_mods([&] { guest_ = live_->practice_copy(); });
    guest_is_copy_ = true;
}

void SessionState::check_claims() {
    if (const auto claim = run().take_false_claim())
        notices.messages.push_back(
            fmt::format("By tick {} the run differs from the one that was recorded: {}.", claim->tick, claim->message));
}

void SessionState::prepare_to_go_back() {
    if (!guest_ && !live_->info.marks.practised) write_replay(*live_);
}

void SessionState::edit(Edit edit) {
    Run& current = run();
    edit.tick = current.timeline.now();
    current.timeline.edit(edit);
    current.info.marks.assisted = current.info.marks.rule_modded = current.touched = true;
    if (!playback) return current.timeline.forget_future();
    playback_edits_.push_back(std::move(edit));
    current.drop_claims();
}

} // namespace steeple::host
