#include "maps/mesh/gaps.h"

/* In body heights: the side of the largest square that is filled, and the most that standing still bobs. */
#define LARGEST_GAP 4
#define STEADY 0.02
/* This many footsteps in a row at one height are no jump. */
#define STEADY_STEPS 3

typedef struct {
    HeightField *field;
    uint8_t *is_seen;
    ARRAY(uint32_t) cells;
    double lowest_edge; /* of the floor around it */
    bool is_open;       /* to the outside of the grid */
} Gap;

static bool is_on_border(const HeightField *field, uint32_t cell) {
    const int32_t row = (int32_t)cell / field->side, column = (int32_t)cell % field->side;
    return row == 0 || column == 0 || row == field->side - 1 || column == field->side - 1;
}

static bool flood(Gap *gap, uint32_t start) {
    const HeightField *field = gap->field;
    gap->cells.count = 0;
    gap->lowest_edge = INFINITY;
    gap->is_open = false;
    gap->is_seen[start] = true;
    if (!ARRAY_PUSH(gap->cells, start)) return false;
    for (size_t done = 0; done < gap->cells.count; done++) {
        const uint32_t here = gap->cells.items[done];
        gap->is_open |= is_on_border(field, here);
        for (size_t way = 0; way < 4 && !is_on_border(field, here) && !field->has_steep[here]; way++) {
            const uint32_t cell = field_neighbour(field, here, way), floor = field_lowest_floor(field, cell);
            if (floor) gap->lowest_edge = lesser(gap->lowest_edge, field->surfaces.items[floor].height);
            if (floor || gap->is_seen[cell]) continue;
            gap->is_seen[cell] = true;
            if (!ARRAY_PUSH(gap->cells, cell)) return false;
        }
    }
    return true;
}

static bool fill_if_small(Gap *gap, uint32_t start, double feet, const Body *body) {
    if (!flood(gap, start)) return false;
    if (gap->is_open || sqrt((double)gap->cells.count) * gap->field->cell > LARGEST_GAP * body->height)
        return true;
    for (size_t i = 0; i < gap->cells.count; i++) {
        if (!height_field_add(gap->field, gap->cells.items[i], lesser(gap->lowest_edge, feet), SURFACE_SPARE))
            return false;
    }
    return true;
}

bool gaps_fill(HeightField *field, const Footsteps *footsteps, const Body *body) {
    /* People brush past the holes of a navigation mesh, which are its pillars. */
    if (field->is_bare) return true;
    Gap gap = {field, .is_seen = calloc(field_cell_count(field), 1)};
    bool filled = gap.is_seen != NULL;
    for (size_t i = 1, steady = 0; filled && i < footsteps->count; i++) {
        const Spot spot = footsteps->spots[i];
        const uint32_t cell = field_cell_at(field, spot_in_plane(spot));
        const bool is_level = fabs(spot.height - footsteps->spots[i - 1].height) < STEADY * body->height;
        steady = is_level && !field_lowest_floor(field, cell) && !field->has_steep[cell] ? steady + 1 : 0;
        if (steady >= STEADY_STEPS && !gap.is_seen[cell])
            filled = fill_if_small(&gap, cell, spot.height - body->lift, body);
    }
    ARRAY_FREE(gap.cells);
    free(gap.is_seen);
    return filled;
}
