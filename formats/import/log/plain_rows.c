#include "formats/import/log/plain_rows.h"

#include "formats/base/number.h"
#include "formats/import/rows/delimited.h"
#include "formats/platform/platform.h"

#define MOST_THREADS 8
#define MOST_PLAIN_COLUMNS 64
#define PARTS 16
#define PLAIN_ROWS_AFTER 8
#define EXACT_DIGITS 15
/* In place of a guise. */
#define LINE_IS_UNUSUAL NO_INDEX
#define LINE_IS_UNWANTED (NO_INDEX - 1)

typedef enum { USE_TIME, USE_X, USE_Y, USE_Z, USE_TEXT } ColumnUse;

/* Whole lines for one thread, and the place in the log's arrays of the first of them. */
typedef struct {
    const char *start, *end;
    size_t first;
} RowStretch;

typedef struct {
    Gathering *gathering;
    Workers *workers;
    bool has_sought_workers;
    size_t width;
    char separator;
    struct {
        uint8_t use; /* ColumnUse */
        char mark;
    } columns[MOST_PLAIN_COLUMNS];
    bool ends_text[256], has_details;
    const char *text;
    RowStretch parts[PARTS];
} PlainRows;

static inline const char *scan_digits(const char *at, uint64_t *mantissa) {
    for (uint32_t digit; (digit = (uint32_t)(uint8_t)*at - '0') < 10; at++)
        *mantissa = *mantissa * 10 + digit;
    return at;
}

/* Where the number ends, or `start` with NAN if there is none. */
static inline const char *scan_number(const char *start, const char *end, char mark, double *value) {
    static const double POWERS[EXACT_DIGITS + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    static const double SIGNS[] = {1, -1};
    const bool negative = *start == '-';
    const char *digits = start + negative;
    uint64_t mantissa = 0;
    const char *point = scan_digits(digits, &mantissa);
    const char *at = *point == mark ? scan_digits(point + 1, &mantissa) : point;
    if (point > digits && at - digits <= EXACT_DIGITS && (*at | 0x20) != 'e') {
        /* Both sides are exact, so the one division rounds correctly. */
        *value = (double)(int64_t)mantissa / POWERS[at - point - (at > point)] * SIGNS[negative];
        return at;
    }
    at = mark == '.' ? number_scan(start, end, value) : NULL;
    if (!at) *value = NAN;
    return at ? at : start;
}

static inline const char *scan_text(const PlainRows *plain, const char *start, Cell *cell) {
    const bool is_quoted = *start == '"';
    const char *at = start + is_quoted;
    if (is_quoted) {
        while (*at != '"' && *at != '\n' && *at != '\r') at++;
        if (*at != '"') return start;
    } else {
        while (!plain->ends_text[(uint8_t)*at]) at++;
    }
    *cell =
        (Cell){start + is_quoted, (uint32_t)(at - start - is_quoted), is_quoted ? QUOTING_CSV : QUOTING_NONE};
    return at + is_quoted;
}

/* Returns where the next line starts, or NULL if this one is unusual. */
static inline const char *cut_line(const PlainRows *plain, const char *at, const char *end, Cell *cells,
                                   double *numbers) {
    if ((uint8_t)*at < '0' && *at != '-' && *at != '"' && *at != plain->separator) return NULL;
    for (size_t i = 0;; at++) {
        const ColumnUse use = plain->columns[i].use;
        at = use == USE_TEXT ? scan_text(plain, at, &cells[i])
                             : scan_number(at, end, plain->columns[i].mark, &numbers[use]);
        if (++i == plain->width) break;
        if (*at != plain->separator) return NULL;
    }
    at += *at == plain->separator;
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

static inline bool is_usable(const double *numbers) {
    const double y = fabs(numbers[USE_Y]), z = fabs(numbers[USE_Z]);
    return isfinite(numbers[USE_TIME]) && fabs(numbers[USE_X]) <= LIMIT_COORDINATE &&
           !(y > LIMIT_COORDINATE) && !(z > LIMIT_COORDINATE) && (y >= 0 || z >= 0);
}

/* Returns the guise, or LINE_IS_UNWANTED. */
static uint32_t read_details(Log *log, const Row *row, size_t place, uint32_t guise) {
    const PositionColumns *position = log->plan.positions.items;
    if (!conditions_hold(&log->plan.conditions, row)) return LINE_IS_UNWANTED;
    const double health = position_columns_read_health(position, log->rows, row);
    if (log->has_health) log->healths.items[place] = health;
    if (position_columns_say_dead(position, row, health)) log->flags.items[place] = SIGHTING_DEAD;
    if (log->angle_count == 0) return guise;
    double angles[2];
    position_columns_read_angles(position, log->rows, row, angles);
    memcpy(&log->angles.items[place * log->angle_count], angles, log->angle_count * sizeof *angles);
    return guise;
}

/* Leaves a sighting for each line, past the end of the log's arrays, with the line's offset for its row. */
static void read_part(void *context, size_t task, size_t worker) {
    (void)worker;
    const PlainRows *plain = context;
    Log *log = plain->gathering->log;
    const RowStretch part = plain->parts[task];
    Cell cells[MOST_PLAIN_COLUMNS] = {{0}};
    const Row row = {cells, plain->width, 0};
    double numbers[USE_TEXT] = {NAN, NAN, NAN, NAN};
    uint32_t last_guise = 0;
    size_t place = part.first;
    for (const char *at = part.start; at < part.end; place++) {
        const char *next = cut_line(plain, at, part.end, cells, numbers);
        uint32_t guise = LINE_IS_UNUSUAL;
        log->flags.items[place] = 0;
        if (next && is_usable(numbers)) {
            guise = log_entities_known_guise(&log->entities, &row, last_guise);
            if (guise != NO_INDEX) last_guise = guise;
            if (plain->has_details) guise = read_details(log, &row, place, guise);
        }
        log->sightings.items[place] = (Sighting){numbers[USE_TIME],
                                                 {numbers[USE_X], numbers[USE_Y], numbers[USE_Z]},
                                                 guise,
                                                 (uint32_t)(at - plain->text)};
        at = next ? next : (const char *)memchr(at, '\n', (size_t)(part.end - at)) + 1;
    }
}

/* In blocks of a fixed size, which compilers turn into vector instructions. */
static size_t count_line_feeds(const char *at, const char *end) {
    size_t count = 0;
    for (; end - at >= 128; at += 128) {
        uint8_t in_block = 0;
        for (size_t i = 0; i < 128; i++) in_block = (uint8_t)(in_block + (at[i] == '\n'));
        count += in_block;
    }
    for (; at < end; at++) count += *at == '\n';
    return count;
}

/* Shares out the whole lines of the window, and returns the place after that of the last. */
static size_t divide(PlainRows *plain, const TextWindow *window) {
    const char *start = window->at, *end = window->end;
    while (end > start && end[-1] != '\n') end--;
    size_t place = plain->gathering->log->sightings.count;
    for (size_t i = 0; i < PARTS; i++) {
        const char *middle = start + (size_t)(end - start) / (PARTS - i);
        const char *stop =
            middle < end ? (const char *)memchr(middle, '\n', (size_t)(end - middle)) + 1 : end;
        plain->parts[i] = (RowStretch){start, stop, place};
        place += count_line_feeds(start, stop);
        start = stop;
    }
    plain->text = window->at;
    return place;
}

static inline void keep_sighting(Gathering *gathering, size_t place, int64_t line) {
    Log *log = gathering->log;
    const size_t kept = log->sightings.count, angle_count = log->angle_count;
    Sighting *sighting = &log->sightings.items[kept];
    if (kept != place) {
        *sighting = log->sightings.items[place];
        if (log->has_health) log->healths.items[kept] = log->healths.items[place];
        for (size_t i = 0; i < angle_count; i++)
            log->angles.items[kept * angle_count + i] = log->angles.items[place * angle_count + i];
    }
    sighting->row = ++gathering->row_count;
    gathering->chosen_count++;
    gathering_note_place(gathering, sighting);
    log->sightings.count = log->flags.count = kept + 1;
    log->angles.count += angle_count;
    log->healths.count += log->has_health;
    log->flags.items[kept] = log->flags.items[place] | gathering_note_time(gathering, sighting, line);
}

/* In the file's order. A line adds at most one sighting, so none overtakes those that wait. */
static bool keep_lines(const PlainRows *plain, DelimitedScan *scan, size_t end_place) {
    Gathering *gathering = plain->gathering;
    const Log *log = gathering->log;
    for (size_t place = log->sightings.count; place < end_place; place++) {
        const Sighting *sighting = &log->sightings.items[place];
        if (sighting->guise == LINE_IS_UNUSUAL) {
            const char *next =
                place + 1 < end_place ? plain->text + sighting[1].row : plain->parts[PARTS - 1].end;
            scan->window.at = plain->text + sighting->row;
            const RowOutcome outcome = delimited_take_row(scan);
            if (scan->window.at != next || log->clock.form != TIME_FORM_NUMBER) return outcome != ROW_STOPPED;
        } else if (sighting->guise == LINE_IS_UNWANTED) {
            gathering->row_count++;
            scan->line++;
        } else {
            keep_sighting(gathering, place, scan->line++);
        }
    }
    scan->window.at = plain->parts[PARTS - 1].end;
    return true;
}

static bool take_rows(void *context, DelimitedScan *scan) {
    PlainRows *plain = context;
    Log *log = plain->gathering->log;
    /* Until the general reader has met some entities, every line would be left to it. */
    for (size_t i = log->sightings.count; i < PLAIN_ROWS_AFTER; i++) {
        const RowOutcome outcome = delimited_take_row(scan);
        if (outcome != ROW_TAKEN) return outcome != ROW_STOPPED;
    }
    if (log->clock.form != TIME_FORM_NUMBER || log->entities.guises.count == 0 ||
        text_window_size(&scan->window) > LIMIT_RECORD_BYTES)
        return true;
    const size_t end_place = divide(plain, &scan->window);
    if (end_place - log->sightings.count > gathering_room(plain->gathering)) return true;
    if (!ARRAY_RESERVE(log->sightings, end_place + 1) || !ARRAY_RESERVE(log->flags, end_place + 1) ||
        !ARRAY_RESERVE(log->angles, end_place * log->angle_count + 1) ||
        (log->has_health && !ARRAY_RESERVE(log->healths, end_place + 1))) {
        return row_source_out_of_memory(log->rows);
    }
    if (!plain->has_sought_workers && !scan->window.is_last) {
        plain->workers =
            workers_create(platform_core_count() < MOST_THREADS ? platform_core_count() : MOST_THREADS);
        plain->has_sought_workers = true;
    }
    workers_run(plain->workers, PARTS, read_part, plain);
    return keep_lines(plain, scan, end_place);
}

/* False if a column would have to be both a number and a text, or two numbers. */
static bool assign_uses(PlainRows *plain, const Log *log) {
    const PositionColumns *position = log->plan.positions.items;
    const uint32_t numeric[USE_TEXT] = {log->plan.time, position->axes[0], position->axes[1],
                                        position->axes[2]};
    for (size_t i = 0; i < plain->width; i++) plain->columns[i].use = USE_TEXT;
    for (size_t use = 0; use < USE_TEXT; use++) {
        const uint32_t column = numeric[use];
        if (column == NO_COLUMN) continue;
        bool is_text = column == position->alive || column == position->dead || column == position->health;
        for (size_t i = 0; i < COUNT_OF(position->facing.columns); i++)
            is_text |= column == position->facing.columns[i];
        for (size_t i = 0; i < log->entities.label_count; i++)
            is_text |= column == log->entities.label_columns[i];
        for (size_t i = 0; i < log->plan.conditions.count; i++)
            is_text |= column == log->plan.conditions.items[i].column;
        const char stated = row_source_column(log->rows, column)->mark,
                   mark = !stated || stated == '.' ? '.' : ',';
        if (is_text || plain->columns[column].use != USE_TEXT || mark == plain->separator) return false;
        plain->columns[column].use = (uint8_t)use;
        plain->columns[column].mark = mark;
    }
    return true;
}

Shortcut plain_rows_open(Gathering *gathering) {
    const Log *log = gathering->log;
    const RowSource *rows = log->rows;
    const Plan *plan = &log->plan;
    const PositionColumns *position = plan->positions.items;
    const bool is_plain_text =
        !rows->is_json && !rows->has_keys && !rows->dialect.decimal_commas && rows->dialect.separator != ' ';
    const bool is_plain_plan = !plan->is_wide && plan->time != NO_COLUMN && plan->point == NO_COLUMN &&
                               position->vector == NO_COLUMN && plan->states.count == 0 &&
                               !plan->counts_down && plan->time_parts.count == 0 &&
                               !plan->time_parts.has_date;
    PlainRows *plain = is_plain_text && is_plain_plan && rows->columns.count <= MOST_PLAIN_COLUMNS
                           ? malloc(sizeof *plain)
                           : NULL;
    if (!plain) return (Shortcut){0};
    *plain = (PlainRows){gathering, .width = rows->columns.count, .separator = rows->dialect.separator};
    plain->has_details = plan->conditions.count > 0 || log->angle_count > 0 || position->alive != NO_COLUMN ||
                         position->dead != NO_COLUMN || position->health != NO_COLUMN;
    /* All but the first two may start a quoted cell, a vector or a comment. */
    for (const char *letter = "\n\r\"([{<=`"; *letter; letter++) plain->ends_text[(uint8_t)*letter] = true;
    plain->ends_text[(uint8_t)plain->separator] = true;
    if (assign_uses(plain, log)) return (Shortcut){take_rows, plain};
    free(plain);
    return (Shortcut){0};
}

void plain_rows_close(Shortcut *shortcut) {
    PlainRows *plain = shortcut->context;
    if (plain) workers_destroy(plain->workers);
    free(plain);
    *shortcut = (Shortcut){0};
}
