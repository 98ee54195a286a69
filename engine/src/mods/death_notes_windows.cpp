#include "mods/death_notes.hpp"
#include "mods/death_notes_system.hpp"
#include "mods/imports.hpp"
#include "mods/library.hpp"
#include "support/system_paths.hpp"
#include "support/windows.hpp"
#include "world/mod_guard.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

/// With no fork, the child is this program again, with this and the library's path as its whole command line.
constexpr std::wstring_view trial_command = L"steeple --try-library ";
/// Not 0, since the library may call exit(0).
constexpr DWORD survived_status = 0x57EE;

/// Runs before `main`, so that no program has to know of it, and in the child never returns.
[[gnu::constructor]] void serve_as_trial() {
    const std::wstring_view command = GetCommandLineW();
    if (!command.starts_with(trial_command)) return;
    // A crash must open no message box.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { return EXCEPTION_EXECUTE_HANDLER; });
    std::signal(SIGABRT, _exit);
    try {
        open_mod_library(command.substr(trial_command.size()), true);
    } catch (...) { // the parent will meet the same, and say so
    }
    TerminateProcess(GetCurrentProcess(), survived_status);
}

/// Another compiler's runtime would end the process without asking ours.
[[noreturn]] void contained_abort() {
    std::raise(SIGABRT);
    std::abort();
}

BOOL WINAPI noted_terminate_process(HANDLE process, UINT status) {
    if (GetProcessId(process) == GetCurrentProcessId()) announce(Peril::exit);
    return TerminateProcess(process, status);
}

[[noreturn]] void noted_exit_process(UINT status) {
    announce(Peril::exit);
    ExitProcess(status);
}

} // namespace

int create_file_now(const char* path) noexcept {
    return _open(path, _O_WRONLY | _O_CREAT | _O_TRUNC | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}
bool make_folder_now(const char* path) noexcept { return mkdir(path) == 0; }

bool note_exits(CodeRange library) {
    redirect_import(library, "abort", contained_abort);
    redirect_import(library, "exit", &noted_exit<std::exit>);
    for (const char* name : {"_exit", "_Exit", "quick_exit"}) redirect_import(library, name, &noted_exit<_exit>);
    redirect_import(library, "ExitProcess", noted_exit_process);
    redirect_import(library, "TerminateProcess", noted_terminate_process);
    return redirect_import(library, "raise", noted_raise);
}

bool survives_loading(const Build& build, const std::function<ModCode()>& /*open*/) {
    const std::optional<fs::path> program = program_file();
    std::wstring command = build.file.native();
    command.insert(0, trial_command);
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION child{};
    if (!program || CreateProcessW(program->c_str(), command.data(), nullptr, nullptr, FALSE, DETACHED_PROCESS, nullptr,
                                   nullptr, &startup, &child) == 0)
        return true;
    const SystemHandle process = own_handle(child.hProcess);
    CloseHandle(child.hThread);
    if (WaitForSingleObject(process.get(), setup_patience().count()) != WAIT_OBJECT_0) {
        TerminateProcess(process.get(), 1);
        return false;
    }
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return status == survived_status;
}

} // namespace steeple::host
