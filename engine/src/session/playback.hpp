#pragma once

#include "base/file_watch.hpp"
#include "session/session_tools.hpp"
#include "session/timeline.hpp"

namespace steeple::host {

/// The file that is being played: its breakpoints, the pace they ask for, and whether it has been edited.
class Playback {
public:
    explicit Playback(const InputFile& inputs);

    [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
    /// Empty for inputs that come from no file.
    [[nodiscard]] std::filesystem::path file() const { return sources_.empty() ? "" : sources_.front(); }
    [[nodiscard]] std::optional<FilePlace> place_of(std::int64_t tick) const;

    /// Plays one frame's ticks. False if playback should pause.
    bool play_frame(Timeline& timeline, double speed);
    /// Call once a frame. Gives the file's new contents if it or an include has changed, and throws if they are bad.
    std::optional<InputFile> poll();

private:
    InputFile read();

    /// The file itself comes first.
    std::vector<std::filesystem::path> sources_;
    FileWatch watch_{stamps_of(sources_), FileWatch::Files::together};
    std::vector<Breakpoint> breakpoints_;
    std::vector<LinePlace> lines_;
    std::vector<InputComment> comments_;
    /// Why the file could not be read the last time, if it could not.
    std::string failure_;
    int frames_to_poll_ = 0;
    /// The part of a tick that slow playback has saved up.
    double owed_ = 0;
};

} // namespace steeple::host
