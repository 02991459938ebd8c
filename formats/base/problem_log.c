#include "formats/base/problem_log.h"

#define MOST_HELD 24

typedef struct HeldProblem {
    Severity severity;
    const char *text;
} HeldProblem;

static void hold(void *context, Severity severity, const char *text) {
    ProblemLog *log = context;
    if (severity == SEVERITY_ERROR) {
        if (!log->error) log->error = arena_copy_text(&log->texts, text);
    } else if (severity != SEVERITY_DEPARTURE) {
        const HeldProblem held = {severity,
                                  log->list.count < MOST_HELD ? arena_copy_text(&log->texts, text) : NULL};
        const bool is_kept = held.text && ARRAY_PUSH(log->list, held);
        log->untold_warnings += !is_kept && severity == SEVERITY_WARNING;
    }
}

Problems problem_log_inlet(ProblemLog *log) {
    return (Problems){.listener = hold, .context = log};
}

void problem_log_tell(const ProblemLog *log, Problems *problems) {
    for (size_t i = 0; i < log->list.count; i++) {
        problems_add(problems, log->list.items[i].severity, NULL, 0, "%s", log->list.items[i].text);
    }
    problems->counts[SEVERITY_WARNING] += log->untold_warnings;
}

const char *problem_log_first(const ProblemLog *log, Severity severity) {
    for (size_t i = 0; i < log->list.count; i++) {
        if (log->list.items[i].severity == severity) return log->list.items[i].text;
    }
    return NULL;
}

void problem_log_free(ProblemLog *log) {
    ARRAY_FREE(log->list);
    arena_free(&log->texts);
    *log = (ProblemLog){0};
}
