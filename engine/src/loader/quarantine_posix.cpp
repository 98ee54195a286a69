#include "crash/imports.hpp"
#include "loader/quarantine_system.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace steeple::host {
namespace {

int noted_kill(pid_t target, int signal) {
    return noted_signal(signal, target <= 0 || target == getpid(), [=] { return kill(target, signal); });
}
int noted_pthread_kill(pthread_t thread, int signal) {
    return noted_signal(signal, true, [=] { return pthread_kill(thread, signal); });
}

} // namespace

int create_file_now(const char* path) noexcept { return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644); }
bool make_folder_now(const char* path) noexcept { return mkdir(path, 0777) == 0; }

void note_exits(CodeRange library) {
    redirect_import(library, "_exit", &noted_exit<_exit>);
    redirect_import(library, "_Exit", &noted_exit<_exit>);
    redirect_import(library, "quick_exit", &noted_exit<quick_exit>);
    redirect_import(library, "raise", noted_raise);
    redirect_import(library, "kill", noted_kill);
    redirect_import(library, "pthread_kill", noted_pthread_kill);
}

bool is_deadly(int signal) {
    constexpr std::array harmless{SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    struct sigaction action {};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL &&
           std::ranges::count(harmless, signal) == 0;
}

} // namespace steeple::host
