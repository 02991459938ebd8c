/* From rows to sightings. */
#include "formats/table/log.h"

#define POINT_WORDS "sample spawn teleport despawn"

typedef struct {
    Log *log;
    ARRAY(double) last_times; /* by entity */
    uint32_t row_count;
    size_t chosen_count;
    double last_time, day_shift_s;
} Gathering;

static CellResult read_number(const Sheet *sheet, const Row *row, uint32_t column, double *value) {
    const CellResult result = column < row->count
                                  ? cell_number(row->cells[column], sheet_column(sheet, column)->mark, value)
                                  : CELL_MISSING;
    if (result != CELL_READ) *value = NAN;
    return result;
}

static bool check_reach(Sheet *sheet, const Row *row, uint32_t column, double value) {
    return !(fabs(value) > LIMIT_COORDINATE) ||
           sheet_fail(sheet, row->line, "%s is \"%s\", past the limit of ±1e9 for a coordinate",
                      sheet_column(sheet, column)->name, cell_excerpt(row_cell(row, column)).text);
}

static bool read_vector(Sheet *sheet, const Row *row, uint32_t column, double at[3], bool *is_unreal) {
    CellVector vector;
    const CellResult result = cell_vector(row_cell(row, column), sheet->options->decimal_mark, &vector);
    if (result == CELL_MISSING) return true;
    if (result != CELL_READ) return sheet_reject_cell(sheet, row, column, result, "a vector") && false;
    *is_unreal |= vector.is_unreal;
    for (size_t axis = 0; axis < 3; axis++) {
        at[axis] = vector.values[axis];
        if (!check_reach(sheet, row, column, at[axis])) return false;
    }
    return true;
}

bool body_read_position(const Body *body, Sheet *sheet, const Row *row, double at[3], bool *is_unreal) {
    for (size_t axis = 0; axis < 3; axis++) {
        const CellResult result = read_number(sheet, row, body->axes[axis], &at[axis]);
        if (result > CELL_MISSING)
            return sheet_reject_cell(sheet, row, body->axes[axis], result, "a finite number") && false;
        if (!check_reach(sheet, row, body->axes[axis], at[axis])) return false;
    }
    return body->vector == NO_COLUMN || !isnan(at[0]) || read_vector(sheet, row, body->vector, at, is_unreal);
}

static void quaternion_to_yaws(const double *q, double yaws_deg[2]) {
    const double x = q[0], y = q[1], z = q[2], w = q[3];
    yaws_deg[0] = degrees(atan2(2 * (w * y + x * z), 1 - 2 * (x * x + y * y)));
    yaws_deg[1] = degrees(atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)));
}

/* An angle that cannot be read is left out, and the row's position still counts. */
static void read_angles(const Sheet *sheet, const Facing *facing, const Row *row, double angles[2]) {
    CellVector parts = {{NAN, NAN, NAN, NAN}, 4, false};
    angles[0] = angles[1] = NAN;
    if (facing->form == FACING_VECTOR) {
        if (cell_vector(row_cell(row, facing->columns[0]), sheet->options->decimal_mark, &parts) != CELL_READ)
            return;
        memcpy(angles, parts.values + 1, 2 * sizeof *angles);
    }
    for (size_t i = 0; i < 4 && facing->form == FACING_QUATERNION; i++)
        read_number(sheet, row, facing->columns[i], &parts.values[i]);
    for (size_t i = 0; i < 2 && facing->form <= FACING_EULER; i++)
        read_number(sheet, row, facing->columns[i], &angles[i]);
    if (facing->form >= FACING_QUATERNION && parts.count == 4) quaternion_to_yaws(parts.values, angles);
}

static bool is_dead(const Sheet *sheet, const Body *body, const Row *row) {
    bool truth = false;
    double health = 0;
    if (body->alive != NO_COLUMN && cell_truth(row_cell(row, body->alive), &truth) == CELL_READ)
        return !truth;
    if (body->dead != NO_COLUMN && cell_truth(row_cell(row, body->dead), &truth) == CELL_READ) return truth;
    return read_number(sheet, row, body->health, &health) == CELL_READ && health <= 0;
}

bool log_keep_value(Log *log, Cell cell, char mark, Value *value) {
    *value = (Value){VALUE_NUMBER, .number = 0};
    const bool is_word = cell.quoting != QUOTING_JSON;
    if (is_word && cell_number(cell, mark, &value->number) == CELL_READ && fabs(value->number) < 1e15)
        return true;
    *value = (Value){VALUE_BOOLEAN, .boolean = cell_is_in(cell, "true")};
    if (is_word && (value->boolean || cell_is_in(cell, "false"))) return true;
    *value = (Value){VALUE_NULL};
    if (cell_trimmed(cell).length == 0 || (is_word && cell_is_in(cell, "nan null na n/a"))) return true;
    CellText text;
    cell_text(cell, &text);
    const uint32_t index = names_add(&log->texts, text.text);
    if (index != NO_INDEX) *value = (Value){VALUE_TEXT, .text = log->texts.list.items[index]};
    return index != NO_INDEX;
}

static bool keep_details(Log *log, const Body *body, const Row *row) {
    double angles[2];
    if (log->angle_count > 0) read_angles(log->sheet, &body->facing, row, angles);
    for (size_t i = 0; i < log->angle_count && i < 2; i++) {
        if (!ARRAY_PUSH(log->angles, isfinite(angles[i]) ? angles[i] : NAN)) return false;
    }
    for (size_t i = 0; i < log->plan.states.count; i++) {
        const uint32_t column = log->plan.states.items[i];
        Value value;
        if (!log_keep_value(log, row_cell(row, column), sheet_column(log->sheet, column)->mark, &value))
            return false;
        if (!ARRAY_PUSH(log->states, value)) return false;
    }
    return true;
}

static void note_time(LogClock *clock, double time, int64_t line) {
    if (time < clock->earliest) {
        clock->earliest = time;
        clock->earliest_line = line;
    }
    if (time > clock->latest) {
        clock->latest = time;
        clock->latest_line = line;
        clock->has_fractions = clock->has_fractions || time != floor(time);
    }
}

static bool add_sighting(Gathering *gathering, Sighting sighting, uint8_t flags, const Body *body,
                         const Row *row) {
    Log *log = gathering->log;
    Guise *guise = &log->roster.guises.items[sighting.guise];
    while (gathering->last_times.count <= guise->entity) {
        if (!ARRAY_PUSH(gathering->last_times, NAN)) return sheet_out_of_memory(log->sheet);
    }
    double *last_time = &gathering->last_times.items[guise->entity];
    if (log->plan.time == NO_COLUMN && !log->plan.is_wide) {
        sighting.time = isnan(*last_time) ? 0 : *last_time + 1;
        note_time(&log->clock, sighting.time, row->line);
    }
    if (sighting.time == *last_time) flags |= SIGHTING_REPEATS_TIME;
    *last_time = sighting.time;
    const bool has_position = !isnan(sighting.at[0]) && !(isnan(sighting.at[1]) && isnan(sighting.at[2]));
    if (!has_position && !(flags & ~SIGHTING_REPEATS_TIME)) {
        log->counts.gaps++;
        return true;
    }
    /* Rows that are no samples, such as the dead, get as much room again. */
    if (log->sightings.count / 2 >= log->max_samples || log->sightings.count == UINT32_MAX - 1) {
        return sheet_fail(log->sheet, row->line,
                          "more than the limit of %zu samples; raise it with --max-samples",
                          log->max_samples);
    }
    guise->earliest = lesser(guise->earliest, sighting.time);
    guise->latest = greater(guise->latest, sighting.time);
    log->has_axis[1] |= !isnan(sighting.at[1]);
    log->has_axis[2] |= !isnan(sighting.at[2]);
    log->is_sorted &= log->sightings.count == 0 || sighting.time >= ARRAY_LAST(log->sightings).time;
    return (ARRAY_PUSH(log->sightings, sighting) && ARRAY_PUSH(log->flags, flags) &&
            keep_details(log, body, row)) ||
           sheet_out_of_memory(log->sheet);
}

/* A time of day that falls by nearly a day has passed midnight. */
static double unwrap_midnight(Gathering *gathering, double time) {
    const double fall = gathering->last_time - (time + gathering->day_shift_s);
    if (time < DAY_S && fabs(fall) > DAY_S - 3600 && fabs(fall) < DAY_S)
        gathering->day_shift_s += copysign(DAY_S, fall);
    return gathering->last_time = time + gathering->day_shift_s;
}

/* False if the row has no usable time. */
static bool read_time(Gathering *gathering, const Row *row, double *time) {
    Log *log = gathering->log;
    const uint32_t column = log->plan.time;
    Moment moment = {(double)gathering->chosen_count - 1, MOMENT_NUMBER};
    if (column == NO_COLUMN && !log->plan.is_wide) return true;
    if (column != NO_COLUMN) {
        const CellResult result =
            moment_read(row_cell(row, column), sheet_column(log->sheet, column)->mark, &moment);
        if (result != CELL_READ) return sheet_reject_cell(log->sheet, row, column, result, "a time") && false;
    }
    if (moment.form != log->clock.form) {
        const bool is_first = log->clock.earliest_line == 0;
        if (!is_first && (moment.form <= MOMENT_CLOCK) != (log->clock.form <= MOMENT_CLOCK)) {
            return sheet_reject_cell(log->sheet, row, column, CELL_BAD, "a time like those above it") &&
                   false;
        }
        if (moment.form > log->clock.form) log->clock.form = moment.form;
    }
    *time = moment.form == MOMENT_CLOCK ? unwrap_midnight(gathering, moment.value) : moment.value;
    return true;
}

static bool read_point(Log *log, const Row *row, uint8_t *flags) {
    static const uint8_t FLAGS[] = {0, SIGHTING_STARTS_LIFE, SIGHTING_JUMPED, SIGHTING_ENDS_LIFE};
    const Cell cell = cell_trimmed(row_cell(row, log->plan.point));
    const int32_t place = word_place(cell.text, cell.length, POINT_WORDS);
    if (place >= 0) *flags = FLAGS[place];
    return place >= 0 || !sheet_reject_cell(log->sheet, row, log->plan.point, CELL_BAD,
                                            "sample, spawn, teleport or despawn");
}

static bool take_body(Gathering *gathering, const Row *row, uint32_t index, double time) {
    Log *log = gathering->log;
    Sheet *sheet = log->sheet;
    const Body *body = &log->plan.bodies.items[index];
    Sighting sighting = {time, .row = gathering->row_count};
    uint8_t flags = is_dead(sheet, body, row) ? SIGHTING_DEAD : 0;
    if (!body_read_position(body, sheet, row, sighting.at, &log->is_unreal)) return !sheet->failed;
    if (log->plan.point != NO_COLUMN && !read_point(log, row, &flags)) return !sheet->failed;
    sighting.guise = roster_guise(&log->roster, row, index);
    if (sighting.guise == NO_INDEX) return false;
    if (log->roster.guises.items[sighting.guise].entity == NO_INDEX) {
        return isnan(sighting.at[0]) || sheet_skip(sheet, row->line, "it has a position but no id");
    }
    if (log->plan.time != NO_COLUMN || log->plan.is_wide) note_time(&log->clock, time, row->line);
    return add_sighting(gathering, sighting, flags, body, row);
}

/* A record of something else, such as a line of settings. */
static bool is_aside(const Plan *plan, const Row *row) {
    const Body *body = &plan->bodies.items[0];
    return cell_is_missing(row_cell(row, plan->time)) && cell_is_missing(row_cell(row, body->axes[0])) &&
           cell_is_missing(row_cell(row, body->vector));
}

static bool take_row(void *context, const Row *row) {
    Gathering *gathering = context;
    Log *log = gathering->log;
    gathering->row_count++;
    if (log->plan.conditions.count > 0 && !conditions_hold(&log->plan.conditions, row)) return true;
    gathering->chosen_count++;
    if (log->sheet->is_json && is_aside(&log->plan, row)) return true;
    double time = 0;
    if (!read_time(gathering, row, &time)) return !log->sheet->failed;
    for (uint32_t i = 0; i < log->plan.bodies.count; i++) {
        const Body *body = &log->plan.bodies.items[i];
        if (body->axes[0] >= row->count && body->vector >= row->count) {
            return log->sheet->is_json || log->plan.is_wide ||
                   sheet_skip(log->sheet, row->line, "the row ends after %zu cells, before its position",
                              row->count);
        }
        if (!take_body(gathering, row, i, time)) return false;
    }
    return true;
}

static bool fail_without_sightings(const Gathering *gathering) {
    Sheet *sheet = gathering->log->sheet;
    if (gathering->chosen_count == 0 && sheet->options->where[0]) {
        return sheet_fail(sheet, 0, "no row passes --where %s%s", sheet->options->where[0],
                          sheet->options->where[1] ? " and the others" : "");
    }
    if (sheet->skipped.count == 0)
        return sheet_fail(sheet, sheet->data_line,
                          "no row has a position; choose other columns with --columns x=NAME,y=NAME");
    return sheet_fail(sheet, sheet->skipped.first_line,
                      "no row can be used: %s; if the columns were mistaken, give --columns",
                      sheet->skipped.first_cause);
}

bool log_gather(Log *log) {
    Gathering gathering = {log, .last_time = NAN};
    roster_open(&log->roster, log->sheet, &log->plan);
    log->clock = (LogClock){.earliest = INFINITY, .latest = -INFINITY};
    log->is_sorted = true;
    for (size_t i = 0; i < log->plan.bodies.count; i++) {
        const FacingForm form = log->plan.bodies.items[i].facing.form;
        if (form != FACING_NONE) log->angle_count = form >= FACING_EULER ? 2 : 1;
    }
    const bool good = sheet_scan(log->sheet, take_row, &gathering);
    ARRAY_FREE(gathering.last_times);
    return good && (log->sightings.count > 0 || fail_without_sightings(&gathering)) &&
           roster_number(&log->roster);
}
