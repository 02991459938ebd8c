/* What a designer should look at: long stalls, backtracking, and areas that nobody entered.
 * docs/analysis.md has the definitions. */
#pragma once

#include "viewer/analysis/figures.h"
#include "viewer/analysis/moment.h"

/* Replaces the list with all three kinds, in order of time. Works on merged ghosts too, given a zeroed
 * filter. False when memory ran out or `progress` cancelled. */
bool findings_find(Moments *findings, const Match *match, const Filter *filter, Progress progress);
/* The same for stalls and backtracking alone. */
bool findings_find_in_routes(Moments *findings, const Match *match, const Filter *filter, Progress progress);
/* It lasts the whole match. Its text is kept in `texts`, and is NULL when memory ran out. */
Moment finding_of_unvisited(const Match *match, const AreaFigures *area, Arena *texts);
/* `stall`, `backtrack` or `unvisited`. */
const char *finding_kind_name(MomentKind kind);
