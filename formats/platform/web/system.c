/* The rest of the platform in a page: clocks and letters from the browser, one thread, and no processes. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "formats/platform/parser_lock.h"
#include "formats/platform/platform.h"
#include "formats/platform/web/browser.h"

double platform_seconds(void) {
    return browser_seconds();
}

TimeText platform_local_time(int64_t unix_ms) {
    const time_t seconds = (time_t)(((double)unix_ms + browser_zone_ms((double)unix_ms)) / 1000);
    struct tm parts;
    TimeText out = {""};
    if (gmtime_r(&seconds, &parts))
        text_format(out.text, sizeof out.text, "%04d-%02d-%02d %02d:%02d", parts.tm_year + 1900,
                    parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min);
    return out;
}

uint32_t platform_fold_letter(uint32_t letter) {
    return browser_fold_letter(letter);
}

uint32_t platform_compose(uint32_t letter, uint32_t accent) {
    return browser_compose(letter, accent);
}

bool platform_is_terminal(FILE *file) {
    (void)file;
    return false;
}

bool platform_interrupted(void) {
    return false;
}

/* With none started, the other calls on a process are never made. */
bool process_start(Process *process, const char *const *arguments) {
    (void)process, (void)arguments;
    errno = ENOSYS;
    return false;
}

bool process_finish(Process *process) {
    (void)process;
    return false;
}

void process_kill(Process *process) {
    (void)process;
}

size_t platform_core_count(void) {
    return 1;
}

Workers *workers_create(size_t count) {
    (void)count;
    return NULL;
}

size_t workers_count(const Workers *workers) {
    (void)workers;
    return 1;
}

void workers_run(Workers *workers, size_t task_count, WorkerTask *run, void *context) {
    (void)workers;
    for (size_t task = 0; task < task_count; task++) run(context, task, 0);
}

void workers_post(Workers *workers, size_t task_count, WorkerTask *run, void *context) {
    workers_run(workers, task_count, run, context);
}

void workers_finish(Workers *workers) {
    (void)workers;
}

void workers_destroy(Workers *workers) {
    (void)workers;
}

/* A job pauses only to report progress or to wait for the browser, and does neither under a lock. */
Mutex *mutex_create(void) {
    return malloc(1);
}

void mutex_lock(Mutex *mutex) {
    (void)mutex;
}

void mutex_unlock(Mutex *mutex) {
    (void)mutex;
}

void mutex_destroy(Mutex *mutex) {
    free(mutex);
}

void parser_lock_take(void) {
}

void parser_lock_release(void) {
}

/* The C library was built without the instruction that this compiles to, and copies a growing track word by
 * word. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those of the header are reserved */
void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return __builtin_memcpy(to, from, size);
}
