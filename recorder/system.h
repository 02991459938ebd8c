/* What the recorder needs from the operating system. Functions that can fail return 0 or an errno value.
 * Defining TRAILBACK_NO_THREADS leaves threads out altogether. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

#include "formats/base/allocator.h"

typedef struct {
    struct tm utc, local;
    int32_t millisecond;
    uint64_t unique; /* differs between moments and between processes */
} SystemMoment;

SystemMoment system_now(void);

/* Paths are UTF-8. Without `replace`, an existing file is EEXIST. */
int system_file_create(const char *path, bool replace, int *file);
/* Writes everything. A closed pipe or a file size limit is an error, never a signal. */
int system_file_write(int file, const char *bytes, size_t size);
int system_file_sync(int file);
int system_file_close(int file);
/* Replaces `to` in one step. */
int system_file_rename(const char *from, const char *to);
void system_file_remove(const char *path);
/* Whether something is there that a new file must not replace, such as a device, a pipe or a link. */
bool system_path_is_special(const char *path);
bool system_path_names_file(const char *path, int file);
bool system_is_separator(char letter);
/* These two do their best. A failure shows when the file is created or synced. */
void system_folder_create(const char *path);
void system_folder_sync(const char *path);

#ifndef TRAILBACK_NO_THREADS
/* A thread, with the lock and the condition through which it meets the game's. */
typedef struct Worker Worker;

/* NULL when memory ran out. */
Worker *worker_create(Allocator allocator);
/* The thread takes none of the game's signals. False if the system has no thread to give. */
bool worker_start(Worker *worker, void (*run)(void *argument), void *argument);
/* Waits for a started `run` to return. */
void worker_destroy(Worker *worker, Allocator allocator);
void worker_lock(Worker *worker);
void worker_unlock(Worker *worker);
/* With the lock held: gives it up until the other thread calls worker_wake, or `most_ms` have passed. */
void worker_wait(Worker *worker, int32_t most_ms);
void worker_wake(Worker *worker);
#endif
