#pragma once

#include <fcntl.h>
#include <unistd.h>

namespace steeple::host {

/// While it lives, what is written to standard error is lost. ALSA prints pages there as it looks for a device.
class MutedStderr {
public:
    MutedStderr() {
        const int nowhere = open("/dev/null", O_WRONLY);
        if (nowhere < 0) return;
        if (saved_ >= 0) dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    MutedStderr(const MutedStderr&) = delete;
    ~MutedStderr() {
        if (saved_ < 0) return;
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }

private:
    int saved_ = dup(STDERR_FILENO);
};

} // namespace steeple::host
