#pragma once

#include <steeple/input_file.hpp>

namespace steeple::test {

/// The folders of tests/data/conformance, each with a level, `inputs.tas` and `trace.csv`.
std::vector<std::filesystem::path> conformance_scenes();

/// Plays all of the inputs, and gives the trace with its header.
std::string play_trace(World& world, const InputFile& inputs);

/// "" if two traces hold the same float32 numbers, and otherwise the first rows that differ.
std::string trace_difference(const std::string& actual, const std::string& expected);

} // namespace steeple::test
