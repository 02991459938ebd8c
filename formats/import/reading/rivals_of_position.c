/* Other places where a log may keep its positions. */
#include "formats/import/reading/rivals.h"

#include "formats/base/number.h"

#define MOST_NAMED 6
#define MOST_UNNAMED 8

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
    return !column->is_made_up && column->title.stem <= STEM_OTHER &&
           column->profile.numbers * 2 > rows->profiled_rows;
}

/* As an id does: it has a few whole values, which come round again and again. */
static bool looks_like_labels(const Column *column) {
    return column->profile.fractions == 0 && column->profile.recurrences * 2 > column->profile.filled &&
           column->profile.changes > 0;
}

static uint32_t first_rising(const RowSource *rows) {
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        if (time_column_rises(rows, i)) return i;
    }
    return NO_COLUMN;
}

/* With no names, the time is taken to be the first column that rises, and the coordinates to lie side by
 * side. */
static void offer_unnamed(const Proposing *proposing) {
    const RowSource *rows = proposing->rows;
    const bool has_names = rows->header_line || rows->is_json;
    const bool needs_time =
        proposing->plan->time == NO_COLUMN && !proposing->tried->flags.roles[ROLE_TIME].text[0];
    const bool has_rate = rows->options->rate_hz > 0;
    uint32_t time = needs_time ? first_rising(rows) : proposing->plan->time;
    /* With a rate there need be no time, and then what rises may be a coordinate. */
    if (needs_time && has_rate && time != NO_COLUMN &&
        !profile_counts_by_one(&row_source_column(rows, time)->profile))
        time = NO_COLUMN;
    size_t offered = 0;
    for (uint32_t i = 0; i < rows->columns.count && offered < MOST_UNNAMED; i++) {
        const Column *column = row_source_column(rows, i);
        const bool is_vector =
            column->profile.vectors * 2 > rows->profiled_rows && column->title.stem <= STEM_OTHER;
        const bool is_pair = may_be_coordinate(proposing, i, time) &&
                             may_be_coordinate(proposing, i + 1, time) && column->profile.changes > 0;
        if ((!is_vector && !is_pair) ||
            (looks_like_labels(column) && may_be_coordinate(proposing, i + 2, time)))
            continue;
        Rival rival = begin_position(proposing, false);
        if (needs_time && time != NO_COLUMN && (has_rate || !has_names))
            rival.flags.roles[has_rate ? ROLE_FRAME : ROLE_TIME] = flag_column(rows, time);
        /* No check can tell a mirror image. */
        const bool is_swapped = is_pair && word_is_in(column->title.key, "north northing row");
        rival.flags.roles[is_pair ? ROLE_X : ROLE_POS] = flag_column(rows, i + is_swapped);
        if (is_pair) rival.flags.roles[ROLE_Y] = flag_column(rows, i + !is_swapped);
        rival_offer(proposing, &rival);
        offered++;
        /* The second may be the height. */
        if (!is_pair || !may_be_coordinate(proposing, i + 2, time)) continue;
        rival.flags.roles[ROLE_Z] = flag_column(rows, i + 2);
        rival_offer(proposing, &rival);
    }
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
