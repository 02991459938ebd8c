#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "formats/platform/desktop/os.h"

/* On a thread of its own, so that a talkative process never waits for us while we wait for it. */
static void read_printed(void *context) {
    Process *process = context;
    const size_t room = sizeof process->printed - 1, half = sizeof process->printed / 2;
    size_t length = 0;
    for (;;) {
        if (length == room) {
            memmove(process->printed, process->printed + room - half, half);
            length = half;
        }
        const ssize_t count = read(process->output, process->printed + length, (unsigned)(room - length));
        if (count == 0 || (count < 0 && errno != EINTR)) break;
        if (count > 0) length += (size_t)count;
    }
    process->printed[length] = '\0';
}

static void close_files(Process *process) {
    if (process->input) fclose(process->input);
    thread_join(process->reader);
    if (process->output >= 0) close(process->output);
    process->id = 0;
    process->input = NULL;
    process->reader = NULL;
    process->output = -1;
}

bool process_start(Process *process, const char *const *arguments) {
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    memset(process, 0, sizeof *process);
    if (os_pipe(input) && os_pipe(output)) process->input = fdopen(input[1], "wb");
    int error = process->input ? 0 : errno;
    process->output = output[0];
    if (process->input) {
        process->reader = thread_start(read_printed, process);
        error = process->reader ? os_spawn(&process->id, arguments, input[0], output[1]) : EAGAIN;
    }
    if (input[0] >= 0) close(input[0]);
    if (input[1] >= 0 && !process->input) close(input[1]);
    if (output[1] >= 0) close(output[1]);
    if (error) close_files(process);
    errno = error;
    return !error;
}

bool process_finish(Process *process) {
    const bool took_it_all = !ferror(process->input) && fflush(process->input) == 0;
    fclose(process->input);
    process->input = NULL;
    const bool succeeded = os_wait(process->id);
    close_files(process);
    return took_it_all && succeeded;
}

void process_kill(Process *process) {
    if (process->id <= 0) return;
    os_kill(process->id);
    os_wait(process->id);
    close_files(process);
}
