#include "frontend/window/quit_signals.hpp"

#include "base/windows.hpp"

#include <atomic>

namespace steeple::host {

struct QuitSignals::State {
    /// The handler can be given nothing but through a global.
    static inline std::atomic<bool> received = false;

    /// It runs on a thread of its own. FALSE lets the process end.
    static BOOL WINAPI on_event(DWORD event) {
        const bool is_second = received.exchange(true);
        if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return is_second ? FALSE : TRUE;
        // After the other events the process ends as soon as this returns, so it gives the game the time to save.
        Sleep(4000);
        return FALSE;
    }
};

QuitSignals::QuitSignals() {
    State::received = false;
    SetConsoleCtrlHandler(State::on_event, TRUE);
}

QuitSignals::~QuitSignals() { SetConsoleCtrlHandler(State::on_event, FALSE); }

bool QuitSignals::received() const { return State::received; }

} // namespace steeple::host
