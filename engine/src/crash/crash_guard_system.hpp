// What crash_guard.cpp needs of each operating system.
#pragma once

#include "crash/crash_guard.hpp"

namespace steeple::host {

class CrashGuard::System {
public:
    /// The first CrashHandler calls one and the last the other, under a lock.
    static void take_faults();
    static void give_back_faults();
    /// Gives this thread room to handle the overflow of its stack.
    static void prepare_thread();
    /// From the watchdog: has the running thread escape, if `overdue_library` allows.
    static void nudge(CrashGuard& guard);
    /// On the running thread, once it has escaped.
    static void restore_thread(Cause cause);
    /// At once, with no exit handlers.
    static void end_process();

private:
    struct Handlers;
};

} // namespace steeple::host
