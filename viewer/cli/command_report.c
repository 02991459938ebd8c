#include "formats/base/number.h"
#include "viewer/analysis/batch/report_moments.h"
#include "viewer/analysis/batch/report_playtest.h"
#include "viewer/analysis/batch/report_totals.h"
#include "viewer/analysis/batch/report_zones.h"
#include "viewer/analysis/comparison.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/analysis_run.h"
#include "viewer/cli/commands.h"
#include "viewer/cli/row_list.h"

/* In the order that they are printed. */
typedef enum {
    SECTION_GROUPS,
    SECTION_COMPARISON,
    SECTION_ROUTES,
    SECTION_SIDES,
    SECTION_KILLS,
    SECTION_AREAS,
    SECTION_ZONES,
    SECTION_EVENTS,
    SECTION_MATCHES,
    SECTION_MEETINGS,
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
    [SECTION_ROUTES] = {"routes", "Routes"},
    [SECTION_SIDES] = {"sides", "Sides"},
    [SECTION_KILLS] = {"kills", "Kills"},
    [SECTION_MATCHES] = {"per_match", "Matches"},
    [SECTION_MEETINGS] = {"meetings", "First meetings"},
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
    Groups groups;
    Contrast contrast;
    Playtest playtest;
    uint32_t *order; /* of its rows, the unusual ones first */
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
    return match_report_make(item->result, match, item->story, item->path, &report->options,
                             item->progress) ||
           problems_out_of_memory(problems, item->path);
}

static bool collect(void *context, const BatchItem *item, Problems *problems) {
    Report *report = context;
    MatchReport *own = item->result;
    if (report->comparison.key && comparison_group(&report->comparison, item->group, problems) == NO_INDEX)
        return false;
    own->sheet.facts.path = item->path;
    report->duration += own->duration;
    report->unlisted_count += own->unlisted_count;
    report_write_moments(&report->rows, item, report->options.names_matches);
    if (!zone_figures_merge(&report->zones, &own->zones)) return problems_out_of_memory(problems, NULL);
    const bool kept = totals_add(&report->totals, item, own) &&
                      playtest_add(&report->playtest, &own->sheet, (uint32_t)item->number, item->found.items,
                                   item->found.count) &&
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
    const Comparison *comparison = &report->comparison;
    const Contrast *contrast = &report->contrast;
    Groups *groups = &report->groups;
    if (!comparison_finish(&report->comparison, problems)) return false;
    *groups = (Groups){
        comparison->key, {comparison->groups[0].value, comparison->groups[1].value}, comparison->pair};
    if (!contrast_measure(&report->contrast, &report->playtest, groups))
        return problems_out_of_memory(problems, NULL);
    if (groups->pair && contrast->pair_count == 0)
        return problems_fail(problems, NULL, 0,
                             "no value of the tag %s is in both groups, so there are no pairs", groups->pair);
    if (contrast->unpaired_count > 0) {
        problems_warn(problems, NULL, 0,
                      "the comparison is of %zu pairs, and leaves out %zu match%s with no partner by %s",
                      contrast->pair_count, contrast->unpaired_count,
                      contrast->unpaired_count == 1 ? "" : "es", groups->pair);
    }
    for (size_t i = 0; i < 2; i++) {
        rows_text(&report->rows, (ReportColumn){"tag", "Tag"}, groups->tag);
        rows_text(&report->rows, (ReportColumn){"value", "Value"}, groups->values[i]);
        rows_number(&report->rows, (ReportColumn){"matches", "Matches"}, (double)contrast->counts[i], 0);
        if (groups->pair)
            rows_count(&report->rows, (ReportColumn){"pairs", "Pairs"}, contrast->pair_count, true);
        rows_end(&report->rows);
    }
    file_rows(report, SECTION_GROUPS);
    report_write_contrast(&report->rows, &report->playtest, contrast, groups);
    file_rows(report, SECTION_COMPARISON);
    contrast_rank(&report->contrast);
    return true;
}

/* JSON keeps the matches in the order of the files, and a table has the unusual ones first. */
static bool write_playtest(Report *report) {
    const Playtest *playtest = &report->playtest;
    report->order = playtest_finish(&report->playtest, (Progress){0}) ? playtest_rank_rows(playtest) : NULL;
    if (!report->order) return false;
    for (size_t i = 0; i < playtest->rows.count && (report->options.as_json || playtest->rows.count > 1);
         i++) {
        report_write_match(&report->rows, playtest, report->options.as_json ? i : report->order[i]);
        file_rows(report, SECTION_MATCHES);
    }
    for (size_t i = 0; i < playtest->routes.count; i++) {
        report_write_route(&report->rows, playtest, i);
        file_rows(report, SECTION_ROUTES);
    }
    for (size_t i = 0; i < playtest->balance.meetings.count; i++) {
        report_write_meeting(&report->rows, playtest, i);
        file_rows(report, SECTION_MEETINGS);
    }
    report_write_sides(&report->rows, &playtest->balance);
    file_rows(report, SECTION_SIDES);
    report_write_kills(&report->rows, &playtest->balance);
    file_rows(report, SECTION_KILLS);
    return true;
}

static bool sum_up(Report *report, Problems *problems) {
    if (!write_playtest(report) || !totals_write_areas(&report->totals, &report->rows))
        return row_list_fail(problems);
    file_rows(report, SECTION_AREAS);
    report_write_zones(&report->rows, &report->zones);
    file_rows(report, SECTION_ZONES);
    totals_write_events(&report->totals, &report->options.filter, &report->rows);
    file_rows(report, SECTION_EVENTS);
    totals_write_unvisited(&report->totals, &report->options, &report->rows);
    file_rows(report, SECTION_FINDINGS);
    if (report->comparison.key && report->tally.counted > 0 && !compare(report, problems)) return false;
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
    for (Section section = report->comparison.key ? SECTION_GROUPS : SECTION_ROUTES; section < SECTION_COUNT;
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
    TextBuffer summary = {0};
    if (report->tally.counted > 1)
        report_write_summary(&summary, &report->playtest, report->order,
                             report->comparison.key ? &report->contrast : NULL, &report->groups);
    if (summary.text) fputs(summary.text, stdout);
    buffer_free(&summary);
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
        .comparison = {.key = arguments_text(arguments, OPTION_COMPARE),
                       .pair = arguments_text(arguments, OPTION_PAIR),
                       .options = {.filter = filter}},
        .playtest = {.mix_maps = arguments_has(arguments, OPTION_MIX_MAPS)},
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
    contrast_free(&report.contrast);
    playtest_free(&report.playtest);
    free(report.order);
    totals_free(&report.totals);
    comparison_free(&report.comparison);
    return done ? STATUS_DONE : STATUS_FAILED;
}
