/* A report's rows on zones: one for each team in each. */
#pragma once

#include "viewer/analysis/batch/report_rows.h"
#include "viewer/analysis/zone_figures.h"

/* Sorts the figures. */
void report_write_zones(ReportRows *rows, ZoneFigures *zones);
