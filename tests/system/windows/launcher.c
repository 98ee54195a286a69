/* launcher PROGRAM ARGUMENTS: starts it with no console and no streams, and ends with its status. */
#include <stdio.h>
#include <windows.h>

int main(int count, char** words) {
    if (count != 3) return 100;
    FreeConsole();
    SetStdHandle(STD_INPUT_HANDLE, NULL);
    SetStdHandle(STD_OUTPUT_HANDLE, NULL);
    SetStdHandle(STD_ERROR_HANDLE, NULL);

    char line[1024];
    snprintf(line, sizeof line, "steeple %s", words[2]);
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    if (!CreateProcessA(words[1], line, NULL, NULL, FALSE, CREATE_NEW_CONSOLE, NULL, NULL, &start, &child)) return 101;
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 102;
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
