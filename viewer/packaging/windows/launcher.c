/* NAME.com runs the NAME.exe beside it, and waits. A shell does not wait for a window program, nor see its
 * exit status, but given a bare name it prefers the .com. */
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

#define MOST_LETTERS 32768
#define CANNOT_RUN 127

/* Ctrl-C is for the program, which shares the console. */
static BOOL WINAPI leave_to_program(DWORD event) {
    (void)event;
    return TRUE;
}

int main(void) {
    static wchar_t program[MOST_LETTERS];
    const DWORD length = GetModuleFileNameW(NULL, program, MOST_LETTERS);
    if (length < 3) return CANNOT_RUN;
    wcscpy(program + length - 3, L"exe");

    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION process;
    SetConsoleCtrlHandler(leave_to_program, TRUE);
    if (!CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &process)) {
        fputs("The .exe of the same name must be beside this file.\n", stderr);
        return CANNOT_RUN;
    }
    DWORD status = CANNOT_RUN;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    return (int)status;
}
