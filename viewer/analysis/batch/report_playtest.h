/* A report's rows on a playtest. Each function writes a list, but for those that write the row at `index`,
 * since those lists grow with the matches. */
#pragma once

#include "viewer/analysis/batch/report_rows.h"
#include "viewer/analysis/playtest/contrast.h"

void report_write_match(ReportRows *rows, const Playtest *playtest, size_t index);
void report_write_route(ReportRows *rows, const Playtest *playtest, size_t index);
void report_write_contrast(ReportRows *rows, const Playtest *playtest, const Contrast *contrast,
                           const Groups *groups);
void report_write_sides(ReportRows *rows, const Balance *balance);
void report_write_kills(ReportRows *rows, const Balance *balance);
void report_write_meeting(ReportRows *rows, const Playtest *playtest, size_t index);

/* What a designer should know first, in at most 22 printable lines of 100 columns. `order` is from
 * playtest_rank_rows. `contrast` is ranked, or NULL. */
void report_write_summary(TextBuffer *text, const Playtest *playtest, const uint32_t *order,
                          const Contrast *contrast, const Groups *groups);
