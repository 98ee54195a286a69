// A world with a past: saves, replays, rewind and records, with no window. docs/saves-and-replays.md is the guide.
#pragma once

#include <steeple/input_file.hpp>
#include <steeple/tick_account.hpp>

#include <set>

namespace steeple {

namespace host {
class SessionState;
}

/// Gives those of these mods that are installed, whether or not they are switched on, in the order for setting them up.
using InstalledMods = std::function<std::vector<ModCode>(const std::set<std::string>& ids)>;

struct SessionOptions {
    WorldOptions world = {};
    /// The folder for saves, replays and records. Without one, the session writes no files.
    std::optional<std::filesystem::path> data = {};
    /// Is asked when a replay needs a mod that is not in `world`.
    InstalledMods installed_mods = {};
};

/// Why a run sets no record. A mark stays until the next run.
struct Marks {
    /// It was rewound, or used a savestate or `go_to_screen`.
    bool practised = false;
    /// It was played from a file, stepped while paused or edited, or a mod looked ahead or says that it assists.
    bool assisted = false;
    /// A mod of ModCategory::rules that the level does not use was on, or a tunable, a step, the clock or the level was
    /// changed. On a win the proof decides this one, either way.
    bool rule_modded = false;

    [[nodiscard]] bool any() const { return practised || assisted || rule_modded; }
    bool operator==(const Marks&) const = default;
};

/// Totals of all the runs of a level. The present run's jumps and splats are in the player's `progress()`.
struct Statistics {
    std::int64_t runs = 0;
    std::int64_t wins = 0;
    std::int64_t ticks_played = 0;

    bool operator==(const Statistics&) const = default;
};

/// The tick on which the player first stood in an area, in this run and in the best one.
struct Split {
    std::string area;
    std::optional<std::int64_t> tick;
    std::optional<std::int64_t> best;
};

/// The player of the best run after some tick.
struct Ghost {
    /// The top-left corner of the hitbox, in world pixels.
    Vec2 position{};
    std::int32_t screen = 0;
    Pose pose = Pose::idle;
    bool facing_right = true;
};

/// Owns a world and everything about its run. Use it from one thread; it writes files on another of its own.
///
/// A tick is named by how many have finished, so "at tick 0" is the start and `world().ticks()` is the present.
/// If a mod's hook fails, crashes or hangs, the session goes back to the last good tick and carries on in a world
/// without that mod and its dependants. A Fault of the engine's, the program's or an essential mod's is thrown, with
/// the world at the last good tick.
class Session {
public:
    static constexpr int slot_count = 10;

    /// Resumes the level's save, if there is one. Trouble with the data folder is a message, never an exception.
    /// Throws if one of the level's `required_mods` is not in its world.
    explicit Session(Level level, const SessionOptions& options = {});
    explicit Session(std::shared_ptr<const Level> level, const SessionOptions& options = {});
    Session(Session&& other) noexcept;
    Session& operator=(Session&& other) noexcept;
    /// Saves, and waits for the disk.
    ~Session();

    /// Read it, and add local objects to it. Other changes made through it are not recorded, so a seek loses them.
    [[nodiscard]] World& world();
    [[nodiscard]] const World& world() const;
    /// Grows whenever `world()` is replaced, which any call that is not const may do. References, views and local
    /// objects of the old world are then gone: ask for `world()` again and add them anew.
    [[nodiscard]] std::uint64_t world_generation() const;
    /// Lines to show the player, each given once. They include the world's reports.
    std::vector<std::string> take_messages();

    // Advancing

    /// Call 60 times a second. Unless paused, it runs one live tick, or as many of a file's as the speed and the
    /// breakpoints ask for. It also picks up changes to that file.
    void frame(Buttons buttons = {});
    /// Runs one tick, paused or not. A live tick is recorded, with what local input behaviours added, in place of
    /// whatever lay ahead. In playback `input` is ignored, and the result is false at the end of the file.
    bool tick(const TickInput& input = {});
    [[nodiscard]] bool paused() const;
    void set_paused(bool paused);

    // The timeline. Moving along it makes no sound, and marks a live run as practised.

    /// How far back it goes: to the start, or to where a mod was switched off or a save was resumed under other rules.
    /// The first seek or `explain` that goes back past a resumed save runs all the ticks before it, once.
    [[nodiscard]] std::int64_t first_tick() const;
    /// The end of the file, or the furthest tick that has been played and not played over.
    [[nodiscard]] std::int64_t last_tick() const;
    /// Goes to the nearest tick of the timeline.
    void seek(std::int64_t tick);
    void rewind(std::int64_t ticks = 1);
    /// Runs a tick again on a copy of the world, and marks nothing. Throws unless first_tick() < tick <= last_tick().
    [[nodiscard]] TickAccount explain(std::int64_t tick);

    // Playback

    /// Plays an input file from its start, under a replay's own settings and mods. The live run waits, and its save is
    /// not touched. Throws, and changes nothing, if the file is bad.
    void play(const std::filesystem::path& file);
    void play(const InputFile& inputs);
    /// Whether ticks come from a file. Devices should press nothing then: a tick that they change is run again.
    [[nodiscard]] bool playing() const;
    /// Ticks per frame of playback; kept between 1/64 and 1024.
    [[nodiscard]] double speed() const;
    void set_speed(double speed);
    /// Those of the file. Playback runs fast up to the last, and pauses there, at forced ones and at the file's end.
    [[nodiscard]] std::span<const Breakpoint> breakpoints() const;
    /// The first tick at which the world was seen to differ from a hash or a claim in the replay.
    [[nodiscard]] std::optional<std::int64_t> desync() const;
    /// Goes on live from this tick of the file. That run is recorded as a replay, but does not replace the save.
    void take_over();
    /// Leaves the file, or the practice, for the live run.
    void stop_playing();

    // Practice

    /// Goes on in a copy of the live run, which waits unmarked. It does nothing during playback or practice.
    void practise();
    /// Whether ticks go to such a copy, or to a run that was taken over from a file.
    [[nodiscard]] bool practising() const;
    /// Slots count from 0, and last until the run ends or a mod is switched off. Saving one marks nothing.
    void save_slot(int slot);
    /// Brings back the slot's state and the timeline that led to it. False if the slot is empty.
    bool load_slot(int slot);
    /// The tick that a slot holds.
    [[nodiscard]] std::optional<std::int64_t> slot_tick(int slot) const;
    /// Takes one tick to put a fresh player where it can stand on a screen (from 0). Takes over from a file.
    /// False, with a message, if there is no such place.
    bool go_to_screen(int screen);

    // Edits. They are part of the run from this tick on, so seeks and replays repeat them. A bad name or value throws.

    void enable_step(const std::string& name, bool enabled);
    void set_tunable(const std::string& name, float value);
    /// Goes on from the present state in another version of the level, with the player left in place. That marks the
    /// run, and the timeline then begins here. Throws, and changes nothing, if no world can be made of it.
    void set_level(Level level);
    /// Marks the run as assisted, for help that the session cannot see, such as a slower game.
    void mark_assisted();

    // Mods. `Settings{world()}.list()` and `Input{world()}.buttons()` say what there is. A bad name or value throws.

    /// Remembers it in the data folder, for later runs. A setting of the simulation is also an edit of this run.
    void set_setting(const std::string& name, float value);
    /// Remembers it in the data folder. An empty key is none.
    void bind_button(const std::string& name, const std::string& key);
    /// Queues an event for the next live tick. Any thread may call this. False if 256 are waiting already.
    bool post(OutsideEvent event);
    /// Goes on from the present state with other mods, or other builds of them, in the order given. That marks the run,
    /// and the timeline then begins here. If some mod cannot be set up, it changes nothing and says which.
    /// ModWatcher does this for mods in folders.
    std::vector<ModFailure> set_mods(const std::vector<ModCode>& mods);
    /// Those of the live run. In playback `world()` has the replay's.
    [[nodiscard]] const std::vector<ModCode>& mods() const;
    /// The mods that were left out at the start, or have been switched off since.
    [[nodiscard]] const std::vector<ModFailure>& mod_failures() const;

    // Runs and records

    /// Ends any playback, writes the live run's replay and starts again.
    void new_run();
    [[nodiscard]] Statistics statistics() const;
    /// Whether a run is being played again on another thread, to prove it. The next four wait for that, so a front end
    /// does without them meanwhile.
    [[nodiscard]] bool proving() const;
    [[nodiscard]] Marks marks() const;
    /// How many ticks the fastest proven win took.
    [[nodiscard]] std::optional<std::int64_t> best_ticks() const;
    /// Where that run was after `tick` ticks; after its end, where it won.
    [[nodiscard]] std::optional<Ghost> ghost(std::int64_t tick);
    /// One for each of the level's areas.
    [[nodiscard]] std::vector<Split> splits() const;

    /// Starts a save and the writing of the replay, and waits for both. False if either failed, or was not allowed.
    bool flush();
    /// Where the save and the present run's replay go. Empty without a data folder.
    [[nodiscard]] std::filesystem::path save_path() const;
    [[nodiscard]] std::filesystem::path replay_path() const;
    /// Writes the run so far as a replay in any folder, and gives the file. Throws if it cannot.
    std::filesystem::path write_replay(const std::filesystem::path& folder) const;

private:
    friend host::SessionState;
    std::unique_ptr<host::SessionState> state_;
};

} // namespace steeple
