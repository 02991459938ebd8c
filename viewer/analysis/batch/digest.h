/* What was said about the files of a batch. A few files' messages are told whole, and many files' in one
 * line. */
#pragma once

#include "formats/base/problem_log.h"

#define DIGEST_MOST_TOLD_WHOLE 3

/* A zeroed one is empty. */
typedef struct {
    ProblemLog first_files[DIGEST_MOST_TOLD_WHOLE];
    size_t file_count, warned_count; /* of files with any message, and with a warning */
    char first_warning[PROBLEM_BYTES];
} Digest;

/* It may take the log, and leave it empty. */
void digest_add(Digest *digest, ProblemLog *log);
/* Tells it, and frees it. */
void digest_finish(Digest *digest, Problems *problems);
