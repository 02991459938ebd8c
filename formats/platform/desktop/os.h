/* The few calls in which POSIX and Windows differ, from which this folder makes the rest of platform.h.
 * Descriptors are the C library's. A failure is -1 or false, and leaves the reason in errno. */
#pragma once

#include "formats/platform/platform.h"

typedef enum {
    OS_READ,
    OS_READ_AT_ONCE, /* without waiting for a pipe's writer */
    OS_WRITE_DEVICE,
    OS_WRITE_NEW /* EEXIST if the name is taken */
} OsOpening;

/* In binary, and not inherited. */
int os_open(const char *path, OsOpening opening);
int os_open_scratch(void);
bool os_may_write(const char *path);
void os_copy_permissions(const char *from, int descriptor);
/* Returns once the bytes would outlast a loss of power, where the file system can say. */
bool os_sync(int descriptor);
/* In one step, even while others read `to`. */
bool os_replace(const char *from, const char *to);
/* For its user alone. Does nothing if it is there. */
void os_make_folder(const char *path);

#define FILE_LOCK_PATIENCE_S 5
static inline bool file_lock_give_up(const char *path, Problems *problems) {
    return problems_fail(problems, path, 0, "another program has kept it locked for %d seconds",
                         FILE_LOCK_PATIENCE_S);
}

/* Neither end is inherited. */
bool os_pipe(int ends[2]);
/* Returns 0, or the errno of why it could not start. Its errors go to `output` too. */
int os_spawn(int64_t *id, const char *const *arguments, int input, int output);
/* True if it exited with 0. Once for each process. */
bool os_wait(int64_t id);
void os_kill(int64_t id);
