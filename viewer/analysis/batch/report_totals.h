/* A report's areas and events, summed over its matches: over all, and over each of two compared groups. */
#pragma once

#include "viewer/analysis/batch/batch.h"
#include "viewer/analysis/batch/medians.h"
#include "viewer/analysis/batch/report_match.h"
#include "viewer/analysis/comparison.h"

/* Groups 0 and 1, then all the matches. */
#define TOTALS_ALL 2
#define TOTALS_SETS 3

typedef struct {
    const char *name, *floor, *map, *first_match;
    Moment if_unvisited;
    Axes axes;
    bool was_watched; /* somebody counted in a match on its map */
    size_t visitors[TOTALS_SETS];
    double seconds[TOTALS_SETS];
} AreaTotal;

typedef struct {
    const char *name;
    size_t counts[TOTALS_SETS];
    size_t by, against;
} EventTotal;

/* Zeroed but for `mix_maps` at first. Without that, each map keeps its own areas. */
typedef struct {
    bool mix_maps;
    size_t match_counts[TOTALS_SETS];
    ARRAY(MapIdentity) maps;
    ARRAY(AreaTotal) areas;
    ARRAY(EventTotal) events;
    Names area_keys, event_names;
    Medians arrivals;
    Arena storage;
} Totals;

/* All are false on failure, with the reason in errno. `group` is 0, 1, or NO_INDEX with no comparison. */
bool totals_add(Totals *totals, const BatchItem *item, const MatchReport *report, uint32_t group);
/* No more can be added after these. */
bool totals_write_areas(Totals *totals, ReportRows *rows);
void totals_write_events(Totals *totals, const Filter *filter, ReportRows *rows);
void totals_write_unvisited(const Totals *totals, const ReportOptions *options, ReportRows *rows);
/* Per match. `before` is the group that the finished comparison put first. */
void totals_write_comparison(const Totals *totals, const Comparison *comparison, uint32_t before,
                             ReportRows *rows);
void totals_free(Totals *totals);
