#include "viewer/analysis/batch/digest.h"

void digest_add(Digest *digest, ProblemLog *log) {
    if (log->list.count == 0) return;
    const char *warning = problem_log_first(log, SEVERITY_WARNING);
    if (warning && digest->warned_count++ == 0)
        text_copy(digest->first_warning, sizeof digest->first_warning, warning);
    if (digest->file_count < DIGEST_MOST_TOLD_WHOLE) {
        digest->first_files[digest->file_count] = *log;
        *log = (ProblemLog){0};
    }
    digest->file_count++;
}

static void sum_up(const Digest *digest, Problems *problems) {
    const char *note = problem_log_first(&digest->first_files[0], SEVERITY_NOTE);
    if (note) problems_note(problems, NULL, 0, "%s (and more notes on other files)", note);
    if (digest->warned_count == 1) problems_warn(problems, NULL, 0, "%s", digest->first_warning);
    if (digest->warned_count > 1) {
        problems_warn(problems, NULL, 0,
                      "%zu files have warnings, which `trailback check` lists; the first is %s",
                      digest->warned_count, digest->first_warning);
    }
}

void digest_finish(Digest *digest, Problems *problems) {
    const bool are_few = digest->file_count <= DIGEST_MOST_TOLD_WHOLE;
    if (!are_few) sum_up(digest, problems);
    for (size_t i = 0; i < DIGEST_MOST_TOLD_WHOLE; i++) {
        if (are_few) problem_log_tell(&digest->first_files[i], problems);
        problem_log_free(&digest->first_files[i]);
    }
}
