#include "viewer/analysis/batch/report_match.h"

#include "viewer/analysis/batch/report_recap.h"
#include "viewer/analysis/batch/report_story.h"
#include "viewer/analysis/close_calls_nearby.h"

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
    for (size_t i = 0; i < told->story->deaths.count; i++) {
        if (!scope_counts_death(told->scope, &told->story->deaths.items[i])) continue;
        write_match(rows, options, path);
        report_story_write_death(told, rows, &told->story->deaths.items[i]);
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

/* At least those that count. */
static bool find_close_calls(CloseCalls *calls, const Scope *scope, Progress progress) {
    const Match *match = scope->match;
    const Millis duration = match->replay.duration;
    const TimeRange range = scope_range(scope, NULL);
    const Millis from = millis_clamp(range.from, 0, duration), to = millis_clamp(range.to, from, duration);
    const bool has_one_clock = scope->filter->align != ALIGN_LIFE && scope->filter->align != ALIGN_ROUND;
    if (!has_one_clock || to - from >= duration / 2) return close_calls_update(calls, match, progress);
    return close_calls_find_nearby(calls, match, from, to);
}

static void write_close_calls(ReportRows *rows, const Scope *scope, const CloseCalls *calls, const char *path,
                              const ReportOptions *options) {
    const Match *match = scope->match;
    for (size_t i = 0; i < calls->list.count; i++) {
        const CloseCall *call = &calls->list.items[i];
        const Entity *entity = &match->replay.entities.items[call->entity];
        if (!counts_close_call(scope, entity, call)) continue;
        write_match(rows, options, path);
        write_close_call(rows, match, entity, call);
    }
}

static bool write_calls_and_recap(MatchReport *report, const Match *match, const Story *story,
                                  const char *path, const ReportOptions *options, Progress progress) {
    const Scope scope = scope_of(&options->filter, match);
    const bool has_recap = options->recap_s != 0;
    CloseCalls calls = {0};
    const bool found =
        has_recap ? close_calls_update(&calls, match, progress) : find_close_calls(&calls, &scope, progress);
    if (found) write_close_calls(&report->close_calls, &scope, &calls, path, options);
    if (found && has_recap)
        report_write_recap(&report->recap, &(Telling){match, &calls, story}, path, options);
    close_calls_free(&calls);
    return found;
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

/* All that rests on the findings, which are worked out once. */
static bool write_what_happened(MatchReport *report, const Match *match, const Story *story, const char *path,
                                const ReportOptions *options, Progress progress) {
    const Scope scope = scope_of(&options->filter, match);
    ReportStory told;
    Moments findings = {0};
    const bool written =
        report_story_open(&told, &scope, story) &&
        findings_find_in_routes(&findings, match, &options->filter, progress) &&
        sheet_fill(&report->sheet, &(SheetSource){&scope, story, &report->figures, &findings});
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

bool match_report_make(MatchReport *report, const Match *match, const Story *story, const char *path,
                       const ReportOptions *options, Progress progress) {
    const ReportRows empty = {.as_json = options->as_json};
    *report = (MatchReport){
        empty, empty, empty, empty, empty, .duration = match->replay.duration, .axes = match->axes};
    Story own = {0};
    const bool has_story = story || story_build(&own, &match->replay);
    if (!story) story = &own;
    const bool made = has_story && figures_measure(&report->figures, match, &options->filter, progress) &&
                      write_what_happened(report, match, story, path, options, progress) &&
                      write_calls_and_recap(report, match, story, path, options, progress) &&
                      zone_figures_add(&report->zones, match, story, NULL, &options->filter, progress) &&
                      detach_figures(report, match);
    story_free(&own);
    return made;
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
