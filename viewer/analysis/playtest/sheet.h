/* What one match brings to a playtest, in a form that outlives the match. */
#pragma once

#include "viewer/analysis/findings.h"
#include "viewer/analysis/map_identity.h"
#include "viewer/analysis/playtest/balance.h"
#include "viewer/analysis/playtest/way.h"

/* In the order that a comparison lists them. */
typedef enum {
    OF_EVENTS,
    OF_SECONDS,
    OF_VISITORS,
    OF_RESULT,
    OF_WINNER,
    OF_DEATHS,
    OF_LENGTH,
    MEASURE_COUNT
} Measure;
extern const char *const MEASURE_KEYWORDS[];

/* One thing that is counted in each match. A match that lacks it has 0. */
typedef struct {
    Measure of;
    const char *name, *floor; /* the floor is an area's, and may be NULL */
} Gauge;

typedef struct {
    Gauge gauge;
    double value;
} SheetFigure;

/* The facts of a match that its row shows. */
typedef struct {
    const char *path, *result, *winner; /* the last two may be NULL */
    Millis length;
    bool is_complete;
    /* Its longest stall. */
    Millis stall_at, stall_length;
    EntityId staller;
    const char *stall_text;
} MatchFacts;

/* A zeroed one is empty. It borrows nothing. */
typedef struct {
    MatchFacts facts;
    MapIdentity map;
    ARRAY(Tag) tags; /* with `result` and `winner` */
    ARRAY(SheetFigure) figures;
    Ways ways;
    Balance balance;
    Names texts;
} Sheet;

/* What has been worked out already, all under one filter. Everything is borrowed. */
typedef struct {
    const Scope *scope;
    const Story *story;
    const Figures *figures;
    const Moments *findings;
} SheetSource;

/* Both are false when memory ran out; the second, which works it all out, also if `progress` cancelled. */
bool sheet_fill(Sheet *sheet, const SheetSource *source);
bool sheet_measure(Sheet *sheet, const Match *match, const Filter *filter, Progress progress);
void sheet_free(Sheet *sheet);

/* Swaps its texts for copies in `texts`. False when memory ran out. */
bool match_facts_keep_texts(MatchFacts *facts, Names *texts);
