#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/platform/desktop/os.h"

extern char **environ;

/* A global, since a signal handler can be given nothing else. */
static atomic_bool interrupted;

bool os_pipe(int ends[2]) {
    if (pipe(ends) != 0) return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

int os_spawn(int64_t *id, const char *const *arguments, int input, int output) {
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (!error) error = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    *id = child;
    return error;
}

bool os_wait(int64_t id) {
    int status = 0;
    while (waitpid((pid_t)id, &status, 0) < 0) {
        if (errno != EINTR) return false;
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void os_kill(int64_t id) {
    kill((pid_t)id, SIGKILL);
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

/* A desktop's launcher leaves this mark, which a terminal started from it passes on. */
bool platform_was_started_from_icon(void) {
    return getenv("GIO_LAUNCHED_DESKTOP_FILE") && !platform_is_terminal(stderr) && !getenv("TERM");
}

size_t platform_core_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}
