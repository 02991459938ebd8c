#include "formats/import/reading/reading.h"

static void log_free(Log *log) {
    plan_free(&log->plan);
    log_entities_free(&log->entities);
    ARRAY_FREE(log->sightings);
    ARRAY_FREE(log->flags);
    ARRAY_FREE(log->angles);
    ARRAY_FREE(log->healths);
    ARRAY_FREE(log->states);
    ARRAY_FREE(log->departures);
    ARRAY_FREE(log->events);
    ARRAY_FREE(log->rounds);
    names_free(&log->texts);
    arena_free(&log->storage);
    free(log->order);
    *log = (Log){.rows = log->rows, .max_samples = log->max_samples};
}

/* Tries a plan made from the first rows, in silence. Later rows may hold what those lack: positions in
 * columns that start empty, or keys of JSON not met before. */
static bool gather_by_first_rows(Log *log) {
    RowSource *rows = log->rows;
    Problems *problems = rows->problems, unheard = {0};
    const size_t column_count = rows->columns.count;
    rows->problems = &unheard;
    const bool is_planned = plan_make(&log->plan, rows);
    rows->problems = problems;
    rows->failed = false;
    rows->flaw = (Flaw){0};
    if (!is_planned) return false;
    const PositionColumns *position = &log->plan.positions.items[0];
    const uint32_t first = position->axes[0] != NO_COLUMN ? position->axes[0] : position->vector;
    if (!log->plan.is_wide && row_source_column(rows, first)->profile.filled == 0) return false;
    return log_gather(log) && rows->columns.count == column_count;
}

static bool gather(Log *log) {
    if (gather_by_first_rows(log)) return true;
    if (log->rows->failed) return false;
    log_free(log);
    return row_source_profile(log->rows, SIZE_MAX) && plan_make(&log->plan, log->rows) && log_gather(log);
}

static bool settle_dates(Log *log) {
    if (!log->needs_day_first) return true;
    log->rows->is_day_first = true;
    log_free(log);
    return gather(log);
}

static bool examine(Log *log) {
    if (!gather(log) || !settle_dates(log) || !log_sort(log) || !log_drop_glitches(log)) return false;
    log_project(log);
    if (!log_survey(log)) return false;
    log_choose_unit(log);
    if (!log_judge(log)) return false;
    log_choose_axes(log);
    return true;
}

bool reading_open(Reading *reading, Source *source, const ImportOptions *options, size_t max_samples,
                  Progress progress, Problems *problems) {
    reading->rows = (RowSource){source, options, problems, progress, .purpose = ROWS_OF_POSITIONS};
    reading->events = (RowSource){0};
    reading->log =
        (Log){.rows = &reading->rows, .max_samples = max_samples ? max_samples : LIMIT_SAMPLES_DEFAULT};
    return row_source_open(&reading->rows) && examine(&reading->log);
}

bool reading_redo(Reading *reading, const ImportOptions *options) {
    RowSource *rows = &reading->rows;
    log_free(&reading->log);
    rows->options = options;
    rows->failed = false;
    rows->flaw = (Flaw){0};
    names_free(&rows->passed_lists);
    return choices_parse(options->columns, &rows->choices, source_name(rows->source), rows->problems) &&
           row_source_profile(rows, ROWS_FIRST_PROFILED) && examine(&reading->log);
}

static bool read_events(Reading *reading) {
    const RowSource *rows = &reading->rows;
    if (!rows->options->events_path) return true;
    assert(!reading->events.source);
    reading->events = (RowSource){source_open(rows->options->events_path, rows->problems), rows->options,
                                  rows->problems, .purpose = ROWS_OF_EVENTS};
    return reading->events.source && log_read_events(&reading->log, &reading->events);
}

bool reading_finish(Reading *reading) {
    Log *log = &reading->log;
    reading->rows.flaw = (Flaw){0};
    return read_events(reading) && log_set_range(log) && log_find_lives(log) && log_find_rounds(log) &&
           log_find_resets(log);
}

void reading_close(Reading *reading) {
    log_free(&reading->log);
    row_source_close(&reading->rows);
    row_source_close(&reading->events);
    source_close(reading->events.source);
    reading->events = (RowSource){0};
}
