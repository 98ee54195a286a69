// What death_notes.cpp needs of each operating system, and what their stand-ins for deadly functions share.
#pragma once

#include "support/crash_guard.hpp"

#include <csignal>

namespace steeple::host {

/// These two may be called from a signal handler. The first gives a descriptor or -1.
int create_file_now(const char* path) noexcept;
bool make_folder_now(const char* path) noexcept;

/// Has a library tell the witness before it ends the process. True if it can do that by sending a signal.
bool note_exits(CodeRange library);

inline void announce(Peril peril) {
    if (Witness* witness = CrashHandler::witness()) witness->may_die(peril, nullptr);
}

template <auto end_process>
[[noreturn]] void noted_exit(int status) {
    announce(Peril::exit);
    end_process(status);
    __builtin_unreachable();
}

template <class Send>
int noted_signal(bool to_this_process, const Send& send) {
    if (!to_this_process) return send();
    announce(Peril::signal);
    const int result = send();
    if (Witness* witness = CrashHandler::witness()) witness->survived();
    return result;
}

inline int noted_raise(int signal) {
    return noted_signal(signal != 0, [=] { return raise(signal); });
}
} // namespace steeple::host
