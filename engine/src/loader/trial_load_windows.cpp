#include "base/system_paths.hpp"
#include "base/windows.hpp"
#include "loader/trial_load_system.hpp"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <io.h>

namespace steeple::host {

TrialChild::TrialChild() {
    constexpr unsigned pipe_size = 65536;
    std::array<int, 2> in{-1, -1}, out{-1, -1};
    const std::optional<std::filesystem::path> program = program_file();
    if (!program || _pipe(in.data(), pipe_size, _O_BINARY | _O_NOINHERIT) != 0 ||
        _pipe(out.data(), pipe_size, _O_BINARY | _O_NOINHERIT) != 0)
        return;
    const auto inherited = [](int descriptor) {
        const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        return handle;
    };
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = inherited(in[0]);
    startup.hStdOutput = startup.hStdError = inherited(out[1]);
    std::wstring command{trial_command.begin(), trial_command.end()};
    PROCESS_INFORMATION child{};
    if (CreateProcessW(program->c_str(), command.data(), nullptr, nullptr, TRUE, DETACHED_PROCESS, nullptr, nullptr,
                       &startup, &child) != 0) {
        CloseHandle(child.hThread);
        process_ = reinterpret_cast<std::intptr_t>(child.hProcess);
    }
    _close(in[0]);
    _close(out[1]);
    requests = in[1];
    answers = out[0];
}

TrialChild::~TrialChild() {
    if (const SystemHandle child = own_handle(reinterpret_cast<HANDLE>(process_))) {
        TerminateProcess(child.get(), 0);
        WaitForSingleObject(child.get(), INFINITE); // its working copies can then be removed
    }
    for (const int end : {requests, answers})
        if (end >= 0) _close(end);
}

bool become_trial_child() {
    if (GetCommandLineA() != trial_command) return false;
    // A crash must open no message box.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { return EXCEPTION_EXECUTE_HANDLER; });
    std::signal(SIGABRT, _exit);
    for (const int stream : {0, 1}) _setmode(stream, _O_BINARY);
    return true;
}

const char* null_device() { return "NUL"; }

void end_trial_child() {
    TerminateProcess(GetCurrentProcess(), 0);
    __builtin_unreachable();
}

} // namespace steeple::host
