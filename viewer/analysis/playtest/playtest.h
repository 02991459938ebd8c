/* Many matches side by side: a row for each, the routes through them, and the balance. The ways wait in a
 * scratch file, so a match takes about a kilobyte. docs/playtest.md has the definitions. */
#pragma once

#include <stdio.h>

#include "viewer/analysis/find/find.h"
#include "viewer/analysis/playtest/sheet.h"

#define UNUSUAL_NEEDS_MATCHES 8

/* A gauge on one map. Only those of areas are kept apart by map. */
typedef struct {
    Gauge gauge;
    uint32_t map; /* or NO_INDEX */
} GaugeColumn;

typedef struct {
    uint32_t column;
    double value;
} ColumnValue;

typedef struct {
    MatchFacts facts;
    uint32_t number; /* that it was added under */
    uint32_t first_tag, tag_count, first_value, value_count;
    /* How far its oddest way is from every route, in sizes of a usual way; and which that is. */
    double strangeness;
    Spell strangest;
    const char *unusual; /* why, or NULL */
    double oddness;      /* to rank those by */
    Spell evidence;      /* where to look */
} MatchRow;

typedef struct {
    const char *result;
    size_t count;
} RouteResult;

/* Ways that are alike. */
typedef struct {
    const char *name, *team; /* the team is NULL unless nine in ten are of one */
    ARRAY(Spell) members;    /* each `match` is an index in the rows */
    Way typical;
    double median_s;
    size_t died_count;
    size_t trial_count;         /* of matches, or rounds: the ways of one share its result */
    ARRAY(RouteResult) results; /* commonest first */
} RouteGroup;

/* Zeroed but for `mix_maps` at first. Add the matches, and finish. It borrows nothing. */
typedef struct {
    bool mix_maps;
    ARRAY(MatchRow) rows;
    ARRAY(GaugeColumn) columns;
    MapIdentities maps;
    Balance balance;          /* a meeting's `match` is an index in the rows */
    ARRAY(RouteGroup) routes; /* commonest first */
    size_t way_count;

    ARRAY(Tag) tags;
    ARRAY(ColumnValue) values;
    Lookup column_by_hash;
    Names texts;
    FILE *ways;
} Playtest;

/* With `moments`, only the ways that they fall in count, unless they fall in none. Both are false on failure,
 * with the reason in errno. */
bool playtest_add(Playtest *playtest, const Sheet *sheet, uint32_t number, const Found *moments,
                  size_t moment_count);
bool playtest_finish(Playtest *playtest, Progress progress);
void playtest_free(Playtest *playtest);

double playtest_value(const Playtest *playtest, const MatchRow *row, uint32_t column);
/* NULL if it has no such tag. Equal values share one pointer. */
const char *playtest_tag(const Playtest *playtest, const MatchRow *row, const char *name);
/* How many of the ways belong to a route. */
size_t playtest_routed_count(const Playtest *playtest);
size_t playtest_unusual_count(const Playtest *playtest);
/* The rows' indices, unusual ones first, for the caller to free. NULL when memory ran out. */
uint32_t *playtest_rank_rows(const Playtest *playtest);

/* Around the typical ways on one map, and never much narrower than it is long. */
PlaneBox routes_bounds(const Playtest *playtest, uint32_t map);

/* For playtest_finish. */
bool routes_find(Playtest *playtest, Progress progress);
bool routes_name(Playtest *playtest);
bool unusual_find(Playtest *playtest);
