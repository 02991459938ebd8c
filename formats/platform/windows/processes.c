#include "formats/platform/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "formats/base/buffer.h"

#define PIPE_BYTES (1 << 20)
#define MOST_COMMAND_LETTERS 32768

/* A global, since a console's handler can be given nothing else. */
static atomic_bool interrupted;

bool os_pipe(int ends[2]) {
    return _pipe(ends, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) == 0;
}

/* Left to search, Windows would try the working folder, where someone else's replays may have brought a
 * program along. Empty if there is none. */
static Path find_program(const char *name) {
    const Path file = path_with_suffix(name, ".exe");
    Path found = path_beside(platform_program_path().text, file.text);
    for (const wchar_t *folders = _wgetenv(L"PATH"); platform_file_facts(found.text).kind != FILE_REGULAR;) {
        if (!folders || !*folders) return (Path){""};
        WidePath folder = {L""};
        size_t length = 0;
        for (; *folders && *folders != L';'; folders++) {
            if (*folders != L'"' && length < LIMIT_PATH_BYTES) folder.text[length++] = *folders;
        }
        folders += *folders == L';';
        const Path narrow = narrow_text(folder.text);
        if (path_is_absolute(narrow.text)) found = path_join(narrow.text, file.text);
    }
    return found;
}

/* As the C library of the program will take it apart: backslashes count only before a quote. */
static void write_argument(TextBuffer *line, const char *argument) {
    buffer_add(line, line->length > 0 ? " \"" : "\"");
    while (*argument) {
        const size_t slashes = strspn(argument, "\\");
        buffer_add_bytes(line, argument, slashes);
        if (argument[slashes] == '"' || !argument[slashes]) buffer_add_bytes(line, argument, slashes);
        argument += slashes;
        if (*argument == '"') buffer_add(line, "\\");
        if (*argument) buffer_add_bytes(line, argument++, 1);
    }
    buffer_add(line, "\"");
}

static HANDLE inheritable(int descriptor) {
    SetHandleInformation(handle_of(descriptor), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle_of(descriptor);
}

int os_spawn(int64_t *id, const char *const *arguments, int input, int output) {
    const Path program = find_program(arguments[0]);
    if (!program.text[0]) return ENOENT;
    TextBuffer line = {0};
    for (const char *const *argument = arguments; *argument; argument++) write_argument(&line, *argument);
    wchar_t command[MOST_COMMAND_LETTERS];
    const bool fits =
        !line.failed && MultiByteToWideChar(CP_UTF8, 0, line.text, -1, command, MOST_COMMAND_LETTERS);
    buffer_free(&line);
    if (!fits) return E2BIG;

    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = inheritable(input),
                          .hStdOutput = inheritable(output),
                          .hStdError = handle_of(output)};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(wide_text(program.text).text, command, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL,
                        &start, &process)) {
        fail_as_windows_did();
        return errno;
    }
    CloseHandle(process.hThread);
    *id = HandleToLong(process.hProcess);
    return 0;
}

bool os_wait(int64_t id) {
    HANDLE process = LongToHandle((long)id);
    DWORD status = 1;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return status == 0;
}

void os_kill(int64_t id) {
    TerminateProcess(LongToHandle((long)id), 1);
}

static BOOL WINAPI note_interrupt(DWORD event) {
    atomic_store(&interrupted, true);
    /* When its console closes, a process lives only until this returns, or for five seconds. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

void platform_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool platform_interrupted(void) {
    return atomic_load(&interrupted);
}

bool platform_was_started_from_icon(void) {
    return platform_open_file_facts(stderr).kind == FILE_MISSING;
}

size_t platform_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
