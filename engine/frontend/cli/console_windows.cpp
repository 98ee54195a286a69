// steeple.exe begins with no console, and with no standard streams unless they are redirected.
#include "frontend/cli/console.hpp"

#include <cstdio>

#include <windows.h>

namespace steeple::cli {

Console::Console() {
    const auto is_open = [](DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; };
    const bool has_output = is_open(STD_OUTPUT_HANDLE), has_errors = is_open(STD_ERROR_HANDLE);
    const bool has_shell = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    if (!has_output) std::freopen(has_shell ? "CONOUT$" : "NUL", "w", stdout);
    if (!has_errors) std::freopen(has_shell ? "CONOUT$" : "NUL", "w", stderr);
    is_unseen_ = !has_errors && !has_shell;
}

void Console::alert(const std::string& message) const {
    if (is_unseen_) MessageBoxA(nullptr, message.c_str(), "The game has stopped", MB_ICONERROR);
}

} // namespace steeple::cli
