#include "formats/import/columns/plan.h"

#include "formats/import/rows/json_walk.h"

/* With fewer rows, ids that count up may well be entities. */
#define ROWS_TO_TELL_A_COUNTER 20
#define RANK_OF_EMPTY 1000
#define RANK_OF_SPARSE 300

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

static bool is_chosen_for_another_role(const RowSource *rows, uint32_t column, Role role) {
    for (Role other = 0; other < ROLE_COUNT; other++) {
        /* An id may be made of the team or the name, which stay what they are. */
        const bool may_share = other == role || (other == ROLE_PLAY && role == ROLE_ROUND) ||
                               (other == ROLE_ID && (role == ROLE_TEAM || role == ROLE_NAME)) ||
                               (other >= ROLE_EVENT) != (rows->purpose == ROWS_OF_EVENTS);
        for (Cell list = rows->choices.of[other], item; !may_share && choices_next(&list, '+', &item);) {
            if (row_source_find_column(rows, item) == column) return true;
        }
    }
    return false;
}

/* How many rows have the position that --columns names; 0 if it names none. */
static size_t count_chosen_positions(const RowSource *rows) {
    const Cell choice = rows->choices.of[rows->choices.of[ROLE_X].text ? ROLE_X : ROLE_POS];
    const uint32_t column = choice.text ? row_source_find_column(rows, choice) : NO_COLUMN;
    return column == NO_COLUMN ? 0 : row_source_column(rows, column)->profile.filled;
}

static uint32_t best_column(const RowSource *rows, Role role, uint32_t except) {
    const size_t position_count = count_chosen_positions(rows);
    uint32_t best = NO_COLUMN;
    int32_t best_rank = NO_RANK;
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        const Column *column = row_source_column(rows, i);
        int32_t rank = title_rank(&column->title, role);
        if (rank == NO_RANK || i == except || column->is_made_up || !holds_role(column, role)) continue;
        /* A column may be empty in the first rows only, and a clock that stands still is a session's date. */
        if (column->profile.filled == 0) rank += RANK_OF_EMPTY;
        /* Among records of several sorts, it belongs to another sort than the position does. */
        if (column->profile.filled * 2 < position_count) rank += RANK_OF_SPARSE;
        if (role <= ROLE_FRAME && column->profile.changes == 0) rank += RANK_OF_EMPTY / 2;
        if (rank >= best_rank || is_chosen_for_another_role(rows, i, role)) continue;
        best = i;
        best_rank = rank;
    }
    return best;
}

bool plan_find_role(RowSource *rows, Role role, uint32_t *column) {
    const Cell choice = rows->choices.of[role];
    *column = choice.text ? NO_COLUMN : best_column(rows, role, NO_COLUMN);
    return !choice.text || is_declined(choice) || row_source_need_column(rows, choice, "--columns", column);
}

static bool is_filled(const RowSource *rows, uint32_t column) {
    return column != NO_COLUMN && row_source_column(rows, column)->profile.filled > 0;
}

static bool varies(const RowSource *rows, uint32_t column) {
    return column != NO_COLUMN && row_source_column(rows, column)->profile.changes > 0;
}

/* --rate, else a rate in the preamble, else one that is the same in every row. */
static double find_rate(const RowSource *rows) {
    if (rows->options->rate_hz > 0) return rows->options->rate_hz;
    if (rows->stated_rate_hz > 0) return rows->stated_rate_hz;
    const uint32_t column = best_column(rows, ROLE_RATE, NO_COLUMN);
    if (!is_filled(rows, column) || varies(rows, column)) return 0;
    const double rate_hz = row_source_column(rows, column)->profile.last_number;
    return rate_hz > 0 && isfinite(rate_hz) ? rate_hz : 0;
}

/* A time stamp in whole seconds gives way to a second clock that tells its rows apart. */
static uint32_t finer_clock(const RowSource *rows, uint32_t time) {
    const uint32_t other = time == NO_COLUMN ? NO_COLUMN : best_column(rows, ROLE_TIME, time);
    if (other == NO_COLUMN) return time;
    const ColumnProfile *first = &row_source_column(rows, time)->profile,
                        *second = &row_source_column(rows, other)->profile;
    const bool is_coarse =
        first->proven_points + first->proven_commas == 0 && (first->changes + 1) * 2 <= second->changes;
    const bool is_clock = title_rank(&row_source_column(rows, other)->title, ROLE_TIME) < RANK_PREFIXED &&
                          !column_unit_parse(row_source_column(rows, other)->name);
    return is_coarse && is_clock && second->falls * 10 < second->changes ? other : time;
}

/* Whether it is named like the clock of a scoreboard. */
static bool may_count_down(const Column *column) {
    return strstr(column->title.key, "clock") && !strstr(column->title.key, "wall");
}

/* Where such a time falls, it is the time left, and the rows are not the newest first. */
static bool is_countdown(const RowSource *rows, uint32_t time) {
    const Column *column = row_source_column(rows, time);
    return time_column_falls(rows, time) &&
           (may_count_down(column) ||
            word_place(column->title.key, column->title.last_word, "round period quarter half") >= 0);
}

/* A clock that falls while another column rises is counting down, and gives way to that. */
static uint32_t forward_clock(const RowSource *rows, uint32_t time, uint32_t frame) {
    if (!time_column_falls(rows, time) || rows->options->counts_down) return time;
    const uint32_t other = best_column(rows, ROLE_TIME, time);
    if (time_column_rises(rows, other) && !may_count_down(row_source_column(rows, other))) return other;
    return time_column_rises(rows, frame) ? NO_COLUMN : time;
}

/* As in {"0.5": [...], "1.0": [...]}, unless those keys are all that tells the entities apart. */
static bool is_keyed_by_time(const RowSource *rows) {
    if (!rows->is_json) return false;
    const ColumnProfile *frames = &row_source_column(rows, JSON_FRAME_COLUMN)->profile;
    const ColumnProfile *places = &row_source_column(rows, JSON_PLACE_COLUMN)->profile;
    return frames->proven_points + frames->clocks > 0 && frames->times == frames->filled &&
           frames->last_hash != places->last_hash;
}

/* When --columns names no time. */
static uint32_t settle_time(Plan *plan, const RowSource *rows, uint32_t time, uint32_t frame) {
    if (!rows->options->time_unit) plan->time_parts = time_column_find_parts(rows, &time);
    time_column_find_date(rows, time, &plan->time_parts);
    if (plan->time_parts.count > 0 || plan->time_parts.has_date) return time;
    if (!is_filled(rows, time) && !is_filled(rows, frame) && rows->options->rate_hz == 0) {
        if (is_keyed_by_time(rows)) return JSON_FRAME_COLUMN;
        const uint32_t unnamed = time_column_by_content(rows);
        if (unnamed != NO_COLUMN) return unnamed;
    }
    return finer_clock(rows, forward_clock(rows, time, frame));
}

static bool find_clock(Plan *plan, RowSource *rows) {
    const ImportOptions *options = rows->options;
    uint32_t time = NO_COLUMN, frame = NO_COLUMN;
    if (!plan_find_role(rows, ROLE_TIME, &time) || !plan_find_role(rows, ROLE_FRAME, &frame)) return false;
    if (!rows->choices.of[ROLE_TIME].text) time = settle_time(plan, rows, time, frame);
    plan->rate_hz = find_rate(rows);
    const bool is_time_chosen = rows->choices.of[ROLE_TIME].text && time != NO_COLUMN;
    const bool is_frame_wanted = options->rate_hz > 0 || rows->choices.of[ROLE_FRAME].text;
    const bool is_time_doubtful =
        !is_filled(rows, time) ||
        (varies(rows, frame) && !varies(rows, time) && plan->time_parts.count == 0 &&
         !plan->time_parts.has_date) ||
        (plan->rate_hz > 0 && !title_has_role(&row_source_column(rows, time)->title, ROLE_TIME));
    const bool by_frame = !is_time_chosen && is_filled(rows, frame) && (is_frame_wanted || is_time_doubtful);
    plan->time = by_frame ? frame : time;
    if (by_frame) plan->time_parts = (TimeParts){0};
    if (plan->time == NO_COLUMN && rows->is_json && is_filled(rows, JSON_FRAME_COLUMN) && plan->rate_hz > 0 &&
        holds_role(row_source_column(rows, JSON_FRAME_COLUMN), ROLE_FRAME)) {
        plan->time = JSON_FRAME_COLUMN;
    }
    const Column *column = plan->time == NO_COLUMN ? NULL : row_source_column(rows, plan->time);
    plan->counts_frames =
        !column || by_frame ||
        (column->is_made_up ? plan->time != time : title_has_role(&column->title, ROLE_FRAME)) ||
        (column->title.unit && column->title.unit->measure == MEASURES_FRAMES);
    /* As in ticks_msec. */
    if (column && column->title.unit && column->title.unit->measure == MEASURES_TIME)
        plan->counts_frames = false;
    if (options->time_unit && column) plan->counts_frames = text_equal(options->time_unit, "frames");
    plan->counts_down =
        column && (options->counts_down || (!options->no_inference && is_countdown(rows, plan->time)));
    return true;
}

static bool check_clock(const Plan *plan, RowSource *rows) {
    if (!plan->counts_frames || plan->rate_hz > 0) return true;
    if (plan->time != NO_COLUMN) {
        return row_source_stop(rows, FLAW_NO_RATE, rows->is_json ? 1 : rows->header_line,
                               "--rate HZ takes the game's own",
                               "time is counted in frames (%s) but the file gives no rate",
                               row_source_column(rows, plan->time)->name);
    }
    return row_source_stop(rows, FLAW_NO_TIME, rows->is_json ? 1 : rows->header_line,
                           "--columns time=NAME names one, and --rate HZ counts each entity's rows as frames",
                           "none of the columns (%s) holds a time", row_source_list_columns(rows).text);
}

static bool recurs(const RowSource *rows, uint32_t column) {
    return column != NO_COLUMN && row_source_column(rows, column)->profile.recurrences > 0;
}

/* An `id` of the rows themselves, as a database's is: serial, perhaps with gaps, or random. */
static bool counts_rows(const Plan *plan, const RowSource *rows, uint32_t column, uint32_t rival) {
    const ColumnProfile *profile = &row_source_column(rows, column)->profile;
    if (profile->filled <= 2 || recurs(rows, column) || !varies(rows, plan->time)) return false;
    const bool is_serial =
        profile->times > 2 && (profile->rises + 1 == profile->times || profile->falls + 1 == profile->times);
    const bool has_rival =
        (recurs(rows, rival) && title_has_role(&row_source_column(rows, rival)->title, ROLE_ID)) ||
        (recurs(rows, plan->name) && varies(rows, plan->name));
    return profile->filled >= ROWS_TO_TELL_A_COUNTER ? is_serial || has_rival : is_serial && has_rival;
}

static bool find_chosen_ids(Plan *plan, RowSource *rows) {
    if (is_declined(rows->choices.of[ROLE_ID])) return true;
    for (Cell list = rows->choices.of[ROLE_ID], item; choices_next(&list, '+', &item);) {
        if (plan->id_count == PLAN_MOST_ID_COLUMNS) {
            return row_source_fail(rows, 0, "an id in --columns can span at most %d columns",
                                   PLAN_MOST_ID_COLUMNS);
        }
        if (!row_source_need_column(rows, item, "--columns", &plan->ids[plan->id_count++])) return false;
    }
    return true;
}

/* A shirt's number is an id. A bare `index` or `number` is one only if it tells apart rows of the same time.
 */
static bool numbers_entities(const Plan *plan, const RowSource *rows, uint32_t index) {
    const Column *column = row_source_column(rows, index);
    if (text_contains_folded(column->name, "jersey") || text_contains_folded(column->name, "shirt"))
        return true;
    if (plan->time == NO_COLUMN || profile_is_serial(&column->profile)) return false;
    return column->profile.changes != row_source_column(rows, plan->time)->profile.changes;
}

/* As `player` does beside a `player_id`. */
static bool holds_names(const RowSource *rows, uint32_t column) {
    return is_filled(rows, column) && row_source_column(rows, column)->profile.numbers == 0 &&
           word_is_in(row_source_column(rows, column)->title.key, "player entity agent actor character");
}

static bool find_ids(Plan *plan, RowSource *rows) {
    if (rows->choices.of[ROLE_ID].text) return find_chosen_ids(plan, rows);
    uint32_t id = best_column(rows, ROLE_ID, NO_COLUMN);
    const uint32_t rival = best_column(rows, ROLE_ID, id), shirt = best_column(rows, ROLE_SHIRT, NO_COLUMN);
    if (id != NO_COLUMN && plan->point == NO_COLUMN) {
        if (counts_rows(plan, rows, id, rival)) {
            id = rival;
        } else if (!title_has_role(&row_source_column(rows, id)->title, ROLE_ID) &&
                   varies(rows, plan->name)) {
            id = NO_COLUMN;
        } else if (!is_filled(rows, plan->name) && !rows->choices.of[ROLE_NAME].text &&
                   holds_names(rows, rival)) {
            plan->name = rival;
        }
    }
    if (id != NO_COLUMN) {
        plan->ids[plan->id_count++] = id;
    } else if (!is_filled(rows, plan->name) && is_filled(rows, shirt) &&
               numbers_entities(plan, rows, shirt)) {
        if (plan->team != NO_COLUMN) plan->ids[plan->id_count++] = plan->team;
        plan->ids[plan->id_count++] = shirt;
    }
    return true;
}

static bool find_plays(Plan *plan, RowSource *rows) {
    if (rows->choices.of[ROLE_PLAY].text) {
        if (!plan_find_role(rows, ROLE_PLAY, &plan->plays[0])) return false;
        plan->play_count = plan->plays[0] != NO_COLUMN;
        return true;
    }
    for (uint32_t i = 0; i < rows->columns.count && plan->play_count < PLAN_MOST_PLAY_COLUMNS; i++) {
        if (title_rank(&row_source_column(rows, i)->title, ROLE_PLAY) < RANK_PREFIXED &&
            !plan_uses(plan, i)) {
            plan->plays[plan->play_count++] = i;
        }
    }
    return true;
}

static bool find_states(Plan *plan, RowSource *rows) {
    Cell list = cell_of(rows->options->states ? rows->options->states : ""), item;
    const bool wants_all = cell_is_in(list, "all");
    for (uint32_t i = 0; wants_all && i < rows->columns.count; i++) {
        const Column *column = row_source_column(rows, i);
        const bool is_other = !plan_uses(plan, i) || i == plan->positions.items[0].health;
        const bool is_clock =
            title_has_role(&column->title, ROLE_TIME) || title_has_role(&column->title, ROLE_FRAME);
        if (!is_other || is_clock || !*column->name || column->is_made_up) continue;
        if (!ARRAY_PUSH(plan->states, i)) return row_source_out_of_memory(rows);
    }
    while (!wants_all && choices_next(&list, ',', &item)) {
        uint32_t column = NO_COLUMN;
        if (!row_source_need_column(rows, item, "--states", &column)) return false;
        if (!ARRAY_PUSH(plan->states, column)) return row_source_out_of_memory(rows);
    }
    return true;
}

static uint32_t find_point_column(const RowSource *rows) {
    size_t count = rows->columns.count;
    while (count > 0 && !*rows->columns.items[count - 1].name) count--;
    if (rows->is_json || count == 0) return NO_COLUMN;
    const Column *last = &rows->columns.items[count - 1];
    const bool is_words =
        last->profile.filled > 0 && last->profile.numbers == 0 && last->profile.vectors == 0;
    return text_equal(last->title.key, "point") && is_words ? (uint32_t)count - 1 : NO_COLUMN;
}

static bool fail_without_position(RowSource *rows) {
    if (!rows->is_json && !rows->header_line) {
        return row_source_stop(rows, FLAW_NO_POSITION, rows->data_line,
                               "--columns time=N,id=N,x=N,y=N names them by number",
                               "the %zu columns have no header", rows->columns.count);
    }
    return row_source_stop(rows, FLAW_NO_POSITION, rows->is_json ? 1 : rows->header_line,
                           "--columns x=NAME,y=NAME or --columns pos=NAME names it",
                           "not a replay, and none of the %s (%s) holds a position",
                           rows->is_json ? "keys" : "columns", row_source_list_columns(rows).text);
}

bool plan_make(Plan *plan, RowSource *rows) {
    *plan = (Plan){.is_begun = true, .point = find_point_column(rows)};
    plan->time = plan->name = plan->team = plan->kind = plan->color = plan->round = plan->winner = NO_COLUMN;
    const bool found = find_clock(plan, rows) && plan_find_role(rows, ROLE_NAME, &plan->name) &&
                       plan_find_role(rows, ROLE_TEAM, &plan->team) &&
                       plan_find_role(rows, ROLE_KIND, &plan->kind) &&
                       plan_find_role(rows, ROLE_COLOR, &plan->color) && find_ids(plan, rows) &&
                       plan_find_positions(plan, rows);
    if (!found) return false;
    if (plan->positions.count == 0) return fail_without_position(rows);
    if (plan->is_wide) {
        plan->id_count = 0;
        plan->name = plan->team = plan->kind = plan->color = NO_COLUMN;
    }
    return check_clock(plan, rows) && find_plays(plan, rows) &&
           plan_find_role(rows, ROLE_ROUND, &plan->round) &&
           plan_find_role(rows, ROLE_WINNER, &plan->winner) && find_states(plan, rows) &&
           conditions_find(&plan->conditions, rows);
}

void plan_free(Plan *plan) {
    ARRAY_FREE(plan->positions);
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
    for (size_t i = 0; !is_used && i < plan->positions.count; i++) {
        const PositionColumns *position = &plan->positions.items[i];
        const uint32_t own[] = {position->vector, position->alive, position->dead, position->health};
        is_used = is_among(column, own, COUNT_OF(own)) || is_among(column, position->axes, 3) ||
                  is_among(column, position->facing.columns, 4);
    }
    return is_used;
}
