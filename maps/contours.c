#include "maps/contours.h"

#include <string.h>

#include <assert.h>

#define FILLED 1
#define TOP_TRACED 2
/* How far a straight edge may stray from the cells' own, in cells. Over 1, it passes over any staircase. */
#define TOLERANCE 1.5
/* Bounds the search for the end of a straight edge, whose cost is the square of its corners. */
#define MOST_CORNERS_AN_EDGE 96

static bool is_filled(const CellGrid *grid, int32_t column, int32_t row) {
    assert(column >= 0 && column < grid->side && row >= 0 && row < grid->side);
    return grid->cells[row * grid->side + column] & FILLED;
}

/* Follows the cells' sides from the top left corner of a filled cell that has an empty one above. */
static bool follow_loop(Outline *corners, const CellGrid *grid, int32_t first_column, int32_t first_row) {
    /* Clockwise from rightward: each heading's step, and the cell that lies ahead on its right. */
    static const int32_t STEP[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const int32_t ON_RIGHT[4][2] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    int32_t x = first_column, y = first_row, heading = 0;
    corners->count = 0;
    do {
        if (heading == 0) grid->cells[y * grid->side + x] |= TOP_TRACED;
        x += STEP[heading][0];
        y += STEP[heading][1];
        const int32_t left = (heading + 3) % 4, before = heading;
        if (!is_filled(grid, x + ON_RIGHT[heading][0], y + ON_RIGHT[heading][1])) {
            heading = (heading + 1) % 4;
        } else if (is_filled(grid, x + ON_RIGHT[left][0], y + ON_RIGHT[left][1])) {
            heading = left;
        }
        if (heading != before && !ARRAY_PUSH(*corners, (PlanePoint){x, y})) return false;
    } while (x != first_column || y != first_row || heading != 0);
    return true;
}

/* A hole is gone round the other way, so its area comes out negative. */
static double area_of(const Outline *corners) {
    double area = 0;
    for (size_t i = 0; i < corners->count; i++) {
        const PlanePoint p = corners->items[i], q = corners->items[(i + 1) % corners->count];
        area += (p.a * q.b - q.a * p.b) / 2;
    }
    return area;
}

static bool is_straight(const Outline *corners, size_t first, size_t last) {
    for (size_t i = first + 1; i < last; i++) {
        const PlanePoint corner = corners->items[i];
        const PlanePoint nearest =
            plane_nearest_on_segment(corner, corners->items[first], corners->items[last]);
        if (plane_distance(corner, nearest) > TOLERANCE) return false;
    }
    return true;
}

typedef struct {
    Outline *ends;
    double least_hole;
} Tracing;

static bool add_loop(void *context, const Outline *corners, double area) {
    const Tracing *tracing = context;
    Outline *ends = tracing->ends;
    if (area < 0 && -area < tracing->least_hole) return true;
    for (size_t first = 0, last = 1; last < corners->count; first = last++) {
        while (last + 1 < corners->count && last - first < MOST_CORNERS_AN_EDGE &&
               is_straight(corners, first, last + 1))
            last++;
        if (!ARRAY_PUSH(*ends, corners->items[first]) || !ARRAY_PUSH(*ends, corners->items[last]))
            return false;
    }
    return true;
}

/* The first column from there on at which a loop starts that has not been followed; the side if there is
 * none. */
CALLED_IN_TURN static int32_t next_start(const CellGrid *grid, int32_t column, int32_t row) {
    const uint8_t *cells = grid->cells + row * grid->side, *above = cells - grid->side;
    /* Most of a row is just as the one above it. */
    for (uint64_t here, over; column + 8 <= grid->side; column += 8) {
        memcpy(&here, cells + column, sizeof here);
        memcpy(&over, above + column, sizeof over);
        if (here & ~over & FILLED * 0x0101010101010101) break;
    }
    while (column < grid->side && (cells[column] != FILLED || (above[column] & FILLED))) column++;
    return column;
}

bool contours_visit(const CellGrid *grid, LoopVisitor *visit, void *context) {
    Outline corners = {0};
    bool traced = true;
    for (int32_t row = 1; traced && row < grid->side; row++) {
        for (int32_t column = next_start(grid, 0, row); traced && column < grid->side;
             column = next_start(grid, column + 1, row))
            traced = follow_loop(&corners, grid, column, row) && ARRAY_PUSH(corners, corners.items[0]) &&
                     visit(context, &corners, area_of(&corners));
    }
    ARRAY_FREE(corners);
    return traced;
}

bool contours_trace(Outline *ends, const CellGrid *grid, double least_hole) {
    return contours_visit(grid, add_loop, &(Tracing){ends, least_hole});
}
