// What the front end does with a session, beyond its public interface.
#pragma once

#include <steeple/session.hpp>

namespace steeple::host {

/// Saves, and goes on as a new session of these would. If that throws, it goes on as it was.
void reopen(Session& session, std::shared_ptr<const Level> level, const SessionOptions& options);

/// In playback, as `Session::tick`, but it may run more ticks: none past `last`, or past one that emits an event.
bool play_ticks(Session& session, std::int64_t last);

// Writing input files

/// Where in its file a tick of playback is written.
struct FilePlace {
    std::filesystem::path file;
    std::uint32_t line = 0;
    /// The last comment before it.
    std::string label;
};

/// Of the last tick. Empty outside playback, and before the first.
std::optional<FilePlace> file_place(const Session& session);
/// At the end of the file, runs one more tick with no input, as for an ending.
void play_past_end(Session& session);
/// Writes the run that was taken over into its file, from the first line that differs, and gives the name of a copy of
/// the old file. Throws if no file has been taken over, or it cannot be read or written.
std::filesystem::path write_back(Session& session);

// Named slots, which last across runs. A name has 1 to 64 bytes. A bad name or file throws.

void save_named(Session& session, const std::string& name);
/// Goes on in the slot's run, as practice. False if there is no such slot.
bool load_named(Session& session, const std::string& name);
/// Sorted.
std::vector<std::string> named_slots(const Session& session);

// Racing. Rivals change nothing of the run.

inline constexpr int rival_limit = 8;

struct Rival {
    std::string name;
    Ghost ghost;
};

/// Replaces the rival of that name, if there is one.
void add_rival(Session& session, const std::string& name, const InputFile& inputs);
void remove_rival(Session& session, const std::string& name);
bool has_rival(const Session& session, const std::string& name);
/// Where each is after as many ticks as the session's world has run.
std::vector<Rival> rivals_of(Session& session);
/// The player's place on each tick so far, found by playing the run again. It ends where the inputs stop giving it.
std::vector<Ghost> path_of_run(const Session& session);

} // namespace steeple::host
