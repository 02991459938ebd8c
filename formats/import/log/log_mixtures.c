/* Says where a log shows that it is not one match of one set of entities. */
#include "formats/import/log/log.h"

#include <inttypes.h>

typedef struct {
    uint32_t rows[2], row_count;
    int64_t lines[2];
} LineSearch;

static bool note_line(void *context, const Row *row) {
    LineSearch *search = context;
    const uint32_t number = ++search->row_count;
    if (number == search->rows[0]) search->lines[0] = row->line;
    search->lines[1] = row->line;
    return number < search->rows[1];
}

void log_doubt_pair(Log *log, Flaw flaw, const Sighting *first, const Sighting *second, const char *deed) {
    RowSource *rows = log->rows;
    const bool in_order = first->row < second->row;
    flaw.rows[0] = in_order ? first->row : second->row;
    flaw.rows[1] = in_order ? second->row : first->row;
    LineSearch search = {.rows = {flaw.rows[0], flaw.rows[1]}};
    if (rows->flaw.kind != FLAW_NONE || !row_source_peek(rows, note_line, &search)) return;
    const char *label = log->entities.entries.items[log_entity(log, first)].label;
    flaw.line = search.lines[1];
    char pair[80] = "two rows";
    if (search.lines[0] != search.lines[1])
        text_format(pair, sizeof pair, "the rows of lines %" PRId64 " and %" PRId64, search.lines[0],
                    search.lines[1]);
    row_source_doubt(rows, flaw, "%s put %s%s %s", pair, *label ? "id " : "the one entity",
                     cell_excerpt(cell_of(label)).text, deed);
}

void log_doubt_mixture(Log *log, const Sighting *first, const Sighting *second, bool is_of_plays) {
    char deed[160];
    text_format(deed, sizeof deed,
                "in two places at %s time, and more do, so the file holds several %sentities under one id",
                first->time == second->time ? "the same" : "nearly the same",
                is_of_plays ? "plays, or several " : "");
    const Flaw flaw = {FLAW_TWO_PLACES, .is_of_plays = is_of_plays,
                       .hint = is_of_plays ? "--where COLUMN=VALUE picks one"
                                           : "--columns id=NAME says what tells them apart"};
    log_doubt_pair(log, flaw, first, second, deed);
}

typedef struct {
    const char *value;
    double earliest, latest;
    int64_t line;
} Play;

typedef ARRAY(Play) Plays;

static int compare_plays(const void *a, const void *b) {
    const Play *first = a, *second = b;
    return first->earliest != second->earliest ? COMPARE(first->earliest, second->earliest)
                                               : COMPARE(first->line, second->line);
}

static bool list_plays(const Log *log, size_t which, Plays *plays) {
    Names values = {0};
    bool good = true;
    for (size_t i = 0; good && i < log->entities.guises.count; i++) {
        const Guise *guise = &log->entities.guises.items[i];
        if (!guise->plays[which] || guise->earliest > guise->latest) continue;
        const uint32_t index = names_add(&values, guise->plays[which]);
        if (index == plays->count)
            good = ARRAY_PUSH(*plays, (Play){guise->plays[which], INFINITY, -INFINITY, guise->line});
        good = good && index < plays->count;
        if (!good) break;
        plays->items[index].earliest = lesser(plays->items[index].earliest, guise->earliest);
        plays->items[index].latest = greater(plays->items[index].latest, guise->latest);
    }
    names_free(&values);
    return good;
}

static void check_overlap(Log *log, uint32_t column, const Plays *plays) {
    for (size_t i = 1; i < plays->count; i++) {
        const Play *a = &plays->items[i - 1], *b = &plays->items[i];
        const double shared = lesser(a->latest, b->latest) - b->earliest;
        if (shared * 2 <= lesser(a->latest - a->earliest, b->latest - b->earliest) &&
            a->earliest != b->earliest)
            continue;
        row_source_doubt(log->rows,
                         (Flaw){FLAW_PLAYS, a->line > b->line ? a->line : b->line,
                                .hint = "--where COLUMN=VALUE picks one", .column = column},
                         "the file holds several plays whose times overlap: %s is \"%s\" in one and \"%s\" "
                         "in another, of %zu",
                         row_source_column(log->rows, column)->name, cell_excerpt(cell_of(a->value)).text,
                         cell_excerpt(cell_of(b->value)).text, plays->count);
        return;
    }
}

bool log_check_plays(Log *log) {
    bool good = true;
    for (size_t i = 0; good && i < log->plan.play_count; i++) {
        Plays plays = {0};
        good = list_plays(log, i, &plays) || row_source_out_of_memory(log->rows);
        ARRAY_SORT(plays, compare_plays);
        if (good) check_overlap(log, log->plan.plays[i], &plays);
        ARRAY_FREE(plays);
    }
    return good;
}
