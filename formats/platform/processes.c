#include "formats/platform.h"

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

static void close_files(Process *process) {
    if (process->input) fclose(process->input);
    if (process->errors) fclose(process->errors);
    *process = (Process){0};
}

bool process_start(Process *process, const char *const *arguments) {
    int ends[2] = {-1, -1};
    pid_t id = 0;
    *process = (Process){.errors = platform_open_scratch()};
    if (process->errors && pipe(ends) == 0) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        process->input = fdopen(ends[1], "wb");
    }
    const int error = process->input ? spawn(&id, arguments, ends[0], fileno(process->errors)) : errno;
    if (ends[0] >= 0) close(ends[0]);
    if (ends[1] >= 0 && !process->input) close(ends[1]);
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

bool process_finish(Process *process, char *last_words, size_t size) {
    const bool took_it_all = !ferror(process->input) && fflush(process->input) == 0;
    fclose(process->input);
    process->input = NULL;
    const bool succeeded = wait_for_success(process);

    const int64_t excess = platform_open_file_facts(process->errors).size - (int64_t)(size - 1);
    platform_seek(process->errors, excess > 0 ? excess : 0);
    size_t length = fread(last_words, 1, size - 1, process->errors);
    while (length > 0 && last_words[length - 1] == '\n') length--;
    last_words[length] = '\0';
    for (char *at = strchr(last_words, '\n'); at; at = strchr(at, '\n')) *at = ' ';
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
