/* Reads the table of --events onto a log's clock. */
#include "formats/import/log/log.h"

#include "formats/base/number.h"

/* Events this far from every position were taken on another clock. */
#define MOST_DISTANCE_S 600
#define TIME_HINT "--columns event_time=NAME names the time of the events"

typedef struct {
    Log *log;
    RowSource *rows;
    Plan plan; /* its time, position and conditions */
    uint32_t name, who[2], key;
    ARRAY(uint32_t) data_columns;
    ARRAY(Field) fields;
    double unit_s; /* of a bare number; 0 for the log's own */
    size_t strangers;
    int64_t stranger_line;
    CellExcerpt stranger;
} EventTable;

static const char *keep_text(EventTable *table, const char *text) {
    const uint32_t index = names_add(&table->log->texts, text);
    return index == NO_INDEX ? NULL : table->log->texts.list.items[index];
}

static bool add_field(EventTable *table, const Row *row, uint32_t index) {
    const Column *column = row_source_column(table->rows, index);
    Field field = {0};
    if (!log_keep_value(table->log, row_cell(row, index), column->mark, &field.value)) return false;
    if (field.value.type == VALUE_NULL) return true;
    field.name = keep_text(table, column->name);
    return field.name && ARRAY_PUSH(table->fields, field);
}

/* Somebody who is not in the log, such as the world, stays in the event's data. */
static bool find_participant(EventTable *table, const Row *row, uint32_t column, EntityId *id) {
    const Cell cell = row_cell(row, column);
    *id = cell_trimmed(cell).length == 0 ? NOBODY : log_entities_find(&table->log->entities, cell);
    if (*id != NOBODY || cell_is_missing(cell)) return true;
    if (table->strangers++ == 0) {
        table->stranger = cell_excerpt(cell);
        table->stranger_line = row->line;
    }
    return add_field(table, row, column);
}

static double on_log_clock(const EventTable *table, TimeCell time_cell) {
    const LogClock *clock = &table->log->clock;
    const double start_s = clock->earliest * clock->unit_s;
    if (table->log->plan.counts_down) time_cell.value = -time_cell.value;
    if (time_cell.form == TIME_FORM_NUMBER) {
        const double epoch_s = clock->counts_frames ? 0 : epoch_unit_s(time_cell.value);
        const double unit_s = table->unit_s > 0 ? table->unit_s : epoch_s > 0 ? epoch_s : clock->unit_s;
        return unit_s == clock->unit_s ? time_cell.value : time_cell.value * unit_s / clock->unit_s;
    }
    /* A time of day falls on the day that brings it nearest to the log. */
    const double days = time_cell.form == TIME_FORM_CLOCK && start_s > DAY_S / 2
                            ? round((start_s - time_cell.value) / DAY_S)
                            : 0;
    return (time_cell.value + days * DAY_S) / clock->unit_s;
}

static bool add_event(EventTable *table, const Row *row, LogEvent event) {
    Log *log = table->log;
    CellText name;
    cell_text(row_cell(row, table->name), &name);
    log->rows->has_windows_1252 |= name.is_windows_1252;
    event.record.name = keep_text(table, *name.text ? name.text : "event");
    bool is_key = false;
    event.record.key = cell_truth(row_cell(row, table->key), &is_key) == CELL_READ && is_key;
    table->fields.count = 0;
    bool good = event.record.name && find_participant(table, row, table->who[0], &event.record.subject) &&
                find_participant(table, row, table->who[1], &event.record.object);
    for (size_t i = 0; good && i < table->data_columns.count; i++)
        good = add_field(table, row, table->data_columns.items[i]);
    event.record.data_count = table->fields.count;
    if (good && table->fields.count > 0) {
        event.record.data =
            arena_copy(&log->storage, table->fields.items, table->fields.count * sizeof(Field));
        good = event.record.data != NULL;
    }
    return (good && ARRAY_PUSH(log->events, event)) || row_source_out_of_memory(table->rows);
}

static bool take_row(void *context, const Row *row) {
    EventTable *table = context;
    RowSource *rows = table->rows;
    const uint32_t time = table->plan.time;
    if (!conditions_hold(&table->plan.conditions, row)) return true;
    TimeCell time_cell;
    if (!time_column_read(rows, row, time, &table->plan.time_parts, &time_cell)) return !rows->failed;
    LogEvent event = {.time = on_log_clock(table, time_cell), .order = table->log->events.count};
    double *at = event.record.pos.values;
    bool is_unreal = false;
    if (table->plan.positions.count > 0) {
        if (!position_columns_read(table->plan.positions.items, rows, row, at, &is_unreal))
            return !rows->failed;
        event.record.pos.count = isnan(at[0]) ? 0 : 3;
    }
    return add_event(table, row, event);
}

/* The column of the log's own time, if the events have one of that name; else their best. */
static bool find_time(EventTable *table) {
    const Log *log = table->log;
    RowSource *rows = table->rows;
    uint32_t *column = &table->plan.time, frame = NO_COLUMN;
    const char *own = log->plan.time == NO_COLUMN || !(log->rows->header_line || log->rows->is_json)
                          ? ""
                          : row_source_column(log->rows, log->plan.time)->name;
    rows->choices.of[ROLE_TIME] = rows->choices.of[ROLE_EVENT_TIME];
    rows->choices.of[ROLE_FRAME] = (Cell){0};
    rows->is_day_first = log->rows->is_day_first;
    if (!plan_find_role(rows, ROLE_TIME, column) || !plan_find_role(rows, ROLE_FRAME, &frame)) return false;
    const uint32_t namesake = row_source_find_column(rows, cell_of(own));
    if (!rows->choices.of[ROLE_TIME].text) {
        if (frame != NO_COLUMN && (log->clock.counts_frames || *column == NO_COLUMN)) *column = frame;
        if (namesake != NO_COLUMN && *own) *column = namesake;
        if (*column == NO_COLUMN) *column = time_column_by_content(rows);
        if (!rows->options->time_unit) table->plan.time_parts = time_column_find_parts(rows, column);
        if (log->clock.form > TIME_FORM_CLOCK) time_column_find_date(rows, *column, &table->plan.time_parts);
    }
    if (*column == NO_COLUMN) {
        return row_source_stop(rows, FLAW_NO_TIME, rows->header_line, TIME_HINT,
                               "none of the columns (%s) holds the events' time",
                               row_source_list_columns(rows).text);
    }
    const ColumnTitle *title = &row_source_column(rows, *column)->title;
    if (*own && text_equal_folded(own, row_source_column(rows, *column)->name)) return true;
    if (title->unit && title->unit->measure == MEASURES_TIME)
        table->unit_s = title->unit->size;
    else if (*column == frame && log->plan.rate_hz > 0)
        table->unit_s = 1 / log->plan.rate_hz;
    else if (log->clock.counts_frames && title_has_role(title, ROLE_TIME))
        table->unit_s = 1;
    return *column != frame || table->unit_s > 0 ||
           row_source_stop(rows, FLAW_NO_RATE, rows->header_line, "--rate HZ takes the game's own",
                           "the events are timed in frames (%s) and the log is not",
                           row_source_column(rows, frame)->name);
}

static bool find_columns(EventTable *table) {
    RowSource *rows = table->rows;
    Plan *plan = &table->plan;
    plan->name = plan->team = plan->kind = plan->color = plan->point = NO_COLUMN;
    if (!find_time(table) || !plan_find_role(rows, ROLE_EVENT, &table->name) ||
        !plan_find_role(rows, ROLE_SUBJECT, &table->who[0]) ||
        !plan_find_role(rows, ROLE_OBJECT, &table->who[1]) || !plan_find_positions(plan, rows) ||
        !conditions_find(&plan->conditions, rows)) {
        return false;
    }
    if (table->who[0] == table->name) table->who[0] = NO_COLUMN;
    table->key = row_source_find_column(rows, cell_of("key"));
    if (table->key != NO_COLUMN) {
        const Column *key = row_source_column(rows, table->key);
        if (key->is_made_up || key->profile.truths < key->profile.filled) table->key = NO_COLUMN;
    }
    /* In JSON, "kills": [...] says what its items are. */
    if (table->name == NO_COLUMN && rows->is_json) table->name = 0;
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        const bool is_used = i == table->name || i == table->who[0] || i == table->who[1] ||
                             i == table->key || plan_uses(plan, i);
        if (is_used || row_source_column(rows, i)->is_made_up || !*row_source_column(rows, i)->name) continue;
        if (!ARRAY_PUSH(table->data_columns, i)) return row_source_out_of_memory(rows);
    }
    return true;
}

static int compare_events(const void *a, const void *b) {
    const LogEvent *first = a, *second = b;
    return first->time != second->time ? COMPARE(first->time, second->time)
                                       : COMPARE(first->order, second->order);
}

static bool check_clock(EventTable *table) {
    const Log *log = table->log;
    RowSource *rows = table->rows;
    if (log->events.count == 0) {
        return rows->skipped.count == 0 ||
               row_source_stop(rows, FLAW_NO_ROWS, rows->skipped.first_line, TIME_HINT,
                               "no event can be used: %s", rows->skipped.first_cause);
    }
    const double before_s = (log->clock.earliest - log->events.items[0].time) * log->clock.unit_s;
    const double after_s = (ARRAY_LAST(log->events).time - log->clock.latest) * log->clock.unit_s;
    const double length_s = (log->clock.latest - log->clock.earliest) * log->clock.unit_s;
    if (greater(before_s, after_s) <= length_s + MOST_DISTANCE_S) return true;
    return row_source_stop(
        rows, FLAW_OTHER_CLOCK, rows->data_line, TIME_HINT ", and --where COLUMN=VALUE picks rows",
        "an event falls %s s %s the log's positions, so the two are not on the same clock",
        number_rounded(greater(before_s, after_s), 1).text, before_s > after_s ? "before" : "after");
}

static bool read_table(EventTable *table) {
    RowSource *rows = table->rows;
    if (!row_source_open(rows) || (rows->is_json && !row_source_profile(rows, SIZE_MAX))) return false;
    if (rows->profiled_rows > 0 && !(find_columns(table) && row_source_scan(rows, take_row, table)))
        return false;
    ARRAY_SORT(table->log->events, compare_events);
    if (!check_clock(table)) return false;
    row_source_warn_of_losses(rows);
    if (table->strangers > 0) {
        problems_warn(
            rows->problems, source_name(rows->source), table->stranger_line,
            "\"%s\" is no id or name in the log; such names were kept as the events' data (%zu in all)",
            table->stranger.text, table->strangers);
    }
    return true;
}

bool log_read_events(Log *log, RowSource *rows) {
    EventTable table = {log, .rows = rows};
    const bool good = read_table(&table);
    ARRAY_FREE(table.data_columns);
    ARRAY_FREE(table.fields);
    plan_free(&table.plan);
    return good;
}
