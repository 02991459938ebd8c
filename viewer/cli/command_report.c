#include "formats/base/number.h"
#include "viewer/analysis/batch/report_moments.h"
#include "viewer/analysis/batch/report_totals.h"
#include "viewer/analysis/batch/report_zones.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/analysis_run.h"
#include "viewer/cli/commands.h"
#include "viewer/cli/row_list.h"

/* In the order that they are printed. */
typedef enum {
    SECTION_GROUPS,
    SECTION_COMPARISON,
    SECTION_AREAS,
    SECTION_ZONES,
    SECTION_EVENTS,
    SECTION_MOMENTS,
    SECTION_ENTITIES,
    SECTION_DEATHS,
    SECTION_CLOSE_CALLS,
    SECTION_FINDINGS,
    SECTION_RECAP,
    SECTION_SKIPPED,
    SECTION_COUNT
} Section;

static const ReportColumn SECTIONS[SECTION_COUNT] = {
    [SECTION_GROUPS] = {"groups", "Groups"},
    [SECTION_COMPARISON] = {"comparison", "Comparison, per match"},
    [SECTION_AREAS] = {"areas", "Areas"},
    [SECTION_ZONES] = {"zones", "Zones"},
    [SECTION_EVENTS] = {"events", "Events"},
    [SECTION_MOMENTS] = {"moments", "Moments"},
    [SECTION_ENTITIES] = {"entities", "Entities"},
    [SECTION_DEATHS] = {"deaths", "Deaths"},
    [SECTION_CLOSE_CALLS] = {"close_calls", "Close calls"},
    [SECTION_FINDINGS] = {"findings", "Findings"},
    [SECTION_RECAP] = {"recap", "Recap"},
    [SECTION_SKIPPED] = {"skipped", "Skipped"},
};

typedef struct {
    ReportOptions options;
    Comparison comparison; /* only sorts the matches into groups */
    Totals totals;
    ZoneFigures zones;
    bool has_query;
    RowList lists[SECTION_COUNT];
    ReportRows rows; /* on their way to a list */
    BatchTally tally;
    Millis duration;
    size_t unlisted_count;
} Report;

static bool measure(void *context, const BatchItem *item, Match *match, size_t worker, Problems *problems) {
    (void)worker;
    const Report *report = context;
    return match_report_make(item->result, match, item->path, &report->options, item->progress) ||
           problems_out_of_memory(problems, item->path);
}

static bool collect(void *context, const BatchItem *item, Problems *problems) {
    Report *report = context;
    MatchReport *own = item->result;
    const uint32_t group =
        report->comparison.key ? comparison_group(&report->comparison, item->group, problems) : NO_INDEX;
    if (report->comparison.key && group == NO_INDEX) return false;
    report->duration += own->duration;
    report->unlisted_count += own->unlisted_count;
    report_write_moments(&report->rows, item, report->options.names_matches);
    if (!zone_figures_merge(&report->zones, &own->zones)) return problems_out_of_memory(problems, NULL);
    const bool kept = totals_add(&report->totals, item, own, group) &&
                      row_list_take(&report->lists[SECTION_MOMENTS], &report->rows) &&
                      row_list_take(&report->lists[SECTION_ENTITIES], &own->entities) &&
                      row_list_take(&report->lists[SECTION_DEATHS], &own->deaths) &&
                      row_list_take(&report->lists[SECTION_CLOSE_CALLS], &own->close_calls) &&
                      row_list_take(&report->lists[SECTION_FINDINGS], &own->findings) &&
                      row_list_take(&report->lists[SECTION_RECAP], &own->recap);
    return kept || row_list_fail(problems);
}

static void free_result(void *result) {
    match_report_free(result);
}

/* A list remembers a failure, which `sum_up` then reports. */
static void file_rows(Report *report, Section section) {
    row_list_take(&report->lists[section], &report->rows);
}

static void skip(void *context, const char *path, const char *reason) {
    Report *report = context;
    rows_text(&report->rows, (ReportColumn){"match", NULL}, path);
    rows_text(&report->rows, (ReportColumn){"reason", "Reason"}, reason);
    rows_end(&report->rows);
    file_rows(report, SECTION_SKIPPED);
}

static bool compare(Report *report, Problems *problems) {
    Comparison *comparison = &report->comparison;
    char first_met[sizeof comparison->groups[0].value];
    text_copy(first_met, sizeof first_met, comparison->groups[0].value);
    if (!comparison_finish(comparison, problems)) return false;
    const uint32_t before = text_equal(first_met, comparison->groups[0].value) ? 0 : 1;
    for (uint32_t i = 0; i < 2; i++) {
        rows_text(&report->rows, (ReportColumn){"tag", "Tag"}, comparison->key);
        rows_text(&report->rows, (ReportColumn){"value", "Value"}, comparison->groups[i].value);
        rows_number(&report->rows, (ReportColumn){"matches", "Matches"},
                    (double)report->totals.match_counts[i ^ before], 0);
        rows_end(&report->rows);
    }
    file_rows(report, SECTION_GROUPS);
    totals_write_comparison(&report->totals, comparison, before, &report->rows);
    file_rows(report, SECTION_COMPARISON);
    return true;
}

static bool sum_up(Report *report, Problems *problems) {
    if (!totals_write_areas(&report->totals, &report->rows)) return row_list_fail(problems);
    file_rows(report, SECTION_AREAS);
    report_write_zones(&report->rows, &report->zones);
    file_rows(report, SECTION_ZONES);
    totals_write_events(&report->totals, &report->options.filter, &report->rows);
    file_rows(report, SECTION_EVENTS);
    totals_write_unvisited(&report->totals, &report->options, &report->rows);
    file_rows(report, SECTION_FINDINGS);
    if (report->comparison.key && !compare(report, problems)) return false;
    for (Section section = 0; section < SECTION_COUNT; section++) {
        if (report->lists[section].failed) return row_list_fail(problems);
    }
    if (report->totals.maps.count > 1) {
        problems_warn(problems, NULL, 0,
                      "the matches are on %zu different maps, and each keeps its own areas; --mix-maps joins "
                      "those of one name",
                      report->totals.maps.count);
    }
    return true;
}

static bool print_json(Report *report) {
    const BatchTally *tally = &report->tally;
    printf("{\"matches\":%zu,\"incomplete\":%zu,\"left_out\":%zu,\"repeats\":%zu,\"seconds\":%s",
           tally->counted, tally->incomplete, tally->left_out, tally->repeats,
           number_rounded(millis_to_seconds(report->duration), 3).text);
    for (Section section = report->comparison.key ? SECTION_GROUPS : SECTION_AREAS; section < SECTION_COUNT;
         section++) {
        if (section == SECTION_RECAP && report->options.recap_s == 0) continue;
        if (section == SECTION_MOMENTS && !report->has_query) continue;
        if (section == SECTION_ZONES && report->zones.count == 0) continue;
        if (!row_list_print_json(&report->lists[section], SECTIONS[section].key)) return false;
    }
    puts("}");
    return true;
}

static bool print_tables(Report *report) {
    char tally[160];
    batch_describe(tally, sizeof tally, &report->tally);
    printf("%s; %s of play\n", tally, millis_format(report->duration, 1).text);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        if (!row_list_print_table(&report->lists[section], SECTIONS[section].heading)) return false;
        if (section == SECTION_ENTITIES && report->unlisted_count > 0) {
            printf("  Not listed: %zu of other kinds than player; --kind all lists them.\n",
                   report->unlisted_count);
        }
    }
    return true;
}

Status command_report(const Arguments *arguments, Problems *problems) {
    if (!analysis_options_check(arguments, problems)) return STATUS_USAGE;
    const bool as_json = arguments_has(arguments, OPTION_JSON);
    const bool has_many = analysis_has_many(arguments);
    const Filter filter = analysis_options_filter(arguments);
    Report report = {
        .options = {filter, as_json, has_many, millis_to_seconds(arguments_time(arguments, OPTION_RECAP, 0))},
        .comparison = {.key = arguments_text(arguments, OPTION_COMPARE), .options = {.filter = filter}},
        .totals = {.mix_maps = arguments_has(arguments, OPTION_MIX_MAPS)},
        .has_query = arguments_query(arguments) != NULL,
        .rows = {.as_json = as_json}};
    const BatchWork work = {&report, sizeof(MatchReport), measure, collect, free_result,
                            skip,    MOMENTS_REQUIRED};
    const bool done = analysis_run_batch(arguments, &work, &report.tally, problems) &&
                      sum_up(&report, problems) &&
                      ((as_json ? print_json(&report) : print_tables(&report)) || row_list_fail(problems));
    for (Section section = 0; section < SECTION_COUNT; section++) row_list_free(&report.lists[section]);
    rows_free(&report.rows);
    zone_figures_free(&report.zones);
    totals_free(&report.totals);
    comparison_free(&report.comparison);
    return done ? STATUS_DONE : STATUS_FAILED;
}
