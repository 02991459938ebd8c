#include "viewer/analysis/cell_table.h"

static uint64_t key_of(int32_t column, int32_t row) {
    return (uint64_t)(uint32_t)row << 32 | (uint32_t)column;
}

Cell *cell_table_touch(CellTable *table, int32_t column, int32_t row) {
    const uint32_t known = lookup_get(&table->by_place, key_of(column, row));
    if (known != NO_INDEX) return &table->cells.items[known];
    if (!ARRAY_RESERVE(table->cells, table->cells.count + 1)) return NULL;
    if (!lookup_set(&table->by_place, key_of(column, row), (uint32_t)table->cells.count)) return NULL;
    table->cells.items[table->cells.count++] = (Cell){.column = column, .row = row};
    return &ARRAY_LAST(table->cells);
}

int64_t cell_table_amount(const CellTable *table, int32_t column, int32_t row) {
    const uint32_t known = lookup_get(&table->by_place, key_of(column, row));
    return known == NO_INDEX ? 0 : table->cells.items[known].amount;
}

int32_t cell_index_doubled(int32_t index, int32_t doublings) {
    const int64_t factor = (int64_t)1 << doublings;
    return (int32_t)((index < 0 ? index - factor + 1 : index) / factor);
}

bool cell_table_add(CellTable *table, const CellTable *from, int32_t doublings) {
    for (size_t i = 0; i < from->cells.count; i++) {
        const Cell *small = &from->cells.items[i];
        Cell *cell = cell_table_touch(table, cell_index_doubled(small->column, doublings),
                                      cell_index_doubled(small->row, doublings));
        if (!cell) return false;
        cell->amount += small->amount;
    }
    return true;
}

void cell_table_free(CellTable *table) {
    ARRAY_FREE(table->cells);
    lookup_free(&table->by_place);
}
