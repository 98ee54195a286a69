// For those who write input files: where playback is, and writing a run back.
#include "base/durable_file.hpp"
#include "base/text_file.hpp"
#include "inputs/input_file_line.hpp"
#include "session/session_state.hpp"

#include <steeple/strings.hpp>

#include <fmt/format.h>

namespace steeple {

std::optional<FilePlace> Session::file_place() const {
    return playing() ? state_->playback->place_of(world().ticks()) : std::nullopt;
}

void Session::play_past_end() {
    if (!playing() || world().ticks() < last_tick()) return;
    set_paused(false);
    state_->run().timeline.record_tick({});
}

std::filesystem::path Session::write_back() {
    const std::filesystem::path file = state_->taken_over;
    if (file.empty()) throw Error{"There is no file to write to. Play one, and take over."};
    const InputFile old = load_inputs(file);
    const host::Recording written = host::read_replay(old).recording;
    const host::Recording played = state_->run().replay().recording;

    // Whole lines are kept, with their comments and Read lines, for as long as they give the same ticks.
    const auto is_kept = [&](const LinePlace& line) {
        return line.tick <= played.ticks() && written.slice(0, line.tick).is_start_of(played);
    };
    std::vector<LinePlace> lines = old.lines;
    lines.erase(std::unique(lines.begin(), lines.end(), [](auto& a, auto& b) { return a.outer_line == b.outer_line; }),
                lines.end());
    lines.push_back({written.ticks(), 0, 0, UINT32_MAX});
    const LinePlace first_new = std::partition_point(lines.begin(), lines.end(), is_kept)[-1];

    const std::string old_text = host::read_text(file, host::input_size_limit);
    std::string text;
    std::string_view rest = old_text;
    for (std::uint32_t number = 1; number < first_new.outer_line && !rest.empty(); ++number) {
        const std::string_view line = take_until(rest, '\n');
        const auto is_claim = [&](const char* word) { return line.starts_with(fmt::format("# steeple {} ", word)); };
        if (!is_claim("won") && !is_claim("split")) text.append(line) += '\n';
    }
    InputFile added;
    added.spans = played.slice(first_new.tick, played.ticks()).spans();

    std::filesystem::path copy;
    std::error_code ignored;
    for (int number = 1; copy.empty() || exists(copy, ignored); ++number)
        copy = file.parent_path() / fmt::format("{}.old{}.tas", file.stem().string(), number);
    host::write_durably(file, text + format_inputs(added), copy);
    return copy;
}

} // namespace steeple
