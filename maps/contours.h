/* The outline of the filled cells of a grid, with its staircases straightened. */
#pragma once

#include "maps/sight.h"

/* `side` by `side` cells in rows, 0 where empty and 1 where filled. Those round the edge are empty. */
typedef struct {
    uint8_t *cells;
    int32_t side;
} CellGrid;

/* `corners` are the cells' own, and end where they began. A hole's area is negative. */
typedef bool LoopVisitor(void *context, const Outline *corners, double area);

/* Visits each loop round filled cells. Leaves marks in them. False when memory ran out, or `visit` was. */
bool contours_visit(const CellGrid *grid, LoopVisitor *visit, void *context);
/* Adds loose edges to `ends`, each a start and an end, in cells and with the filled side always on the same
 * hand. Holes of fewer cells than `least_hole` are left out. Leaves marks in the cells. False when memory ran
 * out. */
bool contours_trace(Outline *ends, const CellGrid *grid, double least_hole);
