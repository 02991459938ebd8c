/* What a match's story adds to a report: its deaths, and each occupant's kills, deaths and stats. */
#pragma once

#include "viewer/analysis/batch/report_rows.h"
#include "viewer/analysis/figures.h"

typedef struct {
    size_t kills, deaths;
} Casualties;

/* A zeroed one can be freed. It borrows the scope and the story. */
typedef struct {
    const Scope *scope;
    const Story *story;
    Casualties *casualties; /* by occupant, of those that the scope counts */
    NamedNumber *numbers;   /* room for one row's stats */
} ReportStory;

/* False when memory ran out. */
bool report_story_open(ReportStory *told, const Scope *scope, const Story *story);
void report_story_free(ReportStory *told);

/* Both add fields to the row in hand. */
void report_story_write_figures(const ReportStory *told, ReportRows *rows, const EntityFigures *entity);
void report_story_write_death(const ReportStory *told, ReportRows *rows, const Death *death);
