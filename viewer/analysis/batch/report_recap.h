/* A recap's plan as rows of a report. */
#pragma once

#include "viewer/analysis/batch/report_match.h"

/* False when memory ran out or `progress` cancelled. */
bool report_write_recap(ReportRows *rows, const Match *match, const char *path, const ReportOptions *options,
                        Progress progress);
