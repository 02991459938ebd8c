#include "maps/mesh/height_field.h"

#define MOST_CELLS_ACROSS 1024
#define LEAST_CELLS_ACROSS 8
/* How many cells all the faces may cover, and how many their edges may cross. */
#define MOST_CELLS_COVERED 5e6
#define MOST_CELLS_CROSSED 2e7
#define MOST_SURFACES_A_CELL 64
/* In cells. Faces overlap by this much, so that no middle of a cell falls in a crack between them. */
#define OVERLAP 1e-3
#define SAME_HEIGHT 0.05
#define BARE_STEEP_SHARE 0.02
/* A triangle cut by four lines, with room for what rounding may add. */
#define MOST_CLIPPED_CORNERS 16

static void lay_out(HeightField *field, const Meshes *meshes, PlaneBox window) {
    const double longest = greater(box_width(window), box_height(window));
    double covered = 0, crossed = 0, steep = 0;
    Face face;
    for (FaceWalk walk = {.meshes = meshes}; face_next(&walk, &face);) {
        PlaneBox box = PLANE_BOX_EMPTY;
        for (size_t i = 0; i < 3; i++) box = box_include(box, spot_in_plane(face.corners[i]));
        if (!box_overlaps(box, window)) continue;
        covered += lesser(fabs(face.normal.height), longest * longest);
        crossed += lesser(box_width(box) + box_height(box), 2 * longest);
        if (!face_is_level(&face)) steep += face.area;
    }
    const double finest = greater(sqrt(covered / MOST_CELLS_COVERED), crossed / MOST_CELLS_CROSSED);
    field->cell = clamp(finest, longest / MOST_CELLS_ACROSS, longest / LEAST_CELLS_ACROSS);
    field->side = (int32_t)(longest / field->cell) + 2 * FIELD_BORDER + 2;
    /* An odd share of a cell keeps round coordinates off the cells' sides and middles. */
    field->origin = box_grow(window, (FIELD_BORDER + 0.37) * field->cell).min;
    field->is_bare = steep < BARE_STEEP_SHARE * covered;
}

/* There is room for one more. */
static inline void place_surface(HeightField *field, size_t cell, double height, SurfaceUse use) {
    Surface *surfaces = field->surfaces.items;
    uint32_t *link = &field->lowest[cell];
    size_t depth = 0;
    for (uint32_t i = *link; i; i = surfaces[i].above) {
        if (fabs(surfaces[i].height - height) <= SAME_HEIGHT * field->cell) {
            surfaces[i].use = (uint8_t)use;
            return;
        }
        if (++depth == MOST_SURFACES_A_CELL) return;
        if (surfaces[i].height < height) link = &surfaces[i].above;
    }
    surfaces[field->surfaces.count] = (Surface){.height = (float)height, .above = *link, .use = (uint8_t)use};
    *link = (uint32_t)field->surfaces.count++;
}

bool height_field_add(HeightField *field, size_t cell, double height, SurfaceUse use) {
    if (!ARRAY_RESERVE(field->surfaces, field->surfaces.count + 1)) return false;
    place_surface(field, cell, height, use);
    return true;
}

/* Whole cells from `first` to `last`, within the border. */
typedef struct {
    int32_t first, last;
} Run;

static Run run_between(const HeightField *field, double first, double last) {
    const double end = field->side - FIELD_BORDER;
    return (Run){(int32_t)clamp(first, FIELD_BORDER, end), (int32_t)clamp(last, FIELD_BORDER - 1, end - 1)};
}

static Run middles_between(const HeightField *field, double from, double to) {
    return run_between(field, ceil(from - 0.5 - OVERLAP), floor(to - 0.5 + OVERLAP));
}

static PlaneBox move_to_cells(const HeightField *field, Face *face) {
    PlaneBox box = PLANE_BOX_EMPTY;
    for (Spot *corner = face->corners; corner < face->corners + 3; corner++) {
        const PlanePoint at = field_to_cells(field, spot_in_plane(*corner));
        *corner = (Spot){at.a, at.b, corner->height};
        box = box_include(box, at);
    }
    return box;
}

/* `corner` is any on the face, and `b` is where the row lies on it. */
CALLED_IN_TURN static bool add_level_run(HeightField *field, int32_t row, Run columns, double b, Spot corner,
                                         PlanePoint rise) {
    if (columns.last < columns.first) return true;
    if (!ARRAY_RESERVE(field->surfaces, field->surfaces.count + (size_t)(columns.last - columns.first) + 1))
        return false;
    for (int32_t column = columns.first; column <= columns.last; column++) {
        const size_t cell = (size_t)row * (size_t)field->side + (size_t)column;
        const double height = corner.height + (column + 0.5 - corner.a) * rise.a + (b - corner.b) * rise.b;
        place_surface(field, cell, height, SURFACE_UNSEEN);
    }
    return true;
}

static bool add_level_face(HeightField *field, Face *face) {
    const PlaneBox box = move_to_cells(field, face);
    const Spot *corners = face->corners;
    const PlanePoint rise = {-face->normal.a / face->normal.height * field->cell,
                             -face->normal.b / face->normal.height * field->cell};
    const Run rows = middles_between(field, box.min.b, box.max.b);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        const double b = clamp(row + 0.5, box.min.b, box.max.b);
        double from = INFINITY, to = -INFINITY;
        for (size_t i = 0; i < 3; i++) {
            const Spot p = corners[i], q = corners[(i + 1) % 3];
            if (p.b == q.b || b < lesser(p.b, q.b) || b > greater(p.b, q.b)) continue;
            const double a = lerp(p.a, q.a, (b - p.b) / (q.b - p.b));
            from = lesser(from, a);
            to = greater(to, a);
        }
        if (!add_level_run(field, row, middles_between(field, from, to), b, corners[0], rise)) return false;
    }
    return true;
}

bool height_field_build(HeightField *field, const Meshes *meshes, PlaneBox window) {
    *field = (HeightField){0};
    lay_out(field, meshes, window);
    field->lowest = calloc(field_cell_count(field), sizeof *field->lowest);
    field->has_steep = calloc(field_cell_count(field), 1);
    if (!field->lowest || !field->has_steep || !ARRAY_RESERVE(field->surfaces, field_cell_count(field)) ||
        !ARRAY_PUSH(field->surfaces, (Surface){0}))
        return false;
    Face face;
    for (FaceWalk walk = {.meshes = meshes}; face_next(&walk, &face);) {
        if (face_is_level(&face) && !add_level_face(field, &face)) return false;
    }
    return true;
}

typedef struct {
    Spot corners[MOST_CLIPPED_CORNERS];
    size_t count;
} Piece;

/* What lies of `whole` on the side of a line that `side` points to. The line is at `at` on a, or on b. */
static void clip(const Piece *whole, Piece *part, bool on_a, double at, double side) {
    part->count = 0;
    for (size_t i = 0; i < whole->count && part->count + 2 <= MOST_CLIPPED_CORNERS; i++) {
        const Spot p = whole->corners[i], q = whole->corners[i + 1 < whole->count ? i + 1 : 0];
        const double p_depth = ((on_a ? p.a : p.b) - at) * side, q_depth = ((on_a ? q.a : q.b) - at) * side;
        if (p_depth >= 0) part->corners[part->count++] = p;
        if ((p_depth < 0) != (q_depth < 0))
            part->corners[part->count++] = spot_lerp(p, q, p_depth / (p_depth - q_depth));
    }
}

static void clip_to_strip(const Piece *whole, Piece *part, bool on_a, int32_t strip) {
    Piece half;
    clip(whole, &half, on_a, strip, 1);
    clip(&half, part, on_a, strip + 1, -1);
}

static void block_row(HeightField *field, const Piece *in_row, int32_t row, double from, double to) {
    double left = INFINITY, right = -INFINITY;
    for (size_t i = 0; i < in_row->count; i++) {
        left = lesser(left, in_row->corners[i].a);
        right = greater(right, in_row->corners[i].a);
    }
    const Run columns = run_between(field, floor(left), floor(right));
    for (int32_t column = columns.first; column <= columns.last; column++) {
        const uint32_t lowest = field->lowest[row * field->side + column];
        field->has_steep[row * field->side + column] = true;
        if (!lowest) continue;
        Piece in_cell;
        clip_to_strip(in_row, &in_cell, true, column);
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < in_cell.count; i++) {
            low = lesser(low, in_cell.corners[i].height);
            high = greater(high, in_cell.corners[i].height);
        }
        for (uint32_t i = lowest; i; i = field->surfaces.items[i].above) {
            Surface *surface = &field->surfaces.items[i];
            surface->is_blocked |= high >= surface->height + from && low <= surface->height + to;
        }
    }
}

void height_field_block(HeightField *field, const Meshes *meshes, double from, double to) {
    Face face;
    Piece whole = {.count = 3}, in_row;
    for (FaceWalk walk = {.meshes = meshes}; face_next(&walk, &face);) {
        if (face_is_level(&face)) continue;
        const PlaneBox box = move_to_cells(field, &face);
        for (size_t i = 0; i < 3; i++) whole.corners[i] = face.corners[i];
        const Run rows = run_between(field, floor(box.min.b), floor(box.max.b));
        for (int32_t row = rows.first; row <= rows.last; row++) {
            clip_to_strip(&whole, &in_row, false, row);
            block_row(field, &in_row, row, from, to);
        }
    }
}

void height_field_free(HeightField *field) {
    free(field->lowest);
    free(field->has_steep);
    ARRAY_FREE(field->surfaces);
    *field = (HeightField){0};
}
