// A save, and its text. docs/saves-and-replays.md gives the format.
#pragma once

#include "inputs/replay.hpp"

namespace steeple::host {

inline constexpr std::int64_t save_format = 2;
inline constexpr std::size_t save_size_limit = std::size_t{1} << 30U;
/// A run's inputs are kept in parts of this many ticks. Only the last, unfinished one is inside the save, so a save
/// stays small however long its run.
inline constexpr std::int64_t ticks_per_part = 18000;

struct Save {
    /// The name of the run's replay, without its extension.
    std::string run_name;
    Statistics statistics;
    std::int64_t ticks = 0;
    /// The checksums of the finished parts, which name their files.
    std::vector<std::uint64_t> parts;
    /// What the run is played with, and the inputs after those parts.
    Replay tail;
    SavedState state;
};

class SaveIsNewer : public Error {
public:
    using Error::Error;
};

std::string format_save(const Save& save);
/// Throws SaveIsNewer, or else an Error that says what is wrong with the text.
Save parse_save(std::string_view text);

} // namespace steeple::host
