#include "viewer/analysis/batch/report_match.h"

#include "viewer/analysis/batch/report_recap.h"
#include "viewer/analysis/batch/report_story.h"
#include "viewer/analysis/close_calls.h"

static void write_match(ReportRows *rows, const ReportOptions *options, const char *path) {
    rows_text(rows, (ReportColumn){"match", options->names_matches ? "Match" : NULL}, path);
}

static void write_entities(MatchReport *report, const ReportStory *told, const char *path,
                           const ReportOptions *options) {
    const bool kinds_differ = options->filter.every_kind;
    ReportRows *rows = &report->entities;
    for (size_t i = 0; i < report->figures.entities.count; i++) {
        const EntityFigures *own = &report->figures.entities.items[i];
        if (!options->as_json && !scope_counts_life(told->scope, own->life)) {
            report->unlisted_count++;
            continue;
        }
        write_match(rows, options, path);
        rows_number(rows, (ReportColumn){"id", "Id"}, own->id, 0);
        rows_text(rows, (ReportColumn){"name", "Name"}, own->life->description.name);
        rows_text(rows, (ReportColumn){"team", "Team"},
                  replay_team_name(&told->scope->match->replay, own->life->description.team));
        rows_text(rows, (ReportColumn){"kind", kinds_differ ? "Kind" : NULL},
                  entity_kind_name(own->life->description.kind));
        rows_number(rows, (ReportColumn){"distance", "Distance"}, own->distance, 1);
        rows_time(rows, (ReportColumn){"seconds_alive", "Alive"}, millis_to_seconds(own->alive));
        rows_number(rows, (ReportColumn){"lives", "Lives"}, (double)own->life_count, 0);
        report_story_write_figures(told, rows, own);
        rows_end(rows);
    }
}

static void write_deaths(ReportRows *rows, const ReportStory *told, const char *path,
                         const ReportOptions *options) {
    for (size_t i = 0; i < told->story.deaths.count; i++) {
        if (!scope_counts_death(told->scope, &told->story.deaths.items[i])) continue;
        write_match(rows, options, path);
        report_story_write_death(told, rows, &told->story.deaths.items[i]);
        rows_end(rows);
    }
}

/* It counts if any of it lies in the range. */
static bool counts_close_call(const Scope *scope, const Entity *entity, const CloseCall *call) {
    const TimeRange range = scope_range(scope, entity_nearest_life(entity, call->start));
    const Millis t = millis_clamp(range.from, call->start, millis_max(call->start, call->end - 1));
    return scope_counts_moment(scope, entity->id, t) && scope_counts_place(scope, call->pos);
}

static void write_close_call(ReportRows *rows, const Match *match, const Entity *entity,
                             const CloseCall *call) {
    static const char *const MARGINS[] = {
        [MARGIN_NONE] = NULL, [MARGIN_DISTANCE] = "distance", [MARGIN_TIME] = "time"};
    const CameraPose camera = match_camera(match, call->camera, call->start);
    rows_number(rows, (ReportColumn){"entity", NULL}, entity->id, 0);
    rows_text(rows, (ReportColumn){"camera", NULL}, camera.id);
    rows_text(rows, (ReportColumn){"kind", NULL}, call->kind == CLOSE_CALL_SEEN ? "seen" : "near_miss");
    rows_time(rows, (ReportColumn){"start", "Start"}, millis_to_seconds(call->start));
    rows_time(rows, (ReportColumn){"end", "End"}, millis_to_seconds(call->end));
    rows_time(rows, (ReportColumn){"closest", NULL}, millis_to_seconds(call->closest));
    rows_number(rows, (ReportColumn){"margin", NULL}, call->margin_kind == MARGIN_NONE ? NAN : call->margin,
                0);
    rows_text(rows, (ReportColumn){"margin_kind", NULL}, MARGINS[call->margin_kind]);
    rows_place(rows, (ReportColumn){"pos", "Place"}, call->pos, match->axes);
    rows_text(rows, (ReportColumn){NULL, "Player"}, entity_label(entity, call->start).text);
    rows_text(rows, (ReportColumn){NULL, "Camera"}, camera.label);
    rows_text(rows, (ReportColumn){"text", "What"}, close_call_describe(call, match).text);
    rows_end(rows);
}

static bool write_close_calls(ReportRows *rows, const Match *match, const char *path,
                              const ReportOptions *options, Progress progress) {
    const Scope scope = scope_of(&options->filter, match);
    CloseCalls calls = {0};
    if (!close_calls_update(&calls, match, progress)) return false;
    for (size_t i = 0; i < calls.list.count; i++) {
        const CloseCall *call = &calls.list.items[i];
        const Entity *entity = &match->replay.entities.items[call->entity];
        if (!counts_close_call(&scope, entity, call)) continue;
        write_match(rows, options, path);
        write_close_call(rows, match, entity, call);
    }
    close_calls_free(&calls);
    return true;
}

void report_write_finding(ReportRows *rows, const ReportOptions *options, const char *path,
                          const Moment *finding, Axes axes) {
    write_match(rows, options, path);
    rows_number(rows, (ReportColumn){"entity", NULL},
                finding->entity != NOBODY ? (double)finding->entity : NAN, 0);
    rows_text(rows, (ReportColumn){"kind", NULL}, finding_kind_name(finding->kind));
    rows_time(rows, (ReportColumn){"t", "Time"}, millis_to_seconds(finding->start));
    rows_time(rows, (ReportColumn){"end", NULL}, millis_to_seconds(finding->end));
    rows_place(rows, (ReportColumn){"pos", "Place"}, finding->pos, axes);
    rows_text(rows, (ReportColumn){"text", "What"}, finding->text);
    rows_end(rows);
}

/* All that rests on the story or the findings, which are worked out once. */
static bool write_what_happened(MatchReport *report, const Match *match, const char *path,
                                const ReportOptions *options, Progress progress) {
    const Scope scope = scope_of(&options->filter, match);
    ReportStory told;
    Moments findings = {0};
    const bool written =
        report_story_open(&told, &scope) &&
        findings_find_in_routes(&findings, match, &options->filter, progress) &&
        sheet_fill(&report->sheet, &(SheetSource){&scope, &told.story, &report->figures, &findings});
    if (written) {
        write_entities(report, &told, path, options);
        write_deaths(&report->deaths, &told, path, options);
        for (size_t i = 0; i < findings.count; i++)
            report_write_finding(&report->findings, options, path, &findings.items[i], match->axes);
    }
    moments_free(&findings);
    report_story_free(&told);
    return written;
}

static bool detach_figures(MatchReport *report, const Match *match) {
    Figures *figures = &report->figures;
    ARRAY_FREE(figures->entities);
    for (size_t i = 0; i < figures->areas.count; i++) {
        AreaFigures *area = &figures->areas.items[i];
        AreaContext context = {area->floor == NO_FLOOR ? NULL : match->map.floors.items[area->floor].name,
                               finding_of_unvisited(match, area, &report->storage)};
        if (!context.if_unvisited.text || !arena_keep_text(&report->storage, &area->name) ||
            !arena_keep_text(&report->storage, &context.floor) ||
            !ARRAY_PUSH(report->area_contexts, context)) {
            return false;
        }
    }
    for (size_t i = 0; i < figures->events.count; i++) {
        if (!arena_keep_text(&report->storage, &figures->events.items[i].name)) return false;
    }
    return true;
}

bool match_report_make(MatchReport *report, const Match *match, const char *path,
                       const ReportOptions *options, Progress progress) {
    const ReportRows empty = {.as_json = options->as_json};
    *report = (MatchReport){
        empty, empty, empty, empty, empty, .duration = match->replay.duration, .axes = match->axes};
    if (!figures_measure(&report->figures, match, &options->filter, progress)) return false;
    return write_what_happened(report, match, path, options, progress) &&
           write_close_calls(&report->close_calls, match, path, options, progress) &&
           (options->recap_s == 0 || report_write_recap(&report->recap, match, path, options, progress)) &&
           zone_figures_add(&report->zones, match, NULL, &options->filter, progress) &&
           detach_figures(report, match);
}

void match_report_free(MatchReport *report) {
    rows_free(&report->entities);
    rows_free(&report->deaths);
    rows_free(&report->close_calls);
    rows_free(&report->findings);
    rows_free(&report->recap);
    figures_free(&report->figures);
    sheet_free(&report->sheet);
    zone_figures_free(&report->zones);
    ARRAY_FREE(report->area_contexts);
    arena_free(&report->storage);
}
