#include "viewer/analysis/batch/report_recap.h"

static void write_stretch(ReportRows *rows, const Stretch *stretch, const Telling *telling) {
    const MomentWords words =
        stretch->is_stop ? highlight_words(&stretch->highlight, telling) : (MomentWords){"", ""};
    rows_time(rows, (ReportColumn){"from", "From"}, millis_to_seconds(stretch->from));
    rows_time(rows, (ReportColumn){"to", "To"}, millis_to_seconds(stretch->to));
    /* Between rounded instants, so that the rounding does not add up. */
    rows_number(rows, (ReportColumn){"seconds", "Seconds"},
                millis_to_seconds(millis_from_seconds(stretch->to_s) - millis_from_seconds(stretch->from_s)),
                1);
    rows_text(rows, (ReportColumn){"caption", "Caption"}, words.name[0] ? words.name : NULL);
    rows_text(rows, (ReportColumn){"details", "Details"}, words.details[0] ? words.details : NULL);
    rows_end(rows);
}

void report_write_recap(ReportRows *rows, const Telling *telling, const char *path,
                        const ReportOptions *options) {
    const Match *match = telling->match;
    const Scope scope = scope_of(&options->filter, match);
    const TimeRange range = scope_range(&scope, NULL);
    const Millis from = millis_clamp(range.from, 0, match->replay.duration),
                 to = millis_clamp(range.to, from, match->replay.duration);
    Recap recap = {0};
    recap_plan(&recap, telling, from, to, options->recap_s);
    for (size_t i = 0; i < recap.stretch_count; i++) {
        rows_text(rows, (ReportColumn){"match", options->names_matches ? "Match" : NULL}, path);
        write_stretch(rows, &recap.stretches[i], &(Telling){match, &recap.calls, telling->story});
    }
    recap_free(&recap);
}
