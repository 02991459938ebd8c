/* Where trailback.exe and heist.exe start. They are window programs, so that a double click opens no console.
 * This gives their own `main`, renamed by the build, what it has on other systems: arguments in UTF-8, and
 * standard streams that carry bytes unchanged, to the console that started them if there is one. */
#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#define BUFFER_BYTES 65536

int program_main(int count, char **words);
int wmain(int count, wchar_t **wide_words);

static bool leads_somewhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

static void join_console(void) {
    const struct {
        FILE *file;
        bool is_given;
        const char *console, *mode;
    } streams[] = {{stdin, leads_somewhere(STD_INPUT_HANDLE), "CONIN$", "rb"},
                   {stdout, leads_somewhere(STD_OUTPUT_HANDLE), "CONOUT$", "w+b"},
                   {stderr, leads_somewhere(STD_ERROR_HANDLE), "CONOUT$", "w+b"}};
    const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS);
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        FILE *file = streams[i].file;
        if (has_console && !streams[i].is_given && !freopen(streams[i].console, streams[i].mode, file))
            continue;
        if (_fileno(file) < 0) continue;
        _setmode(_fileno(file), _O_BINARY);
        /* Unbuffered, they would go out a byte at a time, which a console cannot put together as UTF-8. */
        if (file != stdin) setvbuf(file, NULL, _IOFBF, BUFFER_BYTES);
        /* The progress bar erases its line with an escape sequence. */
        HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file)); /* NOLINT(performance-no-int-to-ptr) */
        DWORD mode = 0;
        if (file != stdin && GetConsoleMode(handle, &mode))
            SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

/* NULL when memory ran out. */
static char *in_utf8(const wchar_t *wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text) WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

int wmain(int count, wchar_t **wide_words) {
    join_console();
    const UINT usual_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);

    char **words = calloc((size_t)count + 1, sizeof *words);
    int converted = 0;
    while (words && converted < count && (words[converted] = in_utf8(wide_words[converted]))) converted++;
    const int status = converted == count ? program_main(count, words) : EXIT_FAILURE;
    while (converted > 0) free(words[--converted]);
    free(words);

    fflush(NULL);
    SetConsoleOutputCP(usual_page);
    return status;
}
