/* What a designer should look at: long stalls, backtracking, and areas that nobody entered.
 * docs/analysis.md has the definitions. */
#ifndef VIEWER_ANALYSIS_FINDINGS_H
#define VIEWER_ANALYSIS_FINDINGS_H

#include "viewer/analysis/figures.h"

typedef enum { FINDING_STALL, FINDING_BACKTRACK, FINDING_UNVISITED } FindingKind;

typedef struct {
    Millis start, end; /* the whole match for an unvisited area */
    FindingKind kind;
    uint32_t entity; /* index in the replay's entities; NO_INDEX for an unvisited area */
    WorldPoint pos;
    char text[160]; /* `Thief stalled for 24 s in Vault` */
} Finding;

/* In order of `start`. A zeroed one is empty. Free with ARRAY_FREE. */
typedef ARRAY(Finding) Findings;

/* Replaces the list with all three kinds. Works on merged ghosts too, given a zeroed filter. False when
 * memory ran out or `progress` cancelled. */
bool findings_find(Findings *findings, const Match *match, const Filter *filter, Progress progress);
/* The same for stalls and backtracking alone. */
bool findings_find_in_routes(Findings *findings, const Match *match, const Filter *filter, Progress progress);
Finding finding_of_unvisited(const Match *match, const AreaFigures *area);
/* `stall`, `backtrack` or `unvisited`. */
const char *finding_kind_name(FindingKind kind);

#endif
