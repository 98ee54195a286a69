#pragma once

#include "replay/archive.hpp"
#include "replay/best_run.hpp"
#include "replay/playback.hpp"
#include "replay/preferences.hpp"
#include "support/inbox.hpp"

namespace steeple::host {

/// The runs of a Session, and how they begin, advance and end.
class SessionState {
public:
    SessionState(std::shared_ptr<const Level> level, const SessionOptions& options);
    ~SessionState();

    /// The run that is shown.
    [[nodiscard]] Run& run() const { return guest_ ? *guest_ : *live_; }

    /// Its world, with the player's preferences.
    World& shown_world();
    void set_paused(bool wanted);

    void live_tick(TickInput input);
    void new_run();
    bool flush();

    void play(const InputFile& inputs);
    void pick_up_changes();
    void take_over();
    void stop_playing();

    void edit(Edit edit);
    std::vector<ModFailure> set_mods(const std::vector<ModCode>& mods);
    void set_level(std::shared_ptr<const Level> level);

    Notices notices;
    Preferences preferences;
    Inbox inbox;
    Statistics statistics;
    std::optional<BestRun> best;
    std::optional<Playback> playback;
    bool paused = false;
    double speed = 1;
    /// Null without a data folder.
    std::unique_ptr<Archive> archive;

private:
    void open_archive(const std::filesystem::path& data);
    void start_live_run(const WorldOptions& options);
    void resume(Save save, Recording inputs);
    std::unique_ptr<Run> start_file(const InputFile& inputs, std::span<const Edit> edits);
    void report_failures(const World& world);
    void write_replay(Run& run);
    void announce(const Name& name);
    void announce_end();
    void win();
    void end_guest();

    std::shared_ptr<const Level> level_;
    WorldOptions options_;
    std::uint64_t preferences_applied_at_ = 0;
    std::unique_ptr<Run> live_;
    /// A file's run, or what has been played on from it.
    std::unique_ptr<Run> guest_;
    /// Those made during this playback, which outlast changes to the file.
    std::vector<Edit> playback_edits_;
};

} // namespace steeple::host
