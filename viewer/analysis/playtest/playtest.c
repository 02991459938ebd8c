#include "viewer/analysis/playtest/playtest.h"

#include <errno.h>

#include "formats/base/hash.h"
#include "formats/platform/platform.h"

static bool add_value(Playtest *playtest, SheetFigure figure, uint32_t map) {
    GaugeColumn column = {figure.gauge,
                          figure.gauge.of == OF_SECONDS || figure.gauge.of == OF_VISITORS ? map : NO_INDEX};
    const uint64_t key =
        hash_text(hash_text(hash_word(hash_word(HASH_START, column.gauge.of), column.map), column.gauge.name),
                  column.gauge.floor);
    uint32_t index = lookup_get(&playtest->column_by_hash, key);
    if (index == NO_INDEX) {
        index = (uint32_t)playtest->columns.count;
        if (!names_keep(&playtest->texts, &column.gauge.name) ||
            !names_keep(&playtest->texts, &column.gauge.floor) || !ARRAY_PUSH(playtest->columns, column) ||
            !lookup_set(&playtest->column_by_hash, key, index))
            return false;
    }
    return figure.value == 0 || ARRAY_PUSH(playtest->values, (ColumnValue){index, figure.value});
}

static int compare_values(const void *left, const void *right) {
    return COMPARE(((const ColumnValue *)left)->column, ((const ColumnValue *)right)->column);
}

static bool has_moment(const Way *way, const Found *moments, size_t count) {
    for (const Found *moment = moments; moment < moments + count; moment++) {
        const bool is_instant = moment->start == moment->end;
        const bool overlaps = is_instant ? moment->start >= way->spell.from && moment->start <= way->spell.to
                                         : moment->start < way->spell.to && moment->end > way->spell.from;
        if (moment->entity == way->spell.entity && overlaps) return true;
    }
    return false;
}

static bool add_ways(Playtest *playtest, const Ways *ways, uint32_t map, const Found *moments,
                     size_t moment_count) {
    bool is_narrowed = false;
    for (size_t i = 0; moments && !is_narrowed && i < ways->count; i++)
        is_narrowed = has_moment(&ways->items[i], moments, moment_count);
    for (size_t i = 0; i < ways->count; i++) {
        Way way = ways->items[i];
        if (is_narrowed && !has_moment(&way, moments, moment_count)) continue;
        way.spell.match = (uint32_t)playtest->rows.count;
        way.map = map;
        if (!playtest->ways) playtest->ways = platform_open_scratch();
        /* Its texts never move, so their addresses can wait in the file too. */
        if (!playtest->ways || !way_keep_texts(&way, &playtest->texts) ||
            fwrite(&way, sizeof way, 1, playtest->ways) != 1)
            return false;
        playtest->way_count++;
    }
    return true;
}

bool playtest_add(Playtest *playtest, const Sheet *sheet, uint32_t number, const Found *moments,
                  size_t moment_count) {
    MatchRow row = {sheet->facts, number, (uint32_t)playtest->tags.count, (uint32_t)sheet->tags.count,
                    .first_value = (uint32_t)playtest->values.count};
    const uint32_t map = map_identities_add(&playtest->maps, &sheet->map, playtest->mix_maps);
    errno = ENOMEM;
    bool going = map != NO_INDEX && match_facts_keep_texts(&row.facts, &playtest->texts);
    for (size_t i = 0; going && i < sheet->tags.count; i++) {
        Tag tag = sheet->tags.items[i];
        going = names_keep(&playtest->texts, &tag.name) && names_keep(&playtest->texts, &tag.value) &&
                ARRAY_PUSH(playtest->tags, tag);
    }
    for (size_t i = 0; going && i < sheet->figures.count; i++)
        going = add_value(playtest, sheet->figures.items[i], map);
    row.value_count = (uint32_t)playtest->values.count - row.first_value;
    if (row.value_count > 1)
        array_sort(playtest->values.items + row.first_value, row.value_count, sizeof(ColumnValue),
                   compare_values);
    return going && balance_merge(&playtest->balance, &sheet->balance, (uint32_t)playtest->rows.count) &&
           add_ways(playtest, &sheet->ways, map, moments, moment_count) && ARRAY_PUSH(playtest->rows, row);
}

bool playtest_finish(Playtest *playtest, Progress progress) {
    balance_sort(&playtest->balance);
    errno = ENOMEM;
    return routes_find(playtest, progress) && unusual_find(playtest);
}

void playtest_free(Playtest *playtest) {
    for (size_t i = 0; i < playtest->routes.count; i++) {
        ARRAY_FREE(playtest->routes.items[i].members);
        ARRAY_FREE(playtest->routes.items[i].results);
    }
    ARRAY_FREE(playtest->routes);
    ARRAY_FREE(playtest->rows);
    ARRAY_FREE(playtest->columns);
    ARRAY_FREE(playtest->maps);
    ARRAY_FREE(playtest->tags);
    ARRAY_FREE(playtest->values);
    balance_free(&playtest->balance);
    lookup_free(&playtest->column_by_hash);
    names_free(&playtest->texts);
    if (playtest->ways) fclose(playtest->ways);
    *playtest = (Playtest){0};
}

double playtest_value(const Playtest *playtest, const MatchRow *row, uint32_t column) {
    if (row->value_count == 0) return 0;
    const ColumnValue *found =
        bsearch(&(ColumnValue){.column = column}, playtest->values.items + row->first_value, row->value_count,
                sizeof *found, compare_values);
    return found ? found->value : 0;
}

const char *playtest_tag(const Playtest *playtest, const MatchRow *row, const char *name) {
    for (uint32_t i = row->first_tag; i < row->first_tag + row->tag_count; i++) {
        if (text_equal(playtest->tags.items[i].name, name)) return playtest->tags.items[i].value;
    }
    return NULL;
}

size_t playtest_routed_count(const Playtest *playtest) {
    size_t count = 0;
    for (size_t i = 0; i < playtest->routes.count; i++) count += playtest->routes.items[i].members.count;
    return count;
}

size_t playtest_unusual_count(const Playtest *playtest) {
    size_t count = 0;
    for (size_t i = 0; i < playtest->rows.count; i++) count += playtest->rows.items[i].unusual != NULL;
    return count;
}

typedef struct {
    double oddness;
    uint32_t row;
} Rank;

static int compare_ranks(const void *left, const void *right) {
    const Rank *p = left, *q = right;
    return p->oddness != q->oddness ? COMPARE(q->oddness, p->oddness) : COMPARE(p->row, q->row);
}

uint32_t *playtest_rank_rows(const Playtest *playtest) {
    const size_t count = playtest->rows.count;
    Rank *ranks = malloc((count + 1) * sizeof *ranks);
    uint32_t *order = ranks ? malloc((count + 1) * sizeof *order) : NULL;
    for (uint32_t i = 0; order && i < count; i++) ranks[i] = (Rank){playtest->rows.items[i].oddness, i};
    if (order) array_sort(ranks, count, sizeof *ranks, compare_ranks);
    for (size_t i = 0; order && i < count; i++) order[i] = ranks[i].row;
    free(ranks);
    return order;
}
