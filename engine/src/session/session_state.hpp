#pragma once

#include "features/inbox.hpp"
#include "saves/mod_settings.hpp"
#include "session/playback.hpp"
#include "session/records.hpp"
#include "world/surroundings.hpp"

namespace steeple::host {

/// The runs of a Session, and how they begin, advance and end.
class SessionState {
public:
    SessionState(std::shared_ptr<const Level> level, const SessionOptions& options);
    ~SessionState();
    static SessionState& of(const Session& session) { return *session.state_; }

    /// The run that is shown.
    [[nodiscard]] Run& run() const { return guest_ ? *guest_ : *live_; }

    [[nodiscard]] Run& live() const { return *live_; }
    /// Its world, with the player's settings of mods.
    World& shown_world();
    void set_paused(bool wanted);

    void live_tick(TickInput input);
    void new_run();
    bool flush();

    void play(const InputFile& inputs);
    void pick_up_changes();
    void take_over();
    void stop_playing();
    void practise();
    /// Says so if the file has made a false claim.
    void check_claims();
    /// Call before going back along the timeline. It files a live run that has not done so before.
    void prepare_to_go_back();

    /// Does `work`, and does it again without any mod that fails in it outside a tick.
    template <class Work>
    void outlasting_mods(const Work& work) {
        while (true) {
            try {
                return work();
            } catch (const Fault& fault) {
                if (!switch_off(fault)) throw;
            }
        }
    }

    void edit(Edit edit);
    std::vector<ModFailure> set_mods(const std::vector<ModCode>& mods);
    void set_level(std::shared_ptr<const Level> level);

    /// Call after a move along the timeline.
    void announce_restore();

    [[nodiscard]] GhostRun ghost_of(std::shared_ptr<const Replay> replay) const;
    void save_named(const std::string& name);
    bool load_named(const std::string& name);

    std::shared_ptr<Surroundings> surroundings;
    Notices notices;
    ModSettings mod_settings;
    Inbox inbox;
    Statistics statistics;
    std::optional<Playback> playback;
    /// The file that the guest was taken over from, if any.
    std::filesystem::path taken_over;
    std::map<std::string, GhostRun> rivals;
    bool paused = false;
    double speed = 1;
    /// Null without a data folder.
    std::unique_ptr<SaveWriter> save_writer;
    Records records{save_writer.get(), notices.messages};

private:
    /// False if it is no mod's fault.
    bool switch_off(const Fault& fault);
    [[nodiscard]] Prover prover_for(const Run& run) const;
    void save();
    void file(Run& run);
    void start_live_run(const WorldOptions& options);
    /// Gives the run if it is a win that may be a record.
    std::shared_ptr<const Replay> resume(const Save& save, const Recording& inputs);
    std::unique_ptr<Run> start_file(const InputFile& inputs, std::span<const Edit> edits);
    void report_failures(const World& world);
    void write_replay(Run& run);
    void announce(const Name& name);
    void announce_end();
    void introduce(World& world);
    void win();
    void end_guest();

    std::shared_ptr<const Level> level_;
    WorldOptions options_;
    InstalledMods installed_mods_;
    std::uint64_t introduced_at_ = 0;
    std::unique_ptr<Run> live_;
    /// A file's run, what has been played on from it, or a copy of the live run.
    std::unique_ptr<Run> guest_;
    bool guest_is_copy_ = false;
    /// Those made during this playback, which outlast changes to the file.
    std::vector<Edit> playback_edits_;
};

} // namespace steeple::host
