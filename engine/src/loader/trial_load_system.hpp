// What trial_load.cpp needs of each operating system.
#pragma once

#include <cstdint>
#include <string_view>

namespace steeple::host {

/// The child's whole command line.
inline constexpr std::string_view trial_command = "steeple --try-libraries";

/// This program, started again with that command line, and with pipes for its standard input and output.
class TrialChild {
public:
    /// If it cannot be started, it gives no answers.
    TrialChild();
    TrialChild(const TrialChild&) = delete;
    ~TrialChild();

    int requests = -1;
    int answers = -1;

private:
    std::intptr_t process_ = 0;
    /// The child's end of `requests`. While it is open, writing to a dead child raises no signal.
    [[maybe_unused]] int far_end_ = -1;
};

/// False unless this process is such a child. If it is, a crash from now on ends it at once and in silence.
bool become_trial_child();
/// The file that swallows what is written to it.
const char* null_device();
/// With no exit handlers and no destructors.
[[noreturn]] void end_trial_child();

} // namespace steeple::host
