/* A report's areas and events, summed over its matches. */
#pragma once

#include "viewer/analysis/batch/batch.h"
#include "viewer/analysis/batch/medians.h"
#include "viewer/analysis/batch/report_match.h"

typedef struct {
    const char *name, *floor, *map, *first_match;
    Moment if_unvisited;
    Axes axes;
    bool was_watched; /* somebody counted in a match on its map */
    size_t visitors;
    double seconds;
} AreaTotal;

typedef struct {
    const char *name;
    size_t count, by, against;
} EventTotal;

/* Zeroed but for `mix_maps` at first. Without that, each map keeps its own areas. */
typedef struct {
    bool mix_maps;
    size_t match_count;
    MapIdentities maps;
    ARRAY(AreaTotal) areas;
    ARRAY(EventTotal) events;
    Names area_keys, event_names;
    Medians arrivals;
    Arena storage;
} Totals;

/* All are false on failure, with the reason in errno. */
bool totals_add(Totals *totals, const BatchItem *item, const MatchReport *report);
/* No more can be added after these. */
bool totals_write_areas(Totals *totals, ReportRows *rows);
void totals_write_events(Totals *totals, const Filter *filter, ReportRows *rows);
void totals_write_unvisited(const Totals *totals, const ReportOptions *options, ReportRows *rows);
void totals_free(Totals *totals);
