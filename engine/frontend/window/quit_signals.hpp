// Lets the game save before it obeys a signal to end.
#pragma once

#include <memory>

namespace steeple::host {

/// Catches SIGINT, SIGTERM and SIGHUP while it lives. A second SIGINT ends the process at once, in case a mod hangs.
/// On Windows they are Ctrl-C and the closing of the console.
class QuitSignals {
public:
    QuitSignals();
    QuitSignals(const QuitSignals&) = delete;
    ~QuitSignals();

    [[nodiscard]] bool received() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace steeple::host
