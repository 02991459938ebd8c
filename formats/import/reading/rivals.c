#include "formats/import/reading/rivals.h"

#define USUAL_RATE_HZ 60
#define MOST_RIVALS 150
/* More than the changes that a right time leaves to make: two columns for the id. */
#define HANDICAP_OF_DOUBTFUL_TIME 3

Rival rival_begin(const Proposing *proposing, bool is_backed_by_names) {
    Rival rival = *proposing->tried;
    rival.depth += 1 + proposing->handicap;
    rival.mends = *proposing->outcome;
    rival.is_backed_by_names &= is_backed_by_names;
    rival.keeps_columns = false;
    return rival;
}

void rival_offer(const Proposing *proposing, const Rival *rival) {
    Rivals *rivals = proposing->rivals;
    if (rivals->count == MOST_RIVALS || !ARRAY_RESERVE(*rivals, rivals->count + 1)) return;
    size_t place = rivals->count++;
    for (; place > 0 && rivals->items[place - 1].depth > rival->depth; place--)
        rivals->items[place] = rivals->items[place - 1];
    rivals->items[place] = *rival;
}

/* For a change to what the numbers mean, which only the user can confirm. */
static Rival begin_setting(const Proposing *proposing) {
    Rival rival = rival_begin(proposing, false);
    rival.keeps_columns = proposing->tried->keeps_columns;
    return rival;
}

static void offer_time_units(const Proposing *proposing, const char *const *units, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Rival rival = begin_setting(proposing);
        rival.flags.time_unit = flag_text(units[i]);
        if (!proposing->tried->flags.time_unit.text[0]) rival_offer(proposing, &rival);
    }
}

static void offer_rate(const Proposing *proposing) {
    Rival rival = begin_setting(proposing);
    rival.flags.rate_hz = USUAL_RATE_HZ;
    rival.assumes_rate = true;
    rival_offer(proposing, &rival);
}

static void offer_decimal_marks(const Proposing *proposing) {
    for (const char *mark = ",."; *mark; mark++) {
        Rival rival = begin_setting(proposing);
        rival.flags.decimal_mark = *mark;
        rival_offer(proposing, &rival);
    }
}

/* The digits after a decimal comma show as cells such as 05, or as tenths, or are left out of some rows. */
static bool may_hold_fractions(const RowSource *rows) {
    size_t tenths = 0;
    for (size_t i = 0; i < rows->columns.count; i++) {
        const ColumnProfile *profile = &rows->columns.items[i].profile;
        if (profile->padded > 0) return true;
        tenths += profile->largest == 9;
    }
    return tenths > 1 || ARRAY_LAST(rows->columns).profile.filled < rows->profiled_rows;
}

static void offer_commas_as_separators(const Proposing *proposing) {
    Rival rival = begin_setting(proposing);
    rival.flags.decimal_mark = '.';
    if (!may_hold_fractions(proposing->rows)) rival_offer(proposing, &rival);
}

static void offer_axes(const Proposing *proposing) {
    for (size_t i = 0; i < 2; i++) {
        Rival rival = begin_setting(proposing);
        rival.flags.axes = i == 0 ? AXES_XZ : AXES_XY;
        rival_offer(proposing, &rival);
    }
}

static void offer_to_play_the_dead(const Proposing *proposing) {
    const PositionColumns *position = &proposing->plan->positions.items[0];
    const uint32_t columns[] = {position->alive, position->dead, position->health};
    Rival rival = begin_setting(proposing);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        if (columns[i] != NO_COLUMN) rival.flags.roles[ROLE_ALIVE + i] = flag_text("none");
    }
    rival_offer(proposing, &rival);
}

static bool may_be_time(const Proposing *proposing, uint32_t index) {
    const RowSource *rows = proposing->rows;
    const Column *column = row_source_column(rows, index);
    const bool is_named_otherwise =
        column->title.axis != NO_AXIS || title_rank(&column->title, ROLE_ID) != NO_RANK ||
        title_has_role(&column->title, ROLE_HEALTH) || title_has_role(&column->title, ROLE_PLAY);
    const bool counts_down =
        time_column_falls(rows, index) &&
        (strstr(column->title.key, "time") || strstr(column->title.key, "sec") || column->profile.clocks > 0);
    return !column->is_made_up && !is_named_otherwise && !plan_uses(proposing->plan, index) &&
           column->profile.times * 2 > rows->profiled_rows && (time_column_rises(rows, index) || counts_down);
}

static void offer_time(const Proposing *proposing, uint32_t index) {
    const RowSource *rows = proposing->rows;
    const Column *column = row_source_column(rows, index);
    const ColumnProfile *profile = &column->profile;
    const bool falls = time_column_falls(rows, index), has_rate = proposing->plan->rate_hz > 0;
    const bool counts_by_one = profile_counts_by_one(profile) && (rows->header_line || rows->is_json);
    const bool is_frame = profile->numbers == profile->filled && profile->fractions == 0 && !falls &&
                          (has_rate || counts_by_one);
    /* Where the time that the names gave is no time, the only counter is the best evidence there is. */
    Rival rival = rival_begin(proposing, proposing->plan->time != NO_COLUMN && is_frame && has_rate);
    rival.flags.roles[is_frame ? ROLE_FRAME : ROLE_TIME] = flag_column(rows, index);
    rival.flags.roles[is_frame ? ROLE_TIME : ROLE_FRAME] = flag_text(
        is_frame && proposing->plan->time != NO_COLUMN && !proposing->plan->counts_frames ? "none" : "");
    rival.flags.counts_down |= falls;
    if (is_frame && !has_rate) rival.flags.rate_hz = USUAL_RATE_HZ;
    rival.assumes_rate |= is_frame && !has_rate;
    rival_offer(proposing, &rival);
}

/* A column that counts the rows themselves comes last. */
static void rivals_of_time(const Proposing *proposing) {
    const RowSource *rows = proposing->rows;
    size_t offered = 0;
    for (uint32_t i = 0; i < 2 * rows->columns.count && offered < 3; i++) {
        const uint32_t index = i < rows->columns.count ? i : i - (uint32_t)rows->columns.count;
        const ColumnProfile *profile = &row_source_column(rows, index)->profile;
        if (profile_is_serial(profile) != (i != index) || !may_be_time(proposing, index)) continue;
        offer_time(proposing, index);
        offered++;
    }
}

/* Ids and conditions can make any time look right, by cutting the log into scraps. So where the time is in
 * doubt and the log has a counter, the readings that go by it come first. */
static void rivals_of_time_and_entities(const Proposing *proposing) {
    const RowSource *rows = proposing->rows;
    const Plan *plan = proposing->plan;
    const bool is_in_doubt = !time_column_rises(rows, plan->time) && !plan->counts_down;
    bool has_counter = false;
    for (uint32_t i = 0; is_in_doubt && !has_counter && i < rows->columns.count; i++)
        has_counter = may_be_time(proposing, i) && time_column_counts_frames(rows, i);
    if (has_counter || (is_in_doubt && plan->time != NO_COLUMN)) rivals_of_time(proposing);
    Proposing later = *proposing;
    later.handicap = has_counter ? HANDICAP_OF_DOUBTFUL_TIME : 0;
    rivals_of_entities(&later);
}

/* Each column of the events that may be their time. One that only counts the rows is none. */
static void offer_event_times(const Proposing *proposing) {
    const RowSource *rows = proposing->rows;
    if (proposing->tried->depth > 0 && proposing->tried->flags.roles[ROLE_EVENT_TIME].text[0]) return;
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        const Column *column = row_source_column(rows, i);
        const ColumnProfile *profile = &column->profile;
        const bool is_named_otherwise = column->title.axis != NO_AXIS ||
                                        title_has_role(&column->title, ROLE_SUBJECT) ||
                                        title_has_role(&column->title, ROLE_OBJECT);
        const bool counts_rows = profile->filled > 2 && profile_is_serial(profile);
        const bool is_in_order =
            profile->filled == 1 || time_column_rises(rows, i) || time_column_falls(rows, i);
        if (column->is_made_up || is_named_otherwise || counts_rows || !is_in_order ||
            profile->times * 2 <= rows->profiled_rows)
            continue;
        Rival rival = rival_begin(proposing, false);
        rival.flags.roles[ROLE_EVENT_TIME] = flag_column(rows, i);
        rival_offer(proposing, &rival);
    }
}

static void rivals_of_events(const Proposing *proposing) {
    switch (proposing->flaw->kind) {
    case FLAW_DECIMAL_MARK: offer_decimal_marks(proposing); break;
    case FLAW_SPLIT_NUMBERS: offer_commas_as_separators(proposing); break;
    case FLAW_NO_RATE: offer_rate(proposing); break;
    case FLAW_NO_TIME:
    case FLAW_NO_ROWS:
    case FLAW_OTHER_CLOCK: offer_event_times(proposing); break;
    default: break;
    }
}

typedef struct {
    uint32_t column;
    CellText *value;
} ValueSearch;

static bool take_first_value(void *context, const Row *row) {
    const ValueSearch *search = context;
    const Cell cell = row_cell(row, search->column);
    if (!cell_is_missing(cell)) cell_text(cell, search->value);
    return cell_is_missing(cell);
}

bool rivals_first_value(RowSource *rows, uint32_t column, CellText *value) {
    value->text[0] = '\0';
    return row_source_peek(rows, take_first_value, &(ValueSearch){column, value}) && value->text[0];
}

static void offer_one_play(const Proposing *proposing) {
    Rival rival = begin_setting(proposing);
    CellText value;
    if (rivals_first_value(proposing->rows, proposing->flaw->column, &value) &&
        import_flags_add_condition(&rival.flags, flag_column(proposing->rows, proposing->flaw->column).text,
                                   false, value.text))
        rival_offer(proposing, &rival);
}

/* Names that are mostly not ASCII, and not UTF-8 either, were not written in a Western code page. */
static bool has_garbled_names(const RowSource *rows) {
    size_t high = 0, all = 0;
    for (size_t i = 0; rows->has_windows_1252 && i < rows->columns.count; i++) {
        for (const char *at = rows->columns.items[i].name; *at; at++, all++) high += (uint8_t)*at >= 0x80;
    }
    return high * 2 > all;
}

static bool has_broken_names(const RowSource *rows) {
    for (size_t i = 0; i < rows->columns.count; i++) {
        if (strstr(rows->columns.items[i].name, "\xef\xbf\xbd")) return true;
    }
    return false;
}

/* True if the text must be settled before anything else is. */
static bool settles_encoding(const Proposing *proposing) {
    static const char *const ENCODINGS[] = {"shift_jis", "gbk", "windows-1251"};
    const bool has_one = proposing->tried->flags.encoding.text[0];
    if (has_one) return proposing->tried->depth > 0 && has_broken_names(proposing->rows);
    for (size_t i = 0; has_garbled_names(proposing->rows) && i < COUNT_OF(ENCODINGS); i++) {
        Rival rival = begin_setting(proposing);
        rival.flags.encoding = flag_text(ENCODINGS[i]);
        rival_offer(proposing, &rival);
    }
    return has_garbled_names(proposing->rows);
}

void rivals_propose(Rivals *rivals, const Rival *tried, Trial *trial) {
    static const char *const UNITS[] = {"s", "ms", "us", "ns"};
    const Log *log = &trial->reading.log;
    const Proposing proposing = {rivals,     tried,        reading_flawed_rows(&trial->reading),
                                 &log->plan, &trial->flaw, .outcome = &trial->outcome};
    proposing.rows->failed = false;
    if (trial->flaw.is_of_events) rivals_of_events(&proposing);
    if (trial->flaw.is_of_events || settles_encoding(&proposing)) return;
    switch (trial->flaw.kind) {
    case FLAW_NONE:
    case FLAW_OTHER_CLOCK: break;
    case FLAW_SPLIT_NUMBERS: offer_commas_as_separators(&proposing); break;
    case FLAW_NO_TABLE: rivals_of_separator(&proposing); break;
    case FLAW_SPLIT_TEXT: rivals_of_wider_rows(&proposing); break;
    case FLAW_DECIMAL_MARK: offer_decimal_marks(&proposing); break;
    case FLAW_NO_POSITION:
    case FLAW_STILL: rivals_of_position(&proposing); break;
    case FLAW_NO_TIME:
        rivals_of_time(&proposing);
        offer_rate(&proposing);
        break;
    case FLAW_NO_RATE: offer_rate(&proposing); break;
    case FLAW_TOO_LONG: offer_time_units(&proposing, UNITS + 1, 3); break;
    case FLAW_ALL_DEAD: offer_to_play_the_dead(&proposing); break;
    case FLAW_PLAYS: offer_one_play(&proposing); break;
    case FLAW_TIME_UNIT:
        offer_time_units(&proposing,
                         log->clock.latest - log->clock.earliest > LOG_LONGEST_LIKELY_S
                             ? (const char *const[]){"ms", "s"}
                             : UNITS,
                         2);
        break;
    case FLAW_HEIGHT_AXIS: offer_axes(&proposing); break;
    case FLAW_LEAPS: rivals_of_time_and_entities(&proposing); break;
    case FLAW_NO_ROWS:
    case FLAW_FEW_ROWS:
    case FLAW_TWO_PLACES:
    case FLAW_ROUGH:
        if (trial->flaw.kind != FLAW_TWO_PLACES) rivals_of_position(&proposing);
        rivals_of_time_and_entities(&proposing);
        break;
    }
}
