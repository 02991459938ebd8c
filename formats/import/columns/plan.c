#include "formats/import/columns/plan.h"

#include "formats/import/rows/json_walk.h"

/* With fewer rows, ids that count up may well be entities. */
#define ROWS_TO_TELL_A_COUNTER 20
#define RANK_OF_EMPTY 1000

static bool is_declined(Cell choice) {
    return choice.text && (choice.length == 0 || cell_is_in(choice, "none -"));
}

static bool holds_role(const Column *column, Role role) {
    const ColumnProfile *profile = &column->profile;
    switch (role) {
    case ROLE_TIME: return profile->times * 2 >= profile->filled;
    case ROLE_ALIVE:
    case ROLE_DEAD: return profile->truths * 2 >= profile->filled;
    case ROLE_FRAME:
    case ROLE_HEADING:
    case ROLE_YAW:
    case ROLE_RATE: return profile->numbers * 2 >= profile->filled;
    default: return true;
    }
}

static bool is_chosen_for_another_role(const RowSource *sheet, uint32_t column, Role role) {
    for (Role other = 0; other < ROLE_COUNT; other++) {
        /* An id may be made of the team or the name, which stay what they are. */
        const bool may_share = other == role ||
                               (other == ROLE_ID && (role == ROLE_TEAM || role == ROLE_NAME)) ||
                               (other >= ROLE_EVENT) != (sheet->purpose == ROWS_OF_EVENTS);
        for (Cell list = sheet->choices.of[other], item; !may_share && choices_next(&list, '+', &item);) {
            if (sheet_find_column(sheet, item) == column) return true;
        }
    }
    return false;
}

static uint32_t best_column(const RowSource *sheet, Role role, uint32_t except) {
    uint32_t best = NO_COLUMN;
    int32_t best_rank = NO_RANK;
    for (uint32_t i = 0; i < sheet->columns.count; i++) {
        const Column *column = sheet_column(sheet, i);
        int32_t rank = title_rank(&column->title, role);
        if (rank == NO_RANK || i == except || column->is_made_up || !holds_role(column, role)) continue;
        /* A column may be empty in the first rows only, and a clock that stands still is a session's date. */
        if (column->profile.filled == 0) rank += RANK_OF_EMPTY;
        if (role <= ROLE_FRAME && column->profile.changes == 0) rank += RANK_OF_EMPTY / 2;
        if (rank >= best_rank || is_chosen_for_another_role(sheet, i, role)) continue;
        best = i;
        best_rank = rank;
    }
    return best;
}

bool plan_find_role(RowSource *sheet, Role role, uint32_t *column) {
    const Cell choice = sheet->choices.of[role];
    *column = choice.text ? NO_COLUMN : best_column(sheet, role, NO_COLUMN);
    return !choice.text || is_declined(choice) || sheet_need_column(sheet, choice, "--columns", column);
}

static bool is_filled(const RowSource *sheet, uint32_t column) {
    return column != NO_COLUMN && sheet_column(sheet, column)->profile.filled > 0;
}

static bool varies(const RowSource *sheet, uint32_t column) {
    return column != NO_COLUMN && sheet_column(sheet, column)->profile.changes > 0;
}

/* --rate, else a rate in the preamble, else one that is the same in every row. */
static double find_rate(const RowSource *sheet) {
    if (sheet->options->rate_hz > 0) return sheet->options->rate_hz;
    if (sheet->stated_rate_hz > 0) return sheet->stated_rate_hz;
    const uint32_t column = best_column(sheet, ROLE_RATE, NO_COLUMN);
    if (!is_filled(sheet, column) || varies(sheet, column)) return 0;
    const double rate_hz = sheet_column(sheet, column)->profile.last_number;
    return rate_hz > 0 && isfinite(rate_hz) ? rate_hz : 0;
}

/* A time stamp in whole seconds gives way to a second clock that tells its rows apart. */
static uint32_t finer_clock(const RowSource *sheet, uint32_t time) {
    const uint32_t other = time == NO_COLUMN ? NO_COLUMN : best_column(sheet, ROLE_TIME, time);
    if (other == NO_COLUMN) return time;
    const ColumnProfile *first = &sheet_column(sheet, time)->profile,
                        *second = &sheet_column(sheet, other)->profile;
    const bool is_coarse =
        first->proven_points + first->proven_commas == 0 && (first->changes + 1) * 2 <= second->changes;
    const bool is_clock = title_rank(&sheet_column(sheet, other)->title, ROLE_TIME) < RANK_PREFIXED &&
                          !column_unit_parse(sheet_column(sheet, other)->name);
    return is_coarse && is_clock && second->falls * 10 < second->changes ? other : time;
}

/* A clock that falls while another column rises is counting down, and would play the log backward. */
static uint32_t forward_clock(const RowSource *sheet, uint32_t time, uint32_t frame) {
    if (!time_column_falls(sheet, time)) return time;
    const uint32_t other = best_column(sheet, ROLE_TIME, time);
    if (time_column_rises(sheet, other) && !plan_may_count_down(sheet_column(sheet, other))) return other;
    return time_column_rises(sheet, frame) ? NO_COLUMN : time;
}

bool plan_may_count_down(const Column *column) {
    return strstr(column->title.key, "clock") && !strstr(column->title.key, "wall");
}

/* As in {"0.5": [...], "1.0": [...]}, unless those keys are all that tells the entities apart. */
static bool is_keyed_by_time(const RowSource *sheet) {
    if (!sheet->is_json) return false;
    const ColumnProfile *frames = &sheet_column(sheet, JSON_FRAME_COLUMN)->profile;
    const ColumnProfile *places = &sheet_column(sheet, JSON_PLACE_COLUMN)->profile;
    return frames->proven_points + frames->clocks > 0 && frames->times == frames->filled &&
           frames->last_hash != places->last_hash;
}

/* When --columns names no time. */
static uint32_t settle_time(Plan *plan, const RowSource *sheet, uint32_t time, uint32_t frame) {
    if (!sheet->options->time_unit) plan->time_parts = time_column_find_parts(sheet, &time);
    time_column_find_date(sheet, time, &plan->time_parts);
    if (plan->time_parts.count > 0 || plan->time_parts.has_date) return time;
    if (!is_filled(sheet, time) && !is_filled(sheet, frame) && sheet->options->rate_hz == 0) {
        if (is_keyed_by_time(sheet)) return JSON_FRAME_COLUMN;
        const uint32_t unnamed = time_column_by_content(sheet);
        if (unnamed != NO_COLUMN) return unnamed;
    }
    return finer_clock(sheet, forward_clock(sheet, time, frame));
}

static bool find_clock(Plan *plan, RowSource *sheet) {
    const ImportOptions *options = sheet->options;
    uint32_t time = NO_COLUMN, frame = NO_COLUMN;
    if (!plan_find_role(sheet, ROLE_TIME, &time) || !plan_find_role(sheet, ROLE_FRAME, &frame)) return false;
    if (!sheet->choices.of[ROLE_TIME].text) time = settle_time(plan, sheet, time, frame);
    plan->rate_hz = find_rate(sheet);
    const bool is_time_chosen = sheet->choices.of[ROLE_TIME].text && time != NO_COLUMN;
    const bool is_frame_wanted = options->rate_hz > 0 || sheet->choices.of[ROLE_FRAME].text;
    const bool is_time_doubtful =
        !is_filled(sheet, time) ||
        (varies(sheet, frame) && !varies(sheet, time) && plan->time_parts.count == 0 &&
         !plan->time_parts.has_date) ||
        (plan->rate_hz > 0 && !title_has_role(&sheet_column(sheet, time)->title, ROLE_TIME));
    const bool by_frame = !is_time_chosen && is_filled(sheet, frame) && (is_frame_wanted || is_time_doubtful);
    plan->time = by_frame ? frame : time;
    if (by_frame) plan->time_parts = (TimeParts){0};
    if (plan->time == NO_COLUMN && sheet->is_json && is_filled(sheet, JSON_FRAME_COLUMN) &&
        plan->rate_hz > 0 && holds_role(sheet_column(sheet, JSON_FRAME_COLUMN), ROLE_FRAME)) {
        plan->time = JSON_FRAME_COLUMN;
    }
    const Column *column = plan->time == NO_COLUMN ? NULL : sheet_column(sheet, plan->time);
    plan->counts_frames =
        !column || by_frame ||
        (column->is_made_up ? plan->time != time : title_has_role(&column->title, ROLE_FRAME)) ||
        (column->title.unit && column->title.unit->measure == MEASURES_FRAMES);
    /* As in ticks_msec. */
    if (column && column->title.unit && column->title.unit->measure == MEASURES_TIME)
        plan->counts_frames = false;
    if (options->time_unit && column) plan->counts_frames = text_equal(options->time_unit, "frames");
    return true;
}

static bool check_clock(const Plan *plan, RowSource *sheet) {
    if (!plan->counts_frames || plan->rate_hz > 0) return true;
    if (plan->time != NO_COLUMN) {
        return sheet_fail(
            sheet, sheet->is_json ? 1 : sheet->header_line,
            "time is counted in frames (%s) but the file gives no rate; give --rate HZ, such as --rate 60",
            sheet_column(sheet, plan->time)->name);
    }
    return sheet_fail(
        sheet, sheet->is_json ? 1 : sheet->header_line,
        "none of the columns (%s) holds a time; name one with --columns time=NAME, or give --rate HZ to "
        "count each entity's rows as frames",
        sheet_list_columns(sheet).text);
}

static bool recurs(const RowSource *sheet, uint32_t column) {
    return column != NO_COLUMN && sheet_column(sheet, column)->profile.recurrences > 0;
}

/* An `id` of the rows themselves, as a database's is: serial, perhaps with gaps, or random. */
static bool counts_rows(const Plan *plan, const RowSource *sheet, uint32_t column, uint32_t rival) {
    const ColumnProfile *profile = &sheet_column(sheet, column)->profile;
    if (profile->filled <= 2 || recurs(sheet, column) || !varies(sheet, plan->time)) return false;
    const bool is_serial =
        profile->times > 2 && (profile->rises + 1 == profile->times || profile->falls + 1 == profile->times);
    const bool has_rival =
        (recurs(sheet, rival) && title_has_role(&sheet_column(sheet, rival)->title, ROLE_ID)) ||
        (recurs(sheet, plan->name) && varies(sheet, plan->name));
    return profile->filled >= ROWS_TO_TELL_A_COUNTER ? is_serial || has_rival : is_serial && has_rival;
}

static bool find_chosen_ids(Plan *plan, RowSource *sheet) {
    if (is_declined(sheet->choices.of[ROLE_ID])) return true;
    for (Cell list = sheet->choices.of[ROLE_ID], item; choices_next(&list, '+', &item);) {
        if (plan->id_count == PLAN_MOST_ID_COLUMNS) {
            return sheet_fail(sheet, 0, "an id in --columns can span at most %d columns",
                              PLAN_MOST_ID_COLUMNS);
        }
        if (!sheet_need_column(sheet, item, "--columns", &plan->ids[plan->id_count++])) return false;
    }
    return true;
}

/* A shirt's number is an id. A bare `index` or `number` is one only if it tells apart rows of the same time.
 */
static bool numbers_entities(const Plan *plan, const RowSource *sheet, uint32_t index) {
    const Column *column = sheet_column(sheet, index);
    if (text_contains_folded(column->name, "jersey") || text_contains_folded(column->name, "shirt"))
        return true;
    if (plan->time == NO_COLUMN || column->profile.count_ups + 1 == column->profile.filled) return false;
    return column->profile.changes != sheet_column(sheet, plan->time)->profile.changes;
}

/* As `player` does beside a `player_id`. */
static bool holds_names(const RowSource *sheet, uint32_t column) {
    return is_filled(sheet, column) && sheet_column(sheet, column)->profile.numbers == 0 &&
           word_is_in(sheet_column(sheet, column)->title.key, "player entity agent actor character");
}

static bool find_ids(Plan *plan, RowSource *sheet) {
    if (sheet->choices.of[ROLE_ID].text) return find_chosen_ids(plan, sheet);
    uint32_t id = best_column(sheet, ROLE_ID, NO_COLUMN);
    const uint32_t rival = best_column(sheet, ROLE_ID, id), shirt = best_column(sheet, ROLE_SHIRT, NO_COLUMN);
    if (id != NO_COLUMN && plan->point == NO_COLUMN) {
        if (counts_rows(plan, sheet, id, rival)) {
            id = rival;
        } else if (!title_has_role(&sheet_column(sheet, id)->title, ROLE_ID) && varies(sheet, plan->name)) {
            id = NO_COLUMN;
        } else if (!is_filled(sheet, plan->name) && !sheet->choices.of[ROLE_NAME].text &&
                   holds_names(sheet, rival)) {
            plan->name = rival;
        }
    }
    if (id != NO_COLUMN) {
        plan->ids[plan->id_count++] = id;
    } else if (!is_filled(sheet, plan->name) && is_filled(sheet, shirt) &&
               numbers_entities(plan, sheet, shirt)) {
        if (plan->team != NO_COLUMN) plan->ids[plan->id_count++] = plan->team;
        plan->ids[plan->id_count++] = shirt;
    }
    return true;
}

static bool find_plays(Plan *plan, RowSource *sheet) {
    if (sheet->choices.of[ROLE_PLAY].text) {
        if (!plan_find_role(sheet, ROLE_PLAY, &plan->plays[0])) return false;
        plan->play_count = plan->plays[0] != NO_COLUMN;
        return true;
    }
    for (uint32_t i = 0; i < sheet->columns.count && plan->play_count < PLAN_MOST_PLAY_COLUMNS; i++) {
        if (title_rank(&sheet_column(sheet, i)->title, ROLE_PLAY) < RANK_PREFIXED && !plan_uses(plan, i)) {
            plan->plays[plan->play_count++] = i;
        }
    }
    return true;
}

static bool find_states(Plan *plan, RowSource *sheet) {
    Cell list = cell_of(sheet->options->states ? sheet->options->states : ""), item;
    const bool wants_all = cell_is_in(list, "all");
    for (uint32_t i = 0; wants_all && i < sheet->columns.count; i++) {
        const Column *column = sheet_column(sheet, i);
        const bool is_other = !plan_uses(plan, i) || i == plan->bodies.items[0].health;
        const bool is_clock =
            title_has_role(&column->title, ROLE_TIME) || title_has_role(&column->title, ROLE_FRAME);
        if (!is_other || is_clock || !*column->name || column->is_made_up) continue;
        if (!ARRAY_PUSH(plan->states, i)) return sheet_out_of_memory(sheet);
    }
    while (!wants_all && choices_next(&list, ',', &item)) {
        uint32_t column = NO_COLUMN;
        if (!sheet_need_column(sheet, item, "--states", &column)) return false;
        if (!ARRAY_PUSH(plan->states, column)) return sheet_out_of_memory(sheet);
    }
    return true;
}

static uint32_t find_point_column(const RowSource *sheet) {
    size_t count = sheet->columns.count;
    while (count > 0 && !*sheet->columns.items[count - 1].name) count--;
    if (sheet->is_json || count == 0) return NO_COLUMN;
    const Column *last = &sheet->columns.items[count - 1];
    const bool is_words =
        last->profile.filled > 0 && last->profile.numbers == 0 && last->profile.vectors == 0;
    return text_equal(last->title.key, "point") && is_words ? (uint32_t)count - 1 : NO_COLUMN;
}

static bool fail_without_position(RowSource *sheet) {
    if (!sheet->is_json && !sheet->header_line) {
        return sheet_fail(
            sheet, sheet->data_line,
            "the %zu columns have no header; say which is which, as in --columns time=1,id=2,x=3,y=4",
            sheet->columns.count);
    }
    return sheet_fail(
        sheet, sheet->is_json ? 1 : sheet->header_line,
        "not a replay, and none of the %s (%s) holds a position; name them with --columns x=NAME,y=NAME "
        "or --columns pos=NAME",
        sheet->is_json ? "keys" : "columns", sheet_list_columns(sheet).text);
}

bool plan_make(Plan *plan, RowSource *sheet) {
    *plan = (Plan){.point = find_point_column(sheet)};
    const bool found = find_clock(plan, sheet) && plan_find_role(sheet, ROLE_NAME, &plan->name) &&
                       plan_find_role(sheet, ROLE_TEAM, &plan->team) &&
                       plan_find_role(sheet, ROLE_KIND, &plan->kind) &&
                       plan_find_role(sheet, ROLE_COLOR, &plan->color) && find_ids(plan, sheet) &&
                       plan_find_bodies(plan, sheet);
    if (!found) return false;
    if (plan->bodies.count == 0) return fail_without_position(sheet);
    if (plan->is_wide) {
        plan->id_count = 0;
        plan->name = plan->team = plan->kind = plan->color = NO_COLUMN;
    }
    return check_clock(plan, sheet) && find_plays(plan, sheet) && find_states(plan, sheet) &&
           conditions_find(&plan->conditions, sheet);
}

void plan_free(Plan *plan) {
    ARRAY_FREE(plan->bodies);
    ARRAY_FREE(plan->states);
}

static bool is_among(uint32_t column, const uint32_t *columns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (columns[i] == column) return true;
    }
    return false;
}

bool plan_uses(const Plan *plan, uint32_t column) {
    const uint32_t shared[] = {plan->time, plan->name, plan->team, plan->kind, plan->color, plan->point};
    bool is_used = is_among(column, shared, COUNT_OF(shared)) ||
                   is_among(column, plan->ids, plan->id_count) ||
                   is_among(column, plan->time_parts.columns, plan->time_parts.count) ||
                   (plan->time_parts.has_date && column == plan->time_parts.date);
    for (size_t i = 0; !is_used && i < plan->bodies.count; i++) {
        const PositionColumns *body = &plan->bodies.items[i];
        const uint32_t own[] = {body->vector, body->alive, body->dead, body->health};
        is_used = is_among(column, own, COUNT_OF(own)) || is_among(column, body->axes, 3) ||
                  is_among(column, body->facing.columns, 4);
    }
    return is_used;
}

bool conditions_find(Conditions *conditions, RowSource *sheet) {
    conditions->count = 0;
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS && sheet->options->where[i]; i++) {
        Cell value = cell_of(sheet->options->where[i]), name = {0};
        choices_next(&value, '=', &name);
        uint32_t column = choice_number(name) && sheet->purpose == ROWS_OF_EVENTS
                              ? NO_COLUMN
                              : sheet_find_column(sheet, name);
        if (column == NO_COLUMN && sheet->purpose == ROWS_OF_EVENTS) continue;
        if (!sheet_need_column(sheet, name, "--where", &column)) return false;
        conditions->items[conditions->count++] = (Condition){column, cell_trimmed(value)};
    }
    return true;
}

/* 7 is 7.0, but two long ids are compared digit by digit. */
static bool cells_agree(Cell found, Cell wanted) {
    if (found.length == wanted.length &&
        (found.length == 0 || memcmp(found.text, wanted.text, found.length) == 0))
        return true;
    double a = 0, b = 0;
    if (cell_number(wanted, '.', &b) == CELL_READ && fabs(b) < 1e15)
        return cell_number(found, 0, &a) == CELL_READ && a == b;
    CellText first, second;
    cell_text(found, &first);
    cell_text(wanted, &second);
    return text_equal_folded(first.text, second.text);
}

bool conditions_hold(const Conditions *conditions, const Row *row) {
    for (size_t i = 0; i < conditions->count; i++) {
        if (!cells_agree(row_cell(row, conditions->items[i].column), conditions->items[i].value))
            return false;
    }
    return true;
}
