#include "formats/platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* A global, since a signal handler can be given nothing else. */
static atomic_bool interrupted;

static int spawn(pid_t *id, const char *const *arguments, int input, int errors) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, errors, STDOUT_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    if (!error) error = posix_spawnp(id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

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
        const ssize_t count = read(process->output, process->printed + length, room - length);
        if (count == 0 || (count < 0 && errno != EINTR)) break;
        if (count > 0) length += (size_t)count;
    }
    process->printed[length] = '\0';
}

static bool open_pipe(int ends[2]) {
    if (pipe(ends) != 0) return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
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
    pid_t id = 0;
    memset(process, 0, sizeof *process);
    if (open_pipe(input) && open_pipe(output)) process->input = fdopen(input[1], "wb");
    int error = process->input ? 0 : errno;
    process->output = output[0];
    if (process->input) {
        process->reader = thread_start(read_printed, process);
        error = process->reader ? spawn(&id, arguments, input[0], output[1]) : EAGAIN;
    }
    if (input[0] >= 0) close(input[0]);
    if (input[1] >= 0 && !process->input) close(input[1]);
    if (output[1] >= 0) close(output[1]);
    process->id = id;
    if (error) close_files(process);
    errno = error;
    return !error;
}

static bool wait_for_success(const Process *process) {
    int status = 0;
    while (waitpid((pid_t)process->id, &status, 0) < 0) {
        if (errno != EINTR) return false;
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

bool process_finish(Process *process) {
    const bool took_it_all = !ferror(process->input) && fflush(process->input) == 0;
    fclose(process->input);
    process->input = NULL;
    const bool succeeded = wait_for_success(process);
    close_files(process);
    return took_it_all && succeeded;
}

void process_kill(Process *process) {
    if (process->id <= 0) return;
    kill((pid_t)process->id, SIGKILL);
    wait_for_success(process);
    close_files(process);
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    atomic_store(&interrupted, true);
}

void platform_catch_interrupts(void) {
    /* No SA_RESTART, so that a blocked read or write gives up too. */
    const struct sigaction note = {.sa_handler = note_interrupt}, ignore = {.sa_handler = SIG_IGN};
    sigaction(SIGINT, &note, NULL);
    sigaction(SIGTERM, &note, NULL);
    sigaction(SIGHUP, &note, NULL);
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);
}

bool platform_interrupted(void) {
    return atomic_load(&interrupted);
}
