/* Whole-number amounts in the cells of an endless grid. Sums of whole numbers are the same in any order, so
 * results do not depend on how work was shared among threads. A zeroed table is empty. */
#pragma once

#include "formats/base/lookup.h"

/* It covers `column` up to `column` + 1 cell sides along a, and likewise `row` along b. */
typedef struct {
    int32_t column, row;
    int64_t amount;
    uint64_t last_visitor;
} HeatCell;

#define TILE_SIDE 16

/* A square of neighbouring cells. A route stays in one for many steps, which then need no hashing. */
typedef struct {
    uint32_t cell_numbers[TILE_SIDE * TILE_SIDE]; /* from 1; 0 for a cell that was never touched */
} CellTile;

typedef struct {
    ARRAY(HeatCell) cells; /* only those that were touched, in no order */
    ARRAY(CellTile) tiles;
    Lookup tile_by_place;
    uint64_t last_place;
    uint32_t last_tile;
} CellTable;

/* Adds the cell if need be. NULL when memory ran out. Valid until the next call. */
HeatCell *cell_table_touch(CellTable *table, int32_t column, int32_t row);
int64_t cell_table_amount(const CellTable *table, int32_t column, int32_t row);
/* Adds `from`, whose cells are 2 ^ `doublings` times smaller. */
bool cell_table_add(CellTable *table, const CellTable *from, int32_t doublings);
void cell_table_free(CellTable *table);

/* The column or row that holds this one once the side has doubled that many times. */
int32_t cell_index_doubled(int32_t index, int32_t doublings);
