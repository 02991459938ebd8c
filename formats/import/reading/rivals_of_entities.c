/* Other ways to tell a log's entities apart, from how two rows that clash differ. */
#include "formats/import/reading/rivals.h"

#define PLAY_WORDS                                                                                           \
    "session sessionid trial trialid run runid attempt level map scene lap take event eventname eventtype"
#define MOST_COMPARED_COLUMNS 256
#define MOST_OFFERED 4

/* How likely a column is to tell rows apart, and as what. */
typedef enum { TELLS_NOTHING, MAY_TELL_BY_NUMBER, MAY_TELL_BY_TEXT, TELLS_ENTITIES, TELLS_PLAYS } Telling;

typedef struct {
    const Flaw *flaw;
    uint32_t row_count;
    FlagText cells[2][MOST_COMPARED_COLUMNS];
    size_t widths[2];
} Clash;

static bool compare_row(void *context, const Row *row) {
    Clash *clash = context;
    const uint32_t number = ++clash->row_count, *rows = clash->flaw->rows;
    for (size_t which = 0; which < 2; which++) {
        if (number != rows[which]) continue;
        clash->widths[which] = row->count;
        for (uint32_t i = 0; i < MOST_COMPARED_COLUMNS; i++) {
            CellText text;
            cell_text(row_cell(row, i), &text);
            clash->cells[which][i] = flag_text(text.text);
        }
    }
    return number < rows[1];
}

static bool is_named_like_id(const Column *column) {
    return title_rank(&column->title, ROLE_ID) != NO_RANK || title_has_role(&column->title, ROLE_SHIRT) ||
           title_has_role(&column->title, ROLE_NAME);
}

static Telling telling_of(const Proposing *proposing, uint32_t index) {
    const Plan *plan = proposing->plan;
    const Column *column = row_source_column(proposing->rows, index);
    if (column->is_made_up || title_has_role(&column->title, ROLE_TIME) ||
        title_has_role(&column->title, ROLE_FRAME))
        return TELLS_NOTHING;
    if (title_has_role(&column->title, ROLE_PLAY) || word_is_in(column->title.key, PLAY_WORDS))
        return TELLS_PLAYS;
    if (index == plan->team || index == plan->name || index == plan->kind || is_named_like_id(column))
        return TELLS_ENTITIES;
    if (plan_uses(plan, index) || column->profile.vectors > 0 || column->profile.recurrences == 0 ||
        column->title.axis != NO_AXIS)
        return TELLS_NOTHING;
    return column->profile.numbers == 0     ? MAY_TELL_BY_TEXT
           : column->profile.fractions == 0 ? MAY_TELL_BY_NUMBER
                                            : TELLS_NOTHING;
}

/* One that is the same in every row, as a match's is, tells nothing apart. */
static bool varies(const Proposing *proposing, uint32_t column) {
    return column != NO_COLUMN && row_source_column(proposing->rows, column)->profile.changes > 0;
}

static bool has_id(const Proposing *proposing) {
    const Plan *plan = proposing->plan;
    return (plan->id_count > 0 && varies(proposing, plan->ids[0])) || varies(proposing, plan->name);
}

/* With `adds`, on top of what tells them apart already. */
static void offer_id(const Proposing *proposing, uint32_t column, bool adds, bool is_backed_by_names) {
    const Plan *plan = proposing->plan;
    Rival rival = rival_begin(proposing, is_backed_by_names);
    FlagText *id = &rival.flags.roles[ROLE_ID];
    if (adds && plan->id_count == PLAN_MOST_ID_COLUMNS) return;
    *id = flag_column(proposing->rows, column);
    for (size_t i = 0; adds && i < plan->id_count; i++) {
        const bool is_loose =
            !title_has_role(&row_source_column(proposing->rows, plan->ids[i])->title, ROLE_ID);
        if (varies(proposing, plan->ids[i]) || !is_loose)
            text_append(id->text, sizeof id->text, "+%s", flag_column(proposing->rows, plan->ids[i]).text);
    }
    if (adds && plan->id_count == 0 && plan->name != NO_COLUMN && plan->name != column)
        text_append(id->text, sizeof id->text, "+%s", flag_column(proposing->rows, plan->name).text);
    rival.has_chosen_id = true;
    rival_offer(proposing, &rival);
}

static void offer_condition(const Proposing *proposing, uint32_t column, bool is_denied, const char *value) {
    Rival rival = rival_begin(proposing, false);
    if (import_flags_add_condition(&rival.flags, flag_column(proposing->rows, column).text, is_denied, value))
        rival_offer(proposing, &rival);
}

/* Whether a word names a sort of record rather than an entity: the sorts differ in width, or one has three
 * rows in four. */
static bool is_tag(const Proposing *proposing, const Clash *clash, uint32_t column) {
    const ColumnProfile *profile = &row_source_column(proposing->rows, column)->profile;
    return (!proposing->rows->is_json && clash->widths[0] != clash->widths[1]) ||
           (!proposing->flaw->is_of_plays && profile->like_first * 4 > profile->filled * 3);
}

static void offer_difference(const Proposing *proposing, const Clash *clash, uint32_t column,
                             Telling telling) {
    const Flaw *flaw = proposing->flaw;
    /* An id that the log names may be right, and the rest another play: only the user can say. */
    const bool is_trusted = has_id(proposing) && !proposing->tried->has_chosen_id;
    const bool has_named_id = proposing->plan->id_count > 0 && !proposing->tried->has_chosen_id;
    if (flaw->kind == FLAW_LEAPS) {
        if (title_rank(&row_source_column(proposing->rows, column)->title, ROLE_ID) != NO_RANK)
            offer_id(proposing, column, false, true);
        return;
    }
    /* Splitting a sparse log by room or by weapon would shorten its steps too. */
    if (flaw->kind == FLAW_ROUGH && is_trusted && telling < TELLS_ENTITIES) return;
    const bool has_labels = proposing->plan->id_count > 0 || proposing->plan->name != NO_COLUMN;
    if (telling == MAY_TELL_BY_TEXT && !has_labels && is_tag(proposing, clash, column)) {
        for (size_t which = 0; which < 2; which++)
            offer_condition(proposing, column, false, clash->cells[which][column].text);
    }
    /* Where nothing else tells entities apart, it is likelier an id than a play. */
    const bool picks_first =
        telling == TELLS_PLAYS || (flaw->is_of_plays && telling != TELLS_ENTITIES && has_labels);
    CellText first;
    const bool may_pick = rivals_first_value(proposing->rows, column, &first);
    if (picks_first && may_pick) offer_condition(proposing, column, false, first.text);
    offer_id(proposing, column, true,
             telling == TELLS_ENTITIES && !is_trusted && !has_named_id && !flaw->is_of_plays);
    if (!picks_first && may_pick && (telling >= MAY_TELL_BY_TEXT || flaw->is_of_plays) &&
        !proposing->tried->has_chosen_id)
        offer_condition(proposing, column, false, first.text);
}

/* Two who share every label, such as a spare shirt, can only be left out. */
static void offer_to_leave_out(const Proposing *proposing, const Clash *clash) {
    const Plan *plan = proposing->plan;
    for (size_t i = 0; i < plan->id_count; i++) {
        if (plan->ids[i] < MOST_COMPARED_COLUMNS)
            offer_condition(proposing, plan->ids[i], true, clash->cells[0][plan->ids[i]].text);
    }
    if (plan->id_count == 0 && plan->name < MOST_COMPARED_COLUMNS)
        offer_condition(proposing, plan->name, true, clash->cells[0][plan->name].text);
}

static void offer_from_clash(const Proposing *proposing) {
    Clash *clash = calloc(1, sizeof *clash);
    if (!clash) return;
    clash->flaw = proposing->flaw;
    const bool was_found = row_source_peek(proposing->rows, compare_row, clash);
    size_t offered = 0;
    bool has_label = false;
    for (Telling telling = TELLS_PLAYS; was_found && telling > TELLS_NOTHING; telling--) {
        for (uint32_t i = 0;
             i < proposing->rows->columns.count && i < MOST_COMPARED_COLUMNS && offered < MOST_OFFERED; i++) {
            if (text_equal(clash->cells[0][i].text, clash->cells[1][i].text) ||
                telling_of(proposing, i) != telling)
                continue;
            offer_difference(proposing, clash, i, telling);
            has_label |= telling >= TELLS_ENTITIES;
            offered++;
        }
    }
    if (was_found && !has_label && proposing->flaw->kind == FLAW_TWO_PLACES)
        offer_to_leave_out(proposing, clash);
    free(clash);
}

void rivals_of_entities(const Proposing *proposing) {
    const RowSource *rows = proposing->rows;
    if (proposing->plan->is_wide) return;
    if (proposing->flaw->rows[0] > 0) {
        offer_from_clash(proposing);
        return;
    }
    if (proposing->plan->id_count == 0 || proposing->tried->has_chosen_id) return;
    size_t offered = 0;
    for (uint32_t i = 0; i < rows->columns.count && offered < MOST_OFFERED; i++) {
        const Column *column = row_source_column(rows, i);
        if (column->is_made_up || !is_named_like_id(column) ||
            column->profile.filled * 2 < rows->profiled_rows)
            continue;
        offer_id(proposing, i, false, true);
        offered++;
    }
}
