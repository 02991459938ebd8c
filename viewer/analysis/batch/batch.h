/* Opens many matches on every core, holding only those in hand, and hands over the results in the order of
 * the files, so that output never depends on the threads. A file that cannot be read is reported and skipped.
 */
#ifndef VIEWER_ANALYSIS_BATCH_BATCH_H
#define VIEWER_ANALYSIS_BATCH_BATCH_H

#include "viewer/analysis/filter.h"
#include "viewer/analysis/map_identity.h"
#include "viewer/cli/arguments.h"

/* A match that counts, as far as the batch knows it. */
typedef struct {
    size_t number; /* among the files */
    const char *path;
    MapIdentity map;
    char group[LIMIT_NAME_BYTES + 1]; /* its value of --compare's tag */
    bool has_anyone;                  /* whom the filter counts */
    /* Another file of the same match was measured first. Only one of them is collected, though perhaps this
     * one, so this matters only to work that adds up while it measures. */
    bool is_measured_already;
    void *result; /* `result_size` bytes, zeroed at first */
} BatchItem;

typedef struct {
    void *context;
    size_t result_size;
    /* On any thread; `worker` is below platform_core_count(). It may move the match away, leaving it zeroed.
     */
    bool (*measure)(void *context, const BatchItem *item, Match *match, size_t worker, Problems *problems);
    /* The rest run on the caller's thread. The last two are optional. */
    bool (*collect)(void *context, const BatchItem *item, Problems *problems);
    void (*free_result)(void *result);
    void (*skip)(void *context, const char *path, const char *reason);
} BatchWork;

typedef struct {
    size_t counted;
    size_t skipped;    /* could not be read */
    size_t left_out;   /* by the filter, or for lack of --compare's tag */
    size_t incomplete; /* counted, though cut off or damaged */
    size_t repeats;    /* files of a match that was counted already */
} BatchTally;

/* Runs over the command's operands with its options. Fails if the work does, on Ctrl-C, if no match counts,
 * or if -o names an input. */
bool batch_run(const Arguments *arguments, const BatchWork *work, BatchTally *tally, Problems *problems);
/* Cancels on Ctrl-C, from any thread. */
Progress batch_progress(void);
/* `198 matches, 2 unreadable files skipped`. */
void batch_describe(char *out, size_t size, const BatchTally *tally);

#endif
