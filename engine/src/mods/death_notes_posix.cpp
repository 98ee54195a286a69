#include "mods/death_notes.hpp"
#include "mods/death_notes_system.hpp"
#include "mods/imports.hpp"
#include "world/mod_guard.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace steeple::host {
namespace {

int noted_kill(pid_t target, int signal) {
    return noted_signal(signal != 0 && (target <= 0 || target == getpid()), [=] { return kill(target, signal); });
}
int noted_pthread_kill(pthread_t thread, int signal) {
    return noted_signal(signal != 0, [=] { return pthread_kill(thread, signal); });
}

} // namespace

int create_file_now(const char* path) noexcept { return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644); }
bool make_folder_now(const char* path) noexcept { return mkdir(path, 0777) == 0; }

bool note_exits(CodeRange library) {
    redirect_import(library, "_exit", &noted_exit<_exit>);
    redirect_import(library, "_Exit", &noted_exit<_exit>);
    redirect_import(library, "quick_exit", &noted_exit<quick_exit>);
    bool sends_signals = redirect_import(library, "raise", noted_raise);
    sends_signals |= redirect_import(library, "kill", noted_kill);
    sends_signals |= redirect_import(library, "pthread_kill", noted_pthread_kill);
    return sends_signals;
}

bool survives_loading(const Build& /*build*/, const std::function<ModCode()>& open) {
    // Its exit status would not do, since the library may call exit(0).
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return true;
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) std::signal(signal, _exit);
        std::optional<ModCode> code;
        try {
            code = open();
        } catch (...) { // the parent will meet the same, and say so
        }
        _exit(write(ends[1], "!", 1) == 1 ? 0 : 1);
    }
    close(ends[1]);
    pollfd answer{ends[0], POLLIN, 0};
    const auto patience = static_cast<int>(setup_patience().count());
    while (poll(&answer, 1, patience) < 0 && errno == EINTR) {
    }
    close(ends[0]);
    if (child < 0) return true;
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    return (answer.revents & POLLIN) != 0;
}

} // namespace steeple::host
