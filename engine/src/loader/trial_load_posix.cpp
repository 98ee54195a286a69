#include "loader/trial_load_system.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <string>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace steeple::host {

TrialChild::TrialChild() {
    std::array<int, 2> in{-1, -1}, out{-1, -1};
    const bool has_pipes = pipe2(in.data(), O_CLOEXEC) == 0 && pipe2(out.data(), O_CLOEXEC) == 0;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, out[1], STDOUT_FILENO);
    // In a group of its own, since a Ctrl-C that reached it would be taken for the library's doing.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    std::string command{trial_command};
    const std::array<char*, 2> arguments{command.data(), nullptr};
    pid_t child = 0;
    if (has_pipes && posix_spawn(&child, "/proc/self/exe", &streams, &attributes, arguments.data(), environ) == 0)
        process_ = child;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    close(out[1]);
    far_end_ = in[0];
    requests = in[1];
    answers = out[0];
}

TrialChild::~TrialChild() {
    const auto child = static_cast<pid_t>(process_);
    if (child != 0) kill(child, SIGKILL);
    for (const int end : {requests, answers, far_end_}) close(end);
    while (child != 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool become_trial_child() {
    if (program_invocation_name != trial_command) return false;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) std::signal(signal, _exit);
    return true;
}

const char* null_device() { return "/dev/null"; }
void end_trial_child() { _exit(0); }

} // namespace steeple::host
