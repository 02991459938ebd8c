/* From rows to sightings. */
#include "formats/import/log/plain_rows.h"

#define LONGEST_STEP_PAST_HOUR_S 10
#define POINT_WORDS "sample spawn teleport despawn"

bool log_keep_value(Log *log, Cell cell, char mark, Value *value) {
    *value = (Value){VALUE_NUMBER, .number = 0};
    const bool is_word = cell.quoting != QUOTING_JSON;
    if (is_word && cell_number(cell, mark, &value->number) == CELL_READ && fabs(value->number) < 1e15)
        return true;
    *value = (Value){VALUE_BOOLEAN, .boolean = cell_is_in(cell, "true")};
    if (is_word && (value->boolean || cell_is_in(cell, "false"))) return true;
    *value = (Value){.type = VALUE_NULL};
    if (cell_trimmed(cell).length == 0 || (is_word && cell_is_in(cell, "nan null na n/a"))) return true;
    CellText text;
    cell_text(cell, &text);
    log->rows->has_windows_1252 |= text.is_windows_1252;
    const uint32_t index = names_add(&log->texts, text.text);
    if (index != NO_INDEX) *value = (Value){VALUE_TEXT, .text = log->texts.list.items[index]};
    return index != NO_INDEX;
}

static bool keep_details(Log *log, const PositionColumns *position, const Row *row, double health) {
    if (log->has_health && !ARRAY_PUSH(log->healths, health)) return false;
    double angles[2];
    if (log->angle_count > 0) position_columns_read_angles(position, log->rows, row, angles);
    for (size_t i = 0; i < log->angle_count && i < 2; i++) {
        if (!ARRAY_PUSH(log->angles, angles[i])) return false;
    }
    for (size_t i = 0; i < log->plan.states.count; i++) {
        const uint32_t column = log->plan.states.items[i];
        Value value;
        if (!log_keep_value(log, row_cell(row, column), row_source_column(log->rows, column)->mark, &value))
            return false;
        if (!ARRAY_PUSH(log->states, value)) return false;
    }
    return true;
}

static bool add_sighting(Gathering *gathering, Sighting sighting, uint8_t flags, double health,
                         const PositionColumns *position, const Row *row) {
    Log *log = gathering->log;
    const uint32_t entity = log_entity(log, &sighting);
    while (gathering->last_times.count <= entity) {
        if (!ARRAY_PUSH(gathering->last_times, NAN)) return row_source_out_of_memory(log->rows);
    }
    if (log->plan.time == NO_COLUMN && !log->plan.is_wide) {
        const double last_time = gathering->last_times.items[entity];
        sighting.time = isnan(last_time) ? 0 : last_time + 1;
    }
    const uint8_t repeats = gathering_note_time(gathering, &sighting, row->line);
    if (!flags && (isnan(sighting.at[0]) || (isnan(sighting.at[1]) && isnan(sighting.at[2])))) {
        log->counts.gaps++;
        return true;
    }
    if (gathering_room(gathering) == 0) {
        return row_source_fail(log->rows, row->line,
                               "more than the limit of %zu samples; raise it with --max-samples",
                               log->max_samples);
    }
    gathering_note_place(gathering, &sighting);
    return (ARRAY_PUSH(log->sightings, sighting) && ARRAY_PUSH(log->flags, flags | repeats) &&
            keep_details(log, position, row, health)) ||
           row_source_out_of_memory(log->rows);
}

/* A time of day that falls by nearly a day has passed midnight. */
static double unwrap_midnight(Gathering *gathering, double time) {
    const double fall = gathering->last_time - (time + gathering->day_shift_s);
    /* With a date beside it, it falls only if that is the date on which the session began. */
    const bool may_wrap =
        gathering->log->plan.time_parts.has_date ? fall > 0 || gathering->day_shift_s > 0 : time < DAY_S;
    if (may_wrap && fabs(fall) > DAY_S - HOUR_S && fabs(fall) < DAY_S)
        gathering->day_shift_s += copysign(DAY_S, fall);
    return gathering->last_time = time + gathering->day_shift_s;
}

/* A spreadsheet saves times as mm:ss.0, without their hour. */
static double unwrap_hour(Gathering *gathering, double time) {
    const double fall = gathering->last_time - (time + gathering->hour_shift_s);
    /* In a log that began at zero, the fall is to the first row of the next entity. */
    const bool began_later = gathering->log->clock.earliest >= 60;
    if (began_later && time < LONGEST_STEP_PAST_HOUR_S && fall > HOUR_S - LONGEST_STEP_PAST_HOUR_S &&
        fall < HOUR_S) {
        gathering->hour_shift_s += HOUR_S;
    } else if (gathering->hour_shift_s > 0 && fall < -HOUR_S / 2) {
        gathering->hour_shift_s -= HOUR_S;
    }
    return time + gathering->hour_shift_s;
}

/* Dates that leap by weeks with the month first, but not with the day first, have the day first. */
static void weigh_date(Gathering *gathering, TimeCell date) {
    const TimeCell last = gathering->last_date;
    const double step_s = date.value - last.value, limit_s = LIMIT_DURATION_DAYS * DAY_S;
    gathering->log->needs_day_first |=
        last.form > TIME_FORM_CLOCK && fabs(step_s) > limit_s &&
        fabs(step_s + date.day_first_shift_s - last.day_first_shift_s) <= limit_s;
    gathering->last_date = date;
}

/* False if the row has no usable time. */
static bool read_time(Gathering *gathering, const Row *row, double *time) {
    Log *log = gathering->log;
    const uint32_t column = log->plan.time;
    TimeCell time_cell = {.value = (double)gathering->chosen_count - 1};
    if (column == NO_COLUMN && !log->plan.is_wide) return true;
    if (column != NO_COLUMN && !time_column_read(log->rows, row, column, &log->plan.time_parts, &time_cell))
        return false;
    if (time_cell.form > TIME_FORM_CLOCK) weigh_date(gathering, time_cell);
    if (time_cell.form != log->clock.form) {
        const bool is_first = log->clock.earliest_line == 0;
        if (!is_first && (time_cell.form <= TIME_FORM_CLOCK) != (log->clock.form <= TIME_FORM_CLOCK)) {
            return row_source_reject_cell(log->rows, row, column, CELL_BAD, "a time like those above it") &&
                   false;
        }
        if (time_cell.form > log->clock.form) log->clock.form = time_cell.form;
    }
    if (log->plan.counts_down) {
        *time = -time_cell.value;
        return true;
    }
    *time = time_cell.form == TIME_FORM_CLOCK
                ? unwrap_midnight(gathering, unwrap_hour(gathering, time_cell.value))
                : time_cell.value;
    if (log->plan.time_parts.has_date) *time = unwrap_midnight(gathering, time_cell.value);
    return true;
}

static bool read_point(Log *log, const Row *row, uint8_t *flags) {
    static const uint8_t FLAGS[] = {0, SIGHTING_STARTS_LIFE, SIGHTING_JUMPED, SIGHTING_ENDS_LIFE};
    const Cell cell = cell_trimmed(row_cell(row, log->plan.point));
    const int32_t place = word_place(cell.text, cell.length, POINT_WORDS);
    if (place >= 0) *flags = FLAGS[place];
    return place >= 0 || !row_source_reject_cell(log->rows, row, log->plan.point, CELL_BAD,
                                                 "sample, spawn, teleport or despawn");
}

static bool take_position(Gathering *gathering, const Row *row, uint32_t index, double time) {
    Log *log = gathering->log;
    RowSource *rows = log->rows;
    const PositionColumns *position = &log->plan.positions.items[index];
    Sighting sighting = {time, .row = gathering->row_count};
    const double health = position_columns_read_health(position, rows, row);
    uint8_t flags = position_columns_say_dead(position, row, health) ? SIGHTING_DEAD : 0;
    if (!position_columns_read(position, rows, row, sighting.at, &log->is_unreal)) return !rows->failed;
    if (log->plan.point != NO_COLUMN && !read_point(log, row, &flags)) return !rows->failed;
    sighting.guise = log_entities_guise(&log->entities, row, index);
    if (sighting.guise == NO_INDEX) return false;
    if (log->entities.guises.items[sighting.guise].entity == NO_INDEX) {
        log->counts.unusable += !isnan(sighting.at[0]);
        return isnan(sighting.at[0]) || row_source_skip(rows, row->line, "it has a position but no id");
    }

    return add_sighting(gathering, sighting, flags, health, position, row);
}

/* A record of something else, such as a line of settings. */
static bool is_aside(const Plan *plan, const Row *row) {
    const PositionColumns *position = &plan->positions.items[0];
    return cell_is_missing(row_cell(row, plan->time)) && cell_is_missing(row_cell(row, position->axes[0])) &&
           cell_is_missing(row_cell(row, position->vector));
}

static bool has_position(const Log *log, const Row *row) {
    const PositionColumns *position = &log->plan.positions.items[0];
    double x = 0;
    CellVector vector;
    return cell_number(row_cell(row, position->axes[0]), '.', &x) == CELL_READ ||
           cell_vector(row_cell(row, position->vector), 0, &vector) == CELL_READ;
}

static bool take_row(void *context, const Row *row) {
    Gathering *gathering = context;
    Log *log = gathering->log;
    gathering->row_count++;
    if (log->plan.conditions.count > 0 && !conditions_hold(&log->plan.conditions, row)) return true;
    gathering->chosen_count++;
    if (log->rows->is_json && is_aside(&log->plan, row)) return true;
    double time = 0;
    if (!read_time(gathering, row, &time)) {
        log->counts.unusable += has_position(log, row);
        return !log->rows->failed;
    }
    for (uint32_t i = 0; i < log->plan.positions.count; i++) {
        const PositionColumns *position = &log->plan.positions.items[i];
        if (position->axes[0] >= row->count && position->vector >= row->count) {
            return log->rows->is_json || log->plan.is_wide ||
                   row_source_skip(log->rows, row->line, "the row ends after %zu cells, before its position",
                                   row->count);
        }
        if (!take_position(gathering, row, i, time)) return false;
    }
    return true;
}

static bool fail_without_sightings(const Gathering *gathering) {
    RowSource *rows = gathering->log->rows;
    if (gathering->chosen_count == 0 && rows->options->where[0]) {
        return row_source_fail(rows, 0, "no row passes --where %s%s", rows->options->where[0],
                               rows->options->where[1] ? " and the others" : "");
    }
    const char *hint = "if the columns were mistaken, --columns ROLE=NAME names others";
    if (rows->skipped.count == 0)
        return row_source_stop(rows, FLAW_NO_ROWS, rows->data_line, hint, "no row has a position");
    return row_source_stop(rows, FLAW_NO_ROWS, rows->skipped.first_line, hint, "no row can be used: %s",
                           rows->skipped.first_cause);
}

bool log_gather(Log *log) {
    Gathering gathering = {log, .last_time = NAN, .latest_sighted = -INFINITY};
    log_entities_open(&log->entities, log->rows, &log->plan);
    log->clock = (LogClock){.earliest = INFINITY, .latest = -INFINITY};
    log->is_sorted = true;
    for (size_t i = 0; i < log->plan.positions.count; i++) {
        const FacingForm form = log->plan.positions.items[i].facing.form;
        if (form != FACING_NONE) log->angle_count = form >= FACING_EULER ? 2 : 1;
        log->has_health |= log->plan.positions.items[i].health != NO_COLUMN;
    }
    log->rows->shortcut = plain_rows_open(&gathering);
    const bool good = row_source_scan(log->rows, take_row, &gathering);
    plain_rows_close(&log->rows->shortcut);
    ARRAY_FREE(gathering.last_times);
    return good && (log->sightings.count > 0 || fail_without_sightings(&gathering)) &&
           log_entities_number(&log->entities);
}
