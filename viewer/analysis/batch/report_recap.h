/* A recap's plan as rows of a report. */
#pragma once

#include "viewer/analysis/batch/report_match.h"
#include "viewer/analysis/recap.h"

void report_write_recap(ReportRows *rows, const Telling *telling, const char *path,
                        const ReportOptions *options);
