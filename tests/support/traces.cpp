#include "support/traces.hpp"

#include "support/paths.hpp"

#include <steeple/trace.hpp>

#include <sstream>

namespace steeple::test {
namespace {

std::vector<float> numbers_of(const std::string& row) {
    std::vector<float> numbers;
    std::istringstream cells{row};
    for (std::string cell; std::getline(cells, cell, ',');) numbers.push_back(std::stof(cell));
    return numbers;
}

} // namespace

std::vector<std::filesystem::path> conformance_scenes() {
    std::vector<std::filesystem::path> scenes{std::filesystem::directory_iterator{data_dir() / "conformance"}, {}};
    std::sort(scenes.begin(), scenes.end());
    return scenes;
}

std::string play_trace(World& world, const InputFile& inputs) {
    std::string trace{trace_header};
    for (const InputSpan& span : inputs.spans) {
        for (std::int64_t tick = 0; tick < span.ticks; ++tick) {
            apply(world, span.input);
            trace += trace_row(world);
        }
    }
    return trace;
}

std::string trace_difference(const std::string& actual, const std::string& expected) {
    std::istringstream actual_rows{actual};
    std::istringstream expected_rows{expected};
    for (bool header = true; actual_rows || expected_rows; header = false) {
        std::string got;
        std::string wanted;
        std::getline(actual_rows, got);
        std::getline(expected_rows, wanted);
        if (got != wanted && (header || numbers_of(got) != numbers_of(wanted)))
            return "got '" + got + "' instead of '" + wanted + "'";
    }
    return "";
}

} // namespace steeple::test
