#include "frontend/window/quit_signals.hpp"

#include <algorithm>
#include <csignal>
#include <vector>

namespace steeple::host {
namespace {

/// The handler records a signal by taking itself away, which needs no global and works on any thread.
void step_aside(int signal) { std::signal(signal, signal == SIGINT ? SIG_DFL : SIG_IGN); }

struct sigaction action_of(int signal) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    return action;
}

} // namespace

struct QuitSignals::State {
    std::vector<std::pair<int, struct sigaction>> replaced;
};

QuitSignals::QuitSignals() : state_{std::make_unique<State>()} {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const struct sigaction before = action_of(signal);
        if (signal == SIGHUP && before.sa_handler == SIG_IGN) continue; // started by nohup
        state_->replaced.emplace_back(signal, before);
        std::signal(signal, step_aside);
    }
}

QuitSignals::~QuitSignals() {
    for (const auto& [signal, action] : state_->replaced) sigaction(signal, &action, nullptr);
}

bool QuitSignals::received() const {
    return std::ranges::any_of(state_->replaced,
                               [](const auto& entry) { return action_of(entry.first).sa_handler != step_aside; });
}

} // namespace steeple::host
