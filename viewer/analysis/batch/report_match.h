/* What one match adds to a report, in a form that outlives the match. */
#pragma once

#include "viewer/analysis/batch/report_rows.h"
#include "viewer/analysis/playtest/sheet.h"
#include "viewer/analysis/zone_figures.h"

typedef struct {
    Filter filter;
    bool as_json;
    bool names_matches; /* in the table; JSON always does */
    double recap_s;     /* above 0 to plan one */
} ReportOptions;

typedef struct {
    const char *floor; /* its name, or NULL */
    Moment if_unvisited;
} AreaContext;

/* A zeroed one is empty. */
typedef struct {
    ReportRows entities, deaths, close_calls, findings, recap;
    size_t unlisted_count; /* entities that the table leaves out for their kind */
    Millis duration;
    Axes axes;
    Figures figures;                  /* areas and events, with names of their own */
    ARRAY(AreaContext) area_contexts; /* beside the areas */
    ZoneFigures zones;
    Sheet sheet;
    Arena storage;
} MatchReport;

/* `story` may be NULL. False when memory ran out or `progress` cancelled. */
bool match_report_make(MatchReport *report, const Match *match, const Story *story, const char *path,
                       const ReportOptions *options, Progress progress);
void match_report_free(MatchReport *report);

void report_write_finding(ReportRows *rows, const ReportOptions *options, const char *path,
                          const Moment *finding, Axes axes);
