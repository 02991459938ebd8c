#include "viewer/analysis/batch/report_moments.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/analysis_run.h"
#include "viewer/cli/commands.h"
#include "viewer/cli/row_list.h"

/* Nothing is printed until every match has been read, since only then is a name known to be wrong. */
typedef struct {
    bool as_csv, names_matches;
    ReportRows rows;
    RowList list;
    size_t moment_count, answering_count;
} Answer;

static bool collect(void *context, const BatchItem *item, Problems *problems) {
    Answer *answer = context;
    answer->moment_count += item->found.count;
    answer->answering_count += item->found.count > 0;
    if (answer->as_csv) {
        report_write_moments_csv(&answer->rows.text, item);
    } else {
        report_write_moments(&answer->rows, item, answer->names_matches);
    }
    return row_list_take(&answer->list, &answer->rows) || row_list_fail(problems);
}

static bool print(Answer *answer, const BatchTally *tally) {
    if (answer->as_csv) {
        fputs(MOMENTS_CSV_HEADING, stdout);
        return row_list_print_text(&answer->list);
    }
    if (answer->rows.as_json) {
        printf("{\"matches\":%zu", tally->counted);
        return row_list_print_json(&answer->list, "moments") && puts("}") >= 0;
    }
    puts(found_count_text(answer->moment_count, answer->answering_count, tally->counted).text);
    return row_list_print_table(&answer->list, NULL);
}

Status command_find(const Arguments *arguments, Problems *problems) {
    if (!analysis_options_check(arguments, problems)) return STATUS_USAGE;
    Answer answer = {arguments_has(arguments, OPTION_CSV), analysis_has_many(arguments),
                     .rows = {.as_json = arguments_has(arguments, OPTION_JSON)}};
    const BatchWork work = {&answer, .collect = collect, .moments = MOMENTS_LISTED};
    BatchTally tally;
    const bool done = analysis_run_batch(arguments, &work, &tally, problems) &&
                      (print(&answer, &tally) || row_list_fail(problems));
    row_list_free(&answer.list);
    rows_free(&answer.rows);
    return done ? STATUS_DONE : STATUS_FAILED;
}
