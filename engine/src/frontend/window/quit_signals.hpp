// Lets the game save before it obeys a signal to end.
#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace steeple::host {

/// Catches SIGINT, SIGTERM and SIGHUP while it lives. A second SIGINT ends the process at once, in case a mod hangs.
class QuitSignals {
public:
    QuitSignals();
    QuitSignals(const QuitSignals&) = delete;
    ~QuitSignals();

    [[nodiscard]] bool received() const;

private:
    std::vector<std::pair<int, struct sigaction>> replaced_;
};

} // namespace steeple::host
