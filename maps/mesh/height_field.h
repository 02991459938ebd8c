/* A grid over a mesh. Each cell lists the near-level surfaces above its middle, however they are wound. */
#pragma once

#include "formats/base/array.h"
#include "maps/mesh/faces.h"

/* Cells round the grid's edge that hold nothing, so that any cell with a surface has neighbours. */
#define FIELD_BORDER 4

/* The last two are floor: what nobody walked to, and what somebody did or could have. */
typedef enum { SURFACE_UNSEEN, SURFACE_DROPPED, SURFACE_SPARE, SURFACE_WALKED } SurfaceUse;

typedef struct {
    float height;
    uint32_t above;  /* the next one up in this cell, or 0 */
    uint8_t use;     /* a SurfaceUse */
    bool is_blocked; /* something steep stands on it */
} Surface;

typedef struct {
    PlanePoint origin;
    double cell;
    int32_t side;
    uint32_t *lowest;        /* for each cell, an index in `surfaces`, or 0 */
    ARRAY(Surface) surfaces; /* the first stands for none */
    uint8_t *has_steep;      /* for each cell: something steep crosses it, at any height */
    bool is_bare;            /* hardly any of the mesh is steep */
} HeightField;

/* Covers `window`, which has some width or height. The grid is coarser where a fine one would take too much
 * time or memory. False when memory ran out; free it either way. */
bool height_field_build(HeightField *field, const Meshes *meshes, PlaneBox window);
/* Adds a surface to a cell, or gives `use` to the one that it has at that height. False when memory ran out.
 */
bool height_field_add(HeightField *field, size_t cell, double height, SurfaceUse use);
/* Marks each surface that has a steep face between `from` and `to` above it. */
void height_field_block(HeightField *field, const Meshes *meshes, double from, double to);
void height_field_free(HeightField *field);

static inline size_t field_cell_count(const HeightField *field) {
    return (size_t)field->side * (size_t)field->side;
}

static inline PlanePoint field_to_cells(const HeightField *field, PlanePoint point) {
    return (PlanePoint){(point.a - field->origin.a) / field->cell, (point.b - field->origin.b) / field->cell};
}

/* Outside the grid, cell 0, which is empty. */
static inline uint32_t field_cell_at(const HeightField *field, PlanePoint point) {
    const PlanePoint at = field_to_cells(field, point);
    const bool is_inside = at.a >= 0 && at.b >= 0 && at.a < field->side && at.b < field->side;
    return is_inside ? (uint32_t)((int32_t)at.b * field->side + (int32_t)at.a) : 0;
}

/* The highest surface of a cell that is no higher than `most`, or 0. */
static inline uint32_t field_surface_under(const HeightField *field, uint32_t cell, double most) {
    uint32_t found = 0;
    for (uint32_t i = field->lowest[cell]; i && field->surfaces.items[i].height <= most;
         i = field->surfaces.items[i].above)
        found = i;
    return found;
}

/* The lowest surface of a cell that is floor, or 0. */
static inline uint32_t field_lowest_floor(const HeightField *field, uint32_t cell) {
    uint32_t i = field->lowest[cell];
    while (i && field->surfaces.items[i].use < SURFACE_SPARE) i = field->surfaces.items[i].above;
    return i;
}

/* `way` is from 0 to 3. */
static inline uint32_t field_neighbour(const HeightField *field, uint32_t cell, size_t way) {
    const int32_t steps[] = {1, -1, field->side, -field->side};
    return (uint32_t)((int32_t)cell + steps[way]);
}
