/* Opens many matches on every core, holding only those in hand, and hands over the results in the order of
 * the files, so that output never depends on the threads. An unreadable file is reported and skipped. */
#pragma once

#include "viewer/analysis/census.h"
#include "viewer/analysis/find/find.h"
#include "viewer/analysis/map_identity.h"

/* Texts are borrowed. */
typedef struct {
    const char *const *paths;
    size_t path_count;
    MatchOptions match; /* its progress is that of the whole batch, and is told on the caller's thread */
    Filter filter;
    const char *compared_tag; /* matches without it are left out; may be NULL */
    const char *output;       /* must be part of no match; may be NULL */
    const Query *query;       /* whose names some match must have; may be NULL */
} BatchOptions;

/* A match that counts, as far as the batch knows it. */
typedef struct {
    size_t number; /* among the files */
    const char *path;
    MapIdentity map;
    char group[LIMIT_NAME_BYTES + 1]; /* its value of --compare's tag */
    Progress progress;                /* for `measure`: it only cancels */
    bool has_anyone;                  /* whom the filter counts */
    /* Another file of the same match was measured first. Only one of them is collected, though perhaps this
     * one, so this matters only to work that adds up while it measures. */
    bool is_measured_already;
    const Story *story; /* for `measure`, if the query needed it; else NULL */
    FoundList found;    /* if the work asks for it; each `match` is `number` */
    void *result;       /* `result_size` bytes, zeroed at first */
} BatchItem;

/* What the work wants of the query. With MOMENTS_REQUIRED, a match that has none is left out. */
typedef enum { MOMENTS_UNUSED, MOMENTS_LISTED, MOMENTS_REQUIRED } MomentUse;

typedef struct {
    void *context;
    size_t result_size;
    /* Optional, and on any thread; `worker` is below platform_core_count(). It may move the match out and
     * zero it. */
    bool (*measure)(void *context, const BatchItem *item, Match *match, size_t worker, Problems *problems);
    /* The rest run on the caller's thread. The last two are optional. */
    bool (*collect)(void *context, const BatchItem *item, Problems *problems);
    void (*free_result)(void *result);
    void (*skip)(void *context, const char *path, const char *reason);
    MomentUse moments;
} BatchWork;

typedef struct {
    size_t counted;
    size_t skipped;                                        /* could not be read */
    size_t left_out;                                       /* by the filter, or for lack of --compare's tag */
    size_t incomplete;                                     /* counted, though cut off or damaged */
    size_t repeats;                                        /* files of a match that was counted already */
    size_t misfits[MATCH_FIT_COUNT], untagged, unanswered; /* why they were left out */
    Census census;
} BatchTally;

/* Fails if the work does, if it is cancelled or interrupted, if no file can be read, or if the query has a
 * name that no match has. */
bool batch_run(const BatchOptions *options, const BatchWork *work, BatchTally *tally, Problems *problems);
/* `198 matches, 2 unreadable files skipped`. */
void batch_describe(char *out, size_t size, const BatchTally *tally);
