/* How code reports on other people's data: what is wrong, and in which file and line. */
#pragma once

#include "formats/base/text.h"

#define PROBLEM_BYTES 1024

typedef enum {
    SEVERITY_NOTE,      /* how a file was read */
    SEVERITY_DEPARTURE, /* against the format, but read whole; only `check` shows these */
    SEVERITY_WARNING,   /* something was skipped, and the work goes on */
    SEVERITY_ERROR,     /* the work stops */
    SEVERITY_COUNT
} Severity;

/* A zeroed one keeps the first message of each severity. One thread uses it at a time. */
typedef struct {
    /* Optional. `message` reads `FILE:LINE: cause`, and is safe to show on a terminal. */
    void (*listener)(void *context, Severity severity, const char *message);
    void *context;
    size_t counts[SEVERITY_COUNT];
    char first[SEVERITY_COUNT][PROBLEM_BYTES];
} Problems;

/* `file` may be NULL and `line` 0 where there is none. problems_fail returns false, for `return
 * problems_fail(...)`. */
PRINTF_LIKE(5, 6)
void problems_add(Problems *problems, Severity severity, const char *file, int64_t line, const char *format,
                  ...);
#define problems_note(problems, ...) problems_add(problems, SEVERITY_NOTE, __VA_ARGS__)
#define problems_depart(problems, ...) problems_add(problems, SEVERITY_DEPARTURE, __VA_ARGS__)
#define problems_warn(problems, ...) problems_add(problems, SEVERITY_WARNING, __VA_ARGS__)
#define problems_fail(problems, ...)                                                                         \
    problems_failed((problems_add(problems, SEVERITY_ERROR, __VA_ARGS__), false))

/* Lets a caller ignore the value of problems_fail without a compiler warning. */
static inline bool problems_failed(bool result) {
    return result;
}

static inline bool problems_out_of_memory(Problems *problems, const char *file) {
    return problems_fail(problems, file, 0, "out of memory");
}

/* For a step whose failure the work survives. */
typedef struct {
    Problems *target;
    const char *consequence; /* put after each error, such as `; skipped` */
} Softening;

/* Problems that pass everything on to the target, errors as warnings. Borrows `softening`. */
Problems problems_softened(Softening *softening);
/* For work that is done twice: problems that pass on only errors. Borrows `target`. */
Problems problems_errors_only(Problems *target);

/* Told how far long work has come, from 0 to 1. Returning false cancels it. A zeroed one does nothing. */
typedef struct {
    bool (*update)(void *context, double share_done);
    void *context;
} Progress;

static inline bool progress_report(Progress progress, double share_done) {
    return !progress.update || progress.update(progress.context, share_done);
}
