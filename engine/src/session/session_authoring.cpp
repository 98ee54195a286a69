// For those who write input files: where playback is, and writing a run back.
#include "base/durable_file.hpp"
#include "base/text_file.hpp"
#include "inputs/input_file_line.hpp"
#include "session/session_state.hpp"

#include <steeple/strings.hpp>

#include <fmt/format.h>

namespace steeple::host {

std::optional<FilePlace> file_place(const Session& session) {
    return session.playing() ? SessionState::of(session).playback->place_of(session.world().ticks()) : std::nullopt;
}

void play_past_end(Session& session) {
    if (!session.playing() || session.world().ticks() < session.last_tick()) return;
    session.set_paused(false);
    SessionState::of(session).run().timeline.record_tick({});
}

std::filesystem::path write_back(Session& session) {
    const SessionState& state = SessionState::of(session);
    const std::filesystem::path file = state.taken_over;
    if (file.empty()) throw Error{"There is no file to write to. Play one, and take over."};
    const InputFile old = load_inputs(file);
    const Recording written = read_replay(old).recording;
    const Recording played = state.run().replay().recording;

    // Whole lines are kept, with their comments and Read lines, for as long as they give the same ticks.
    const auto is_kept = [&](const LinePlace& line) {
        return line.tick <= played.ticks() && written.slice(0, line.tick).is_start_of(played);
    };
    std::vector<LinePlace> lines = old.lines;
    lines.erase(std::unique(lines.begin(), lines.end(), [](auto& a, auto& b) { return a.outer_line == b.outer_line; }),
                lines.end());
    lines.push_back({written.ticks(), 0, 0, UINT32_MAX});
    const LinePlace first_new = std::partition_point(lines.begin(), lines.end(), is_kept)[-1];

    const std::string old_text = read_text(file, input_size_limit);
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
    write_durably(file, text + format_inputs(added), copy);
    return copy;
}

} // namespace steeple::host
