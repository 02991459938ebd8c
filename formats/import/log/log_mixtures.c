/* Explains why a log cannot be played as one match, and which flag settles it. */
#include "formats/import/log/log.h"

#include <inttypes.h>

#define PLAY_WORDS "session sessionid trial trialid run runid attempt level map scene lap take"

/* Two rows, read again to see how they differ. */
typedef struct {
    const Log *log;
    uint32_t rows[2], row_count;
    int64_t lines[2];
    CellExcerpt *cells; /* of the first */
    size_t cell_count;
    uint32_t column; /* the likeliest to tell them apart */
    int32_t likelihood;
} RowContrast;

static int32_t likelihood_of(const Log *log, uint32_t index) {
    const Column *column = row_source_column(log->rows, index);
    const bool is_label = index == log->plan.team || index == log->plan.name || index == log->plan.kind;
    if (column->is_made_up || title_has_role(&column->title, ROLE_TIME) ||
        title_has_role(&column->title, ROLE_FRAME))
        return 0;
    if (title_has_role(&column->title, ROLE_PLAY) || word_is_in(column->title.key, PLAY_WORDS)) return 4;
    if (is_label || title_rank(&column->title, ROLE_ID) != NO_RANK) return 3;
    if (plan_uses(&log->plan, index) || !*column->name || column->profile.vectors > 0) return 0;
    return column->profile.numbers == 0 ? 2
                                        : column->profile.proven_points + column->profile.proven_commas == 0;
}

static bool compare_row(void *context, const Row *row) {
    RowContrast *comparison = context;
    const uint32_t number = ++comparison->row_count;
    if (number != comparison->rows[0] && number != comparison->rows[1]) return true;
    const bool is_second = number == comparison->rows[1];
    comparison->lines[is_second] = row->line;
    for (uint32_t i = 0; i < comparison->cell_count; i++) {
        const CellExcerpt cell = cell_excerpt(row_cell(row, i));
        if (!is_second) comparison->cells[i] = cell;
        const int32_t likelihood =
            text_equal(cell.text, comparison->cells[i].text) ? 0 : likelihood_of(comparison->log, i);
        if (likelihood <= comparison->likelihood) continue;
        comparison->likelihood = likelihood;
        comparison->column = i;
    }
    return !is_second;
}

static void advise(const Log *log, const RowContrast *comparison, bool is_of_plays, char *advice,
                   size_t size) {
    const RowSource *rows = log->rows;
    if (comparison->column == NO_COLUMN) {
        text_copy(advice, size,
                  is_of_plays ? "pick one with --where COLUMN=VALUE, or split the file"
                              : "say what tells them apart with --columns id=NAME");
        return;
    }
    const char *name = row_source_column(rows, comparison->column)->name;
    const char *id = log->plan.id_count > 0 ? row_source_column(rows, log->plan.ids[0])->name : NULL;
    text_format(advice, size,
                "they differ in %s, so pick one with --where %s=%s, or keep all with --columns id=%s%s%s",
                name, name, comparison->cells[comparison->column].text, name, id ? "+" : "", id ? id : "");
}

bool log_refuse_mixture(Log *log, const Sighting *first, const Sighting *second, bool is_of_plays) {
    RowSource *rows = log->rows;
    const bool in_order = first->row < second->row;
    RowContrast comparison = {log,
                              {in_order ? first->row : second->row, in_order ? second->row : first->row},
                              .cells = calloc(rows->columns.count, sizeof(CellExcerpt)),
                              .cell_count = rows->columns.count,
                              .column = NO_COLUMN};
    if (!comparison.cells) return row_source_out_of_memory(rows);
    if (row_source_scan(rows, compare_row, &comparison)) {
        const char *label = log->entities.entries.items[log_entity(log, first)].label;
        char advice[PROBLEM_BYTES / 2];
        advise(log, &comparison, is_of_plays, advice, sizeof advice);
        row_source_fail(
            rows, comparison.lines[1],
            "this row and that of line %" PRId64
            " put %s%s in two places at %s, and more do, so the file holds "
            "several %s; %s",
            comparison.lines[0], *label ? "id " : "the one entity", cell_excerpt(cell_of(label)).text,
            first->time == second->time ? "the same time" : "nearly the same time",
            is_of_plays ? "plays, or several entities under one id" : "entities under one id", advice);
    }
    free(comparison.cells);
    return false;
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

static bool check_overlap(Log *log, const char *name, const Plays *plays) {
    for (size_t i = 1; i < plays->count; i++) {
        const Play *a = &plays->items[i - 1], *b = &plays->items[i];
        const double shared = lesser(a->latest, b->latest) - b->earliest;
        if (shared * 2 <= lesser(a->latest - a->earliest, b->latest - b->earliest) &&
            a->earliest != b->earliest)
            continue;
        const CellExcerpt first = cell_excerpt(cell_of(a->value)), second = cell_excerpt(cell_of(b->value));
        return row_source_fail(
            log->rows, a->line > b->line ? a->line : b->line,
            "the file holds several plays whose times overlap: %s is \"%s\" in one and \"%s\" in another, "
            "of %zu; pick one with --where %s=%s",
            name, first.text, second.text, plays->count, name, first.text);
    }
    return true;
}

bool log_check_plays(Log *log) {
    bool good = true;
    for (size_t i = 0; good && i < log->plan.play_count; i++) {
        Plays plays = {0};
        good = list_plays(log, i, &plays) || row_source_out_of_memory(log->rows);
        ARRAY_SORT(plays, compare_plays);
        good = good && check_overlap(log, row_source_column(log->rows, log->plan.plays[i])->name, &plays);
        ARRAY_FREE(plays);
    }
    return good;
}
