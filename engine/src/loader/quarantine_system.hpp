// What quarantine.cpp needs of each operating system, and what their stand-ins for deadly functions share.
#pragma once

#include "crash/crash_guard.hpp"

#include <csignal>

namespace steeple::host {

/// These two may be called from a signal handler. The first gives a descriptor or -1.
int create_file_now(const char* path) noexcept;
bool make_folder_now(const char* path) noexcept;

/// Has a library tell the listener before it ends the process.
void note_exits(CodeRange library);
/// Whether a signal that the process sends itself will end it.
bool is_deadly(int signal);

inline void announce_exit(ExitCause cause = ExitCause::exit) {
    ExitListener* exit_listener = CrashHandler::exit_listener();
    if (exit_listener == nullptr) return;
    exit_listener->may_exit(cause, nullptr);
    exit_listener->will_exit();
}

template <auto end_process>
[[noreturn]] void noted_exit(int status) {
    announce_exit();
    end_process(status);
    __builtin_unreachable();
}

template <class Send>
int noted_signal(int signal, bool to_this_process, const Send& send) {
    if (!to_this_process || !is_deadly(signal)) return send();
    announce_exit(ExitCause::signal);
    const int result = send();
    if (ExitListener* exit_listener = CrashHandler::exit_listener()) exit_listener->exit_averted(); // it was blocked
    return result;
}

inline int noted_raise(int signal) {
    return noted_signal(signal, true, [=] { return raise(signal); });
}

} // namespace steeple::host
