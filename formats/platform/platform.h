/* Every call that the viewer makes to the operating system. A port supplies a folder here: desktop/ goes
 * with posix/ or windows/, and web/ stands alone.
 * Functions that return false or NULL without taking Problems leave the reason in errno. */
#pragma once

#include <stdio.h>

#include "formats/base/lookup.h"
#include "formats/base/millis.h"
#include "formats/base/problems.h"
#include "formats/platform/path.h"

/* Files */

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
    FileKind kind;
    int64_t size;
    int64_t modified_unix_ms;
    uint64_t identity; /* changes when another file takes the name */
} FileFacts;

FileFacts platform_file_facts(const char *path);
FileFacts platform_open_file_facts(FILE *file);

static inline bool platform_file_exists(const char *path) {
    return platform_file_facts(path).kind != FILE_MISSING;
}

/* Whether both are one regular file. */
bool file_facts_are_same(FileFacts first, FileFacts second);
/* The same by name. `input` may be NULL, or `-` for whatever standard input reads. */
bool platform_is_same_file(const char *path, const char *input);
/* Refuses a device, pipe or folder without blocking. For every path that came out of a file. */
FILE *platform_open_regular(const char *path, Problems *problems);
/* Opens a pipe too. Only for a path that the user gave. */
FILE *platform_open_input(const char *path, Problems *problems);
/* Read and written, and gone once closed. */
FILE *platform_open_scratch(void);
bool platform_remove(const char *path);
bool platform_seek(FILE *file, int64_t offset);
bool platform_is_terminal(FILE *file);
/* With links resolved, and `/` between its parts. The last part need not exist. */
Path platform_absolute_path(const char *path);

/* A file written beside its target and renamed into place, so that a failure spares what was there.
 * A target that is a device or pipe is written directly. */
typedef struct {
    FILE *file;
    Path name, target, temporary;
} Output;

bool output_open(Output *output, const char *path, Problems *problems);
/* Flushes to the disk and renames. On any earlier or present write error, reports it and discards. */
bool output_commit(Output *output, Problems *problems);
void output_discard(Output *output);
/* Discards it, reports `error` as the cause, and returns false. */
bool output_fail(Output *output, int error, Problems *problems);

/* Keeps other processes from saving a file between its being read and replaced. */
typedef struct {
    int32_t handle; /* a descriptor, or -1 */
    bool created;   /* there was no file, so an empty one holds the lock */
    Path path;
} FileLock;

/* Waits a few seconds for whoever holds it. False, reported, if they do not let go. */
bool file_lock_take(FileLock *lock, const char *path, Problems *problems);
void file_lock_release(FileLock *lock);

/* All that is left of `from`. */
bool platform_copy_stream(FILE *from, FILE *to);
/* A copy of a regular file's bytes, written as an Output. */
bool platform_copy_file(const char *from, const char *to, Problems *problems);

/* Folders */

/* Calls `visit` with each name but `.` and `..`, in no order, until it returns false. */
bool platform_list_folder(const char *folder, bool (*visit)(void *context, const char *name), void *context);
#ifdef _WIN32
/* Its shells leave this to each program. Adds the paths that `*` and `?` in `word` stand for, in order. False
 * when memory ran out. */
bool platform_expand_wildcards(const char *word, Names *paths);
#endif
/* The path in an environment variable. Empty if it is not set. */
Path platform_variable(const char *name);
/* Empty if the user has no home. The second creates it if need be. */
Path platform_settings_path(void);
Path platform_settings_folder(void);
/* Where a person would look for a screenshot if the replay's folder cannot be written. */
Path platform_home_folder(void);
/* The running program's own file. Empty if the system does not tell. */
Path platform_program_path(void);

/* Letters */

/* The same for every case of one letter: σ for Σ, σ and ς. */
uint32_t platform_fold_letter(uint32_t letter);
/* The one character that stands for a letter with that accent, or 0. */
uint32_t platform_compose(uint32_t letter, uint32_t accent);

/* Processes */

#define PROCESS_PRINTED_BYTES 65536

/* Stays at one address from its start to its end. */
typedef struct {
    int64_t id;
    FILE *input; /* its standard input */
    int output;  /* a pipe from its standard output and error: a file would lose them on a full disk */
    struct Thread *reader;
    char printed[PROCESS_PRINTED_BYTES]; /* once it has finished: at least the last half this many bytes */
} Process;

/* Starts `arguments[0]` from PATH, or on Windows from beside this program, with no shell. The list ends in
 * NULL. */
bool process_start(Process *process, const char *const *arguments);
/* Closes its input and waits. True if it took all of the input and exited with 0. */
bool process_finish(Process *process);
/* The end of what a finished process printed, as one line. */
void process_last_words(const Process *process, char *words, size_t size);
void process_kill(Process *process);

/* For programs, never libraries: Ctrl-C sets a flag in place of ending the process, and a closed pipe or a
 * file size limit becomes a write error. */
void platform_catch_interrupts(void);
bool platform_interrupted(void);
/* So nobody will read what is printed. */
bool platform_was_started_from_icon(void);

/* Threads and clocks */

typedef struct Thread Thread;

Thread *thread_start(void (*run)(void *context), void *context);
/* Waits, and frees the thread. NULL is ignored. */
void thread_join(Thread *thread);

/* Long work off the caller's thread, which it can watch and cancel. */
typedef struct Job Job;
typedef void JobTask(void *context, Progress progress);

/* Where no thread can be had, the task runs before this returns. NULL when memory ran out. */
Job *job_start(JobTask *task, void *context);
/* From 0 to 1, as the task last reported. */
double job_share_done(const Job *job);
/* The task's next report returns false. */
void job_cancel(Job *job);
/* Whether the task has ended, waiting up to `seconds` for that. */
bool job_wait(Job *job, double seconds);
/* Cancels it if it is running, waits, and frees it. NULL is ignored. */
void job_end(Job *job);

typedef struct Mutex Mutex;
/* NULL when memory ran out. */
Mutex *mutex_create(void);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);
/* NULL is ignored. */
void mutex_destroy(Mutex *mutex);

/* Threads that stay, for work that is split many times a second. */
typedef struct Workers Workers;
typedef void WorkerTask(void *context, size_t task, size_t worker);

/* `count` includes the caller's own thread. May return NULL, which is a pool of one. */
Workers *workers_create(size_t count);
size_t workers_count(const Workers *workers);
/* Runs tasks 0 to `task_count` - 1, handed out in order, and returns when all are done. */
void workers_run(Workers *workers, size_t task_count, WorkerTask *run, void *context);
/* The same in two steps, so that the caller can do something else in between. The second takes its share of
 * the tasks that are left. Only for a pool of more than one. */
void workers_post(Workers *workers, size_t task_count, WorkerTask *run, void *context);
void workers_finish(Workers *workers);
void workers_destroy(Workers *workers);

size_t platform_core_count(void);
/* Steady seconds since some moment. */
double platform_seconds(void);
/* `2026-03-01 14:05` in the user's time zone. */
TimeText platform_local_time(int64_t unix_ms);
