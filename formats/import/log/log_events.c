/* Reads the table of --events onto a log's clock. */
#include "formats/import/log/log.h"

#include "formats/base/number.h"

/* Events this far from every position were taken on another clock. */
#define MOST_DISTANCE_S 600

typedef struct {
    Log *log;
    RowSource sheet;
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
    const Column *column = sheet_column(&table->sheet, index);
    Field field = {0};
    if (!log_keep_value(table->log, row_cell(row, index), column->mark, &field.value)) return false;
    if (field.value.type == VALUE_NULL) return true;
    field.name = keep_text(table, column->name);
    return field.name && ARRAY_PUSH(table->fields, field);
}

/* Somebody who is not in the log, such as the world, stays in the event's data. */
static bool find_participant(EventTable *table, const Row *row, uint32_t column, EntityId *id) {
    const Cell cell = row_cell(row, column);
    *id = cell_trimmed(cell).length == 0 ? NOBODY : log_entities_find(&table->log->roster, cell);
    if (*id != NOBODY || cell_is_missing(cell)) return true;
    if (table->strangers++ == 0) {
        table->stranger = cell_excerpt(cell);
        table->stranger_line = row->line;
    }
    return add_field(table, row, column);
}

static double on_log_clock(const EventTable *table, TimeCell moment) {
    const LogClock *clock = &table->log->clock;
    const double start_s = clock->earliest * clock->unit_s;
    if (moment.form == TIME_FORM_NUMBER) {
        const double epoch_s = clock->counts_frames ? 0 : epoch_unit_s(moment.value);
        const double unit_s = table->unit_s > 0 ? table->unit_s : epoch_s > 0 ? epoch_s : clock->unit_s;
        return unit_s == clock->unit_s ? moment.value : moment.value * unit_s / clock->unit_s;
    }
    /* A time of day falls on the day that brings it nearest to the log. */
    const double days =
        moment.form == TIME_FORM_CLOCK && start_s > DAY_S / 2 ? round((start_s - moment.value) / DAY_S) : 0;
    return (moment.value + days * DAY_S) / clock->unit_s;
}

static bool add_event(EventTable *table, const Row *row, LogEvent event) {
    Log *log = table->log;
    CellText name;
    cell_text(row_cell(row, table->name), &name);
    log->sheet->has_windows_1252 |= name.is_windows_1252;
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
    return (good && ARRAY_PUSH(log->events, event)) || sheet_out_of_memory(&table->sheet);
}

static bool take_row(void *context, const Row *row) {
    EventTable *table = context;
    RowSource *sheet = &table->sheet;
    const uint32_t time = table->plan.time;
    if (!conditions_hold(&table->plan.conditions, row)) return true;
    TimeCell moment;
    if (!time_column_read(sheet, row, time, &table->plan.time_parts, &moment)) return !sheet->failed;
    LogEvent event = {.time = on_log_clock(table, moment), .order = table->log->events.count};
    double *at = event.record.pos.values;
    bool is_unreal = false;
    if (table->plan.bodies.count > 0) {
        if (!body_read_position(table->plan.bodies.items, sheet, row, at, &is_unreal)) return !sheet->failed;
        event.record.pos.count = isnan(at[0]) ? 0 : 3;
    }
    return add_event(table, row, event);
}

/* The column of the log's own time, if the events have one of that name; else their best. */
static bool find_time(EventTable *table) {
    const Log *log = table->log;
    RowSource *sheet = &table->sheet;
    uint32_t *column = &table->plan.time, frame = NO_COLUMN;
    const char *own = log->plan.time == NO_COLUMN || !(log->sheet->header_line || log->sheet->is_json)
                          ? ""
                          : sheet_column(log->sheet, log->plan.time)->name;
    sheet->choices.of[ROLE_TIME] = sheet->choices.of[ROLE_EVENT_TIME];
    sheet->choices.of[ROLE_FRAME] = (Cell){0};
    sheet->is_day_first = log->sheet->is_day_first;
    if (!plan_find_role(sheet, ROLE_TIME, column) || !plan_find_role(sheet, ROLE_FRAME, &frame)) return false;
    const uint32_t namesake = sheet_find_column(sheet, cell_of(own));
    if (!sheet->choices.of[ROLE_TIME].text) {
        if (frame != NO_COLUMN && (log->clock.counts_frames || *column == NO_COLUMN)) *column = frame;
        if (namesake != NO_COLUMN && *own) *column = namesake;
        if (*column == NO_COLUMN) *column = time_column_by_content(sheet);
        if (!sheet->options->time_unit) table->plan.time_parts = time_column_find_parts(sheet, column);
        if (log->clock.form > TIME_FORM_CLOCK) time_column_find_date(sheet, *column, &table->plan.time_parts);
    }
    if (*column == NO_COLUMN) {
        return sheet_fail(
            sheet, sheet->header_line,
            "none of the columns (%s) holds the events' time; name it with --columns event_time=NAME",
            sheet_list_columns(sheet).text);
    }
    const ColumnTitle *title = &sheet_column(sheet, *column)->title;
    if (*own && text_equal_folded(own, sheet_column(sheet, *column)->name)) return true;
    if (title->unit && title->unit->measure == MEASURES_TIME)
        table->unit_s = title->unit->size;
    else if (*column == frame && log->plan.rate_hz > 0)
        table->unit_s = 1 / log->plan.rate_hz;
    else if (log->clock.counts_frames && title_has_role(title, ROLE_TIME))
        table->unit_s = 1;
    return *column != frame || table->unit_s > 0 ||
           sheet_fail(sheet, sheet->header_line,
                      "the events are timed in frames (%s) and the log is not; give --rate HZ",
                      sheet_column(sheet, frame)->name);
}

static bool find_columns(EventTable *table) {
    RowSource *sheet = &table->sheet;
    Plan *plan = &table->plan;
    plan->name = plan->team = plan->kind = plan->color = plan->point = NO_COLUMN;
    if (!find_time(table) || !plan_find_role(sheet, ROLE_EVENT, &table->name) ||
        !plan_find_role(sheet, ROLE_SUBJECT, &table->who[0]) ||
        !plan_find_role(sheet, ROLE_OBJECT, &table->who[1]) || !plan_find_bodies(plan, sheet) ||
        !conditions_find(&plan->conditions, sheet)) {
        return false;
    }
    if (table->who[0] == table->name) table->who[0] = NO_COLUMN;
    table->key = sheet_find_column(sheet, cell_of("key"));
    if (table->key != NO_COLUMN) {
        const Column *key = sheet_column(sheet, table->key);
        if (key->is_made_up || key->profile.truths < key->profile.filled) table->key = NO_COLUMN;
    }
    /* In JSON, "kills": [...] says what its items are. */
    if (table->name == NO_COLUMN && sheet->is_json) table->name = 0;
    for (uint32_t i = 0; i < sheet->columns.count; i++) {
        const bool is_used = i == table->name || i == table->who[0] || i == table->who[1] ||
                             i == table->key || plan_uses(plan, i);
        if (is_used || sheet_column(sheet, i)->is_made_up || !*sheet_column(sheet, i)->name) continue;
        if (!ARRAY_PUSH(table->data_columns, i)) return sheet_out_of_memory(sheet);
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
    RowSource *sheet = &table->sheet;
    if (log->events.count == 0) {
        return sheet->skipped.count == 0 ||
               sheet_fail(sheet, sheet->skipped.first_line, "no event can be used: %s",
                          sheet->skipped.first_cause);
    }
    const double before_s = (log->clock.earliest - log->events.items[0].time) * log->clock.unit_s;
    const double after_s = (ARRAY_LAST(log->events).time - log->clock.latest) * log->clock.unit_s;
    const double length_s = (log->clock.latest - log->clock.earliest) * log->clock.unit_s;
    if (greater(before_s, after_s) <= length_s + MOST_DISTANCE_S) return true;
    return sheet_fail(
        sheet, sheet->data_line,
        "an event falls %s s %s the log's positions, so the two are not on the same clock; name the right "
        "column with --columns event_time=NAME, or pick rows with --where",
        number_rounded(greater(before_s, after_s), 1).text, before_s > after_s ? "before" : "after");
}

static bool read_table(EventTable *table) {
    RowSource *sheet = &table->sheet;
    if (!sheet_open(sheet) || (sheet->is_json && !sheet_profile(sheet, SIZE_MAX))) return false;
    if (sheet->profiled_rows > 0 && !(find_columns(table) && sheet_scan(sheet, take_row, table)))
        return false;
    ARRAY_SORT(table->log->events, compare_events);
    if (!check_clock(table)) return false;
    sheet_warn_of_losses(sheet);
    if (table->strangers > 0) {
        problems_warn(
            sheet->problems, source_name(sheet->source), table->stranger_line,
            "\"%s\" is no id or name in the log; such names were kept as the events' data (%zu in all)",
            table->stranger.text, table->strangers);
    }
    return true;
}

bool log_read_events(Log *log) {
    const RowSource *positions = log->sheet;
    if (!positions->options->events_path) return true;
    Source *source = source_open(positions->options->events_path, positions->problems);
    if (!source) return false;
    EventTable table = {
        log, .sheet = {source, positions->options, positions->problems, .purpose = ROWS_OF_EVENTS}};
    const bool good = read_table(&table);
    ARRAY_FREE(table.data_columns);
    ARRAY_FREE(table.fields);
    plan_free(&table.plan);
    sheet_close(&table.sheet);
    source_close(source);
    return good;
}
