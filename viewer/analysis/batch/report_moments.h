/* A search's moments, as rows of `find` and `report`. */
#pragma once

#include "viewer/analysis/batch/batch.h"
#include "viewer/analysis/batch/report_rows.h"

#define MOMENTS_CSV_HEADING "match,entity,name,start,end,x,y,z,text\n"

/* `names_match` is for a table: JSON always does. */
void report_write_moments(ReportRows *rows, const BatchItem *item, bool names_match);
void report_write_moments_csv(TextBuffer *csv, const BatchItem *item);
