// How a run's times and marks are put into words.
#pragma once

#include <steeple/canvas.hpp>
#include <steeple/session.hpp>

namespace steeple::host {

/// As in "practised, assisted". Empty for a run that can set a record.
std::string describe(const Marks& marks);
/// Changed rules do so only once the run is won, and has failed its proof.
bool rules_out_record(const Marks& marks, const WorldView& world);
/// How a split compares with the best run's, as in "-0:01.20". Empty unless both have it and they differ.
std::string describe_gap(const Split& split);
Pixel gap_colour(const Split& split);
/// The run's clock, which stops at the win.
std::int64_t run_time(const WorldView& world);

/// Whether the player has the stock way to jump, or a mod's version of it.
bool charges_jumps(const WorldView& world);

} // namespace steeple::host
