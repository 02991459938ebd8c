/* Before and after: the heat of two groups of matches, told apart by a tag. */
#pragma once

#include "viewer/analysis/heat.h"

#define COMPARISON_BATCHES 13

typedef struct {
    char value[LIMIT_NAME_BYTES + 1]; /* of the tag */
    /* The matches are dealt into batches, whose scatter tells how far the group's heat can be trusted. */
    Heat batches[COMPARISON_BATCHES];
    Heat heat; /* once finished: all of them; its `match_count` is the group's size */
} ComparisonGroup;

/* Start from `(Comparison){.key = ..., .options = ...}`, add or merge, then finish. */
typedef struct {
    const char *key;  /* borrowed */
    const char *pair; /* the same; matches that share this tag's value share a batch. May be NULL. */
    HeatOptions options;
    ComparisonGroup groups[2]; /* once finished: before, then after */
    size_t group_count;
    size_t untagged_count; /* matches left out for lack of the tag */
} Comparison;

/* Fails as heat_add does, and on a third value of the tag. `number` is its place among the files. */
bool comparison_add(Comparison *comparison, const Match *match, size_t number, Progress progress,
                    Problems *problems);
/* The index of the group with this value of the tag, which is added if new. NO_INDEX for a third, reported.
 */
uint32_t comparison_group(Comparison *comparison, const char *value, Problems *problems);
bool comparison_merge(Comparison *comparison, const Comparison *other, Problems *problems);
/* Orders the groups and puts them on one grid. Fails unless there are two. */
bool comparison_finish(Comparison *comparison, Problems *problems);
void comparison_free(Comparison *comparison);

/* A group's value per match. */
double comparison_value(const Comparison *comparison, size_t group, int32_t column, int32_t row);
/* After minus before, per match. */
double comparison_difference(const Comparison *comparison, int32_t column, int32_t row);

/* Negative if `p` comes first: as the filter's tags list them, else `before` and `old` first, else by number,
 * else by text with digits read as numbers. */
int32_t comparison_order(const Filter *filter, const char *key, const char *p, const char *q);
