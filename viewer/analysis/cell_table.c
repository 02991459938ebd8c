#include "viewer/analysis/cell_table.h"

static uint64_t place_of_tile(int32_t column, int32_t row) {
    return (uint64_t)((uint32_t)row / TILE_SIDE) << 32 | (uint32_t)column / TILE_SIDE;
}

static size_t place_in_tile(int32_t column, int32_t row) {
    return (uint32_t)row % TILE_SIDE * TILE_SIDE + (uint32_t)column % TILE_SIDE;
}

static bool turn_to_tile(CellTable *table, uint64_t place) {
    uint32_t tile = lookup_get(&table->tile_by_place, place);
    if (tile == NO_INDEX) {
        tile = (uint32_t)table->tiles.count;
        if (!ARRAY_PUSH(table->tiles, (CellTile){0}) || !lookup_set(&table->tile_by_place, place, tile))
            return false;
    }
    table->last_place = place;
    table->last_tile = tile;
    return true;
}

HeatCell *cell_table_touch(CellTable *table, int32_t column, int32_t row) {
    const uint64_t place = place_of_tile(column, row);
    if ((place != table->last_place || table->cells.count == 0) && !turn_to_tile(table, place)) return NULL;
    uint32_t *number = &table->tiles.items[table->last_tile].cell_numbers[place_in_tile(column, row)];
    if (*number == 0) {
        if (!ARRAY_PUSH(table->cells, (HeatCell){.column = column, .row = row})) return NULL;
        *number = (uint32_t)table->cells.count;
    }
    return &table->cells.items[*number - 1];
}

int64_t cell_table_amount(const CellTable *table, int32_t column, int32_t row) {
    const uint32_t tile = lookup_get(&table->tile_by_place, place_of_tile(column, row));
    const uint32_t number =
        tile == NO_INDEX ? 0 : table->tiles.items[tile].cell_numbers[place_in_tile(column, row)];
    return number == 0 ? 0 : table->cells.items[number - 1].amount;
}

int32_t cell_index_doubled(int32_t index, int32_t doublings) {
    const int64_t factor = (int64_t)1 << doublings;
    return (int32_t)((index < 0 ? index - factor + 1 : index) / factor);
}

bool cell_table_add(CellTable *table, const CellTable *from, int32_t doublings) {
    for (size_t i = 0; i < from->cells.count; i++) {
        const HeatCell *small = &from->cells.items[i];
        HeatCell *cell = cell_table_touch(table, cell_index_doubled(small->column, doublings),
                                          cell_index_doubled(small->row, doublings));
        if (!cell) return false;
        cell->amount += small->amount;
    }
    return true;
}

void cell_table_free(CellTable *table) {
    ARRAY_FREE(table->cells);
    ARRAY_FREE(table->tiles);
    lookup_free(&table->tile_by_place);
}
