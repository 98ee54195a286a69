#pragma once

#include <steeple/input_file.hpp>

namespace steeple::benchmark {

/// One for each tick of a conformance scene.
inline std::vector<TickInput> scene_inputs(const std::filesystem::path& folder) {
    std::vector<TickInput> ticks;
    for (const InputSpan& span : load_inputs(folder / "inputs.tas").spans)
        ticks.insert(ticks.end(), span.ticks, span.input);
    return ticks;
}

} // namespace steeple::benchmark
