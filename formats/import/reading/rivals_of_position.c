/* Other places where a log may keep its positions. */
#include "formats/import/reading/rivals.h"

#include "formats/base/number.h"

#define MOST_NAMED 6
#define MOST_UNNAMED 8
/* A coordinate beside a constant is as smooth as any path. */
#define HANDICAP_OF_A_LINE 2

static Rival begin_position(const Proposing *proposing, bool is_backed_by_names) {
    Rival rival = rival_begin(proposing, is_backed_by_names);
    rival.has_chosen_position = true;
    for (Role role = ROLE_X; role <= ROLE_LATITUDE; role++) rival.flags.roles[role] = flag_text("");
    return rival;
}

static void offer_named(const Proposing *proposing, uint32_t first) {
    const RowSource *rows = proposing->rows;
    const ColumnTitle *title = &row_source_column(rows, first)->title;
    Rival rival = begin_position(proposing, true);
    rival.flags.roles[title->axis == 0 ? ROLE_X : ROLE_POS] = flag_column(rows, first);
    for (uint32_t i = first + 1; title->axis == 0 && i < rows->columns.count; i++) {
        const ColumnTitle *other = &row_source_column(rows, i)->title;
        if (!text_equal(other->stem_key, title->stem_key) || other->axis == NO_AXIS) continue;
        if (other->axis == 0 || other->axis > 2) break;
        rival.flags.roles[ROLE_X + other->axis] = flag_column(rows, i);
    }
    rival_offer(proposing, &rival);
}

void rivals_of_wider_rows(const Proposing *proposing) {
    const RowSource *rows = proposing->rows;
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        const Column *column = row_source_column(rows, i);
        if (!plan_may_be_position(column) || column->title.stem > STEM_SUBJECT) continue;
        Rival rival = begin_position(proposing, false);
        rival.flags.roles[column->title.axis == 0 ? ROLE_X : ROLE_POS] = flag_text(number_exact(i + 1).text);
        rival_offer(proposing, &rival);
    }
}

/* Numbers that vary, under a name that says nothing else. */
static bool may_be_coordinate(const Proposing *proposing, uint32_t index, uint32_t time) {
    static const Role OTHERS[] = {ROLE_TIME,   ROLE_FRAME,   ROLE_ID,  ROLE_SHIRT, ROLE_TEAM,
                                  ROLE_HEALTH, ROLE_HEADING, ROLE_YAW, ROLE_PLAY};
    const RowSource *rows = proposing->rows;
    if (index >= rows->columns.count || index == time) return false;
    const Column *column = row_source_column(rows, index);
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        if (title_rank(&column->title, OTHERS[i]) != NO_RANK) return false;
    }
    /* Without a header, most rows may be records of other sorts. */
    const size_t rows_for_each = rows->header_line || rows->is_json ? 2 : 10;
    return !column->is_made_up && column->title.stem <= STEM_OTHER &&
           column->profile.numbers * rows_for_each > rows->profiled_rows;
}

static uint32_t next_rising(const RowSource *rows, uint32_t from) {
    for (uint32_t i = from; i < rows->columns.count; i++) {
        if (time_column_rises(rows, i)) return i;
    }
    return NO_COLUMN;
}

/* Coordinates that lie side by side, clear of `time`. Unless `time_role` is ROLE_COUNT, it is given to that.
 */
static void offer_neighbours(const Proposing *proposing, uint32_t time, Role time_role) {
    const RowSource *rows = proposing->rows;
    size_t offered = 0;
    for (uint32_t i = 0; i < rows->columns.count && offered < MOST_UNNAMED; i++) {
        const Column *column = row_source_column(rows, i);
        const bool is_vector =
            column->profile.vectors * 2 > rows->profiled_rows && column->title.stem <= STEM_OTHER;
        const bool is_pair = may_be_coordinate(proposing, i, time) &&
                             may_be_coordinate(proposing, i + 1, time) && column->profile.changes > 0;
        if (!is_vector && !is_pair) continue;
        Rival rival = begin_position(proposing, false);
        if (time != NO_COLUMN && time_role != ROLE_COUNT)
            rival.flags.roles[time_role] = flag_column(rows, time);
        /* No check can tell a mirror image. */
        const bool is_swapped = is_pair && word_is_in(column->title.key, "north northing row");
        rival.flags.roles[is_pair ? ROLE_X : ROLE_POS] = flag_column(rows, i + is_swapped);
        if (is_pair) rival.flags.roles[ROLE_Y] = flag_column(rows, i + !is_swapped);
        Rival on_plane = rival;
        if (is_pair && row_source_column(rows, i + 1)->profile.changes == 0)
            on_plane.depth += HANDICAP_OF_A_LINE;
        rival_offer(proposing, &on_plane);
        offered++;
        /* The second may be the height. */
        if (!is_pair || !may_be_coordinate(proposing, i + 2, time)) continue;
        rival.flags.roles[ROLE_Z] = flag_column(rows, i + 2);
        rival_offer(proposing, &rival);
    }
}

/* With no names, the time is likeliest to be the first column that rises. But an id may rise too. */
static void offer_unnamed(const Proposing *proposing) {
    const RowSource *rows = proposing->rows;
    if (proposing->plan->time != NO_COLUMN || proposing->tried->flags.roles[ROLE_TIME].text[0]) {
        offer_neighbours(proposing, proposing->plan->time, ROLE_COUNT);
        return;
    }
    const bool has_rate = rows->options->rate_hz > 0;
    const Role role = has_rate ? ROLE_FRAME : rows->header_line || rows->is_json ? ROLE_COUNT : ROLE_TIME;
    const uint32_t first = next_rising(rows, 0);
    const ColumnProfile *profile = first == NO_COLUMN ? NULL : &row_source_column(rows, first)->profile;
    /* With a rate there need be no time, and then what rises may be a coordinate. */
    const bool is_time = profile && (!has_rate || profile_counts_by_one(profile));
    offer_neighbours(proposing, is_time ? first : NO_COLUMN, role);
    const uint32_t second = is_time && profile->fractions == 0 ? next_rising(rows, first + 1) : NO_COLUMN;
    Proposing later = *proposing;
    later.handicap = 1;
    if (second != NO_COLUMN && role != ROLE_COUNT) offer_neighbours(&later, second, role);
}

void rivals_of_separator(const Proposing *proposing) {
    const RowSource *rows = proposing->rows;
    if (rows->is_json || rows->header_line || proposing->tried->flags.separator) return;
    for (const char *separator = IMPORT_SEPARATORS; *separator; separator++) {
        Rival rival = rival_begin(proposing, false);
        rival.flags.separator = *separator;
        if (*separator != rows->dialect.separator) rival_offer(proposing, &rival);
    }
}

void rivals_of_position(const Proposing *proposing) {
    const RowSource *rows = proposing->rows;
    const bool has_none = proposing->flaw->kind == FLAW_NO_POSITION;
    /* A rival that has chosen the position does not choose again. */
    if (proposing->tried->has_chosen_position) return;
    size_t named = 0;
    for (uint32_t i = 0; i < rows->columns.count && named < MOST_NAMED; i++) {
        const Column *column = row_source_column(rows, i);
        /* Beside a position that is nobody's in particular, the ball's is no rival. */
        if (!plan_may_be_position(column) ||
            (!has_none && (column->title.stem > STEM_PART || plan_uses(proposing->plan, i))))
            continue;
        offer_named(proposing, i);
        named++;
    }
    const bool found_no_rows = proposing->flaw->kind == FLAW_NO_ROWS && rows->skipped.count == 0;
    if (!has_none && !found_no_rows) return;
    for (size_t i = 0; i < rows->passed_lists.list.count; i++) {
        Rival rival = begin_position(proposing, true);
        if (import_flags_add_condition(&rival.flags, "@list", false, rows->passed_lists.list.items[i]))
            rival_offer(proposing, &rival);
    }
    if (!has_none || named > 0) return;
    offer_unnamed(proposing);
    rivals_of_separator(proposing);
}
