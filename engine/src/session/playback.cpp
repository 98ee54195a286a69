#include "session/playback.hpp"

#include <steeple/strings.hpp>

namespace steeple::host {
namespace {

constexpr int frames_between_polls = 6;
/// "As fast as possible" still leaves time to draw: these take a few milliseconds.
constexpr std::int64_t silent_speed = 4096;

} // namespace

Playback::Playback(const InputFile& inputs)
    : sources_{inputs.sources}, breakpoints_{inputs.breakpoints}, lines_{inputs.lines}, comments_{inputs.comments} {}

std::optional<FilePlace> Playback::place_of(std::int64_t tick) const {
    const auto line = std::ranges::lower_bound(lines_, tick, {}, &LinePlace::tick);
    if (line == lines_.begin() || line[-1].source >= sources_.size()) return {};
    const auto comment = std::ranges::lower_bound(comments_, tick, {}, &InputComment::tick);
    const std::string_view label = comment == comments_.begin() ? "" : trim(comment[-1].text);
    return FilePlace{sources_[line[-1].source], line[-1].line, std::string{label.starts_with("steeple ") ? "" : label}};
}

InputFile Playback::read() {
    InputFile inputs = load_inputs(sources_.front());
    if (std::exchange(sources_, inputs.sources) != sources_) watch_ = {stamps_of(sources_), FileWatch::Files::together};
    breakpoints_ = inputs.breakpoints;
    lines_ = inputs.lines;
    comments_ = inputs.comments;
    failure_.clear();
    return inputs;
}

std::optional<InputFile> Playback::poll() {
    if (--frames_to_poll_ > 0) return std::nullopt;
    frames_to_poll_ = frames_between_polls;
    // After a failure the cure may be in a file that is not yet among the sources.
    if (!watch_.look(stamps_of(sources_)) && failure_.empty()) return std::nullopt;
    try {
        return read();
    } catch (const Error& error) {
        if (std::exchange(failure_, error.what()) != failure_) throw;
        return std::nullopt;
    }
}

bool Playback::play_frame(Timeline& timeline, double speed) {
    const std::int64_t now = timeline.now();
    const auto next = std::find_if(breakpoints_.begin(), breakpoints_.end(), [&](auto& it) { return it.tick > now; });
    if (next == breakpoints_.end()) {
        for (owed_ += speed; owed_ >= 1; owed_ -= 1)
            if (timeline.now() < timeline.last_tick()) timeline.play_tick();
        return timeline.now() < timeline.last_tick();
    }

    const std::int64_t pace = next->speed > 0 ? std::min<std::int64_t>(next->speed, silent_speed) : silent_speed;
    timeline.seek(std::min(now + pace, next->tick));
    const auto pauses_here = [&](const Breakpoint& it) {
        return it.tick == timeline.now() && (it.forced || &it == &breakpoints_.back());
    };
    return timeline.now() < timeline.last_tick() && std::none_of(next, breakpoints_.end(), pauses_here);
}

} // namespace steeple::host
