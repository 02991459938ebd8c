/* Problems held back, to be told later and in order: from another thread, say. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/base/problems.h"

/* A zeroed one is empty. It keeps the first messages, and only counts further warnings. */
typedef struct {
    ARRAY(struct HeldProblem) list;
    size_t untold_warnings;
    const char *error; /* the first */
    Arena texts;
} ProblemLog;

/* Borrows `log`. */
Problems problem_log_inlet(ProblemLog *log);
/* Passes on the notes and warnings. The error is left to the caller. */
void problem_log_tell(const ProblemLog *log, Problems *problems);
/* The first that it holds of that severity, or NULL. */
const char *problem_log_first(const ProblemLog *log, Severity severity);
void problem_log_free(ProblemLog *log);
