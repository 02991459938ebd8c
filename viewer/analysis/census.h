/* Whether a filter counts anyone at all, and if not, what the matches do hold. */
#pragma once

#include "viewer/analysis/filter.h"

#define CENSUS_MOST_TEAMS 8

/* A zeroed one has seen nothing. It borrows nothing. */
typedef struct {
    bool has_anyone; /* the rest is filled only while this is false */
    bool has_anyone_at_another_time;
    char teams[CENSUS_MOST_TEAMS][64];
    size_t team_count;
    bool has_more_teams;
    bool has_kind[KIND_COUNT];
    TimeRange presence; /* of those whom only the range leaves out, on the aligned clock */
} Census;

Census census_of(const Scope *scope);
void census_merge(Census *census, const Census *other);
/* Warns, unless someone counts. */
void census_explain(const Census *census, const Filter *filter, Problems *problems);
