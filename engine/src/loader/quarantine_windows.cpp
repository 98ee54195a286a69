#include "base/windows.hpp"
#include "crash/imports.hpp"
#include "loader/quarantine_system.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

namespace steeple::host {
namespace {

/// Another compiler's runtime would end the process without asking ours.
[[noreturn]] void contained_abort() {
    std::raise(SIGABRT);
    std::abort();
}

BOOL WINAPI noted_terminate_process(HANDLE process, UINT status) {
    if (GetProcessId(process) == GetCurrentProcessId()) announce_exit();
    return TerminateProcess(process, status);
}

[[noreturn]] void noted_exit_process(UINT status) {
    announce_exit();
    ExitProcess(status);
}

} // namespace

int create_file_now(const char* path) noexcept {
    return _open(path, _O_WRONLY | _O_CREAT | _O_TRUNC | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}
bool make_folder_now(const char* path) noexcept { return mkdir(path) == 0; }

void note_exits(CodeRange library) {
    redirect_import(library, "abort", contained_abort);
    redirect_import(library, "exit", &noted_exit<std::exit>);
    for (const char* name : {"_exit", "_Exit", "quick_exit"}) redirect_import(library, name, &noted_exit<_exit>);
    redirect_import(library, "ExitProcess", noted_exit_process);
    redirect_import(library, "TerminateProcess", noted_terminate_process);
    redirect_import(library, "raise", noted_raise);
}

bool is_deadly(int signal) {
    const auto handler = std::signal(signal, SIG_IGN);
    if (handler != SIG_ERR) std::signal(signal, handler);
    return handler == SIG_DFL;
}

} // namespace steeple::host
