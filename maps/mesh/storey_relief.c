/* The floor as outlines, one for each shade. They are traced in the grid, straightened, and pulled onto the
 * mesh's own corners, so they stay sharp at any zoom and cost the same however many triangles there were. */
#include <assert.h>
#include <string.h>

#include "formats/base/lookup.h"
#include "maps/contours.h"
#include "maps/mesh/storey.h"

/* All in cells. */
#define TOLERANCE 1.2
#define SNAP_REACH 2
#define LEAST_LOOP_AREA 6
/* Bounds the cost of straightening, which can be the square of this. */
#define MOST_CORNERS_AN_EDGE 2048
/* Past this many edges, the outlines are traced again more roughly. */
#define MOST_EDGES 12000
/* The shades span at least this many body heights, so that a kerb does not look like a cliff. */
#define LEAST_SPAN 3

typedef struct {
    const HeightField *field;
    ARRAY(const WorldPoint *) vertices; /* the lowest of each cell that has any */
    Lookup vertex_by_cell;
    Axes axes;
    double roughness;
    Outline ends;
} Tracer;

static WorldPoint kept_vertex(const Tracer *tracer, uint32_t index) {
    assert(tracer->vertices.items && index < tracer->vertices.count);
    return *tracer->vertices.items[index];
}

static bool place_vertices(Tracer *tracer, const Storey *storey) {
    for (size_t m = 0; m < storey->meshes->count; m++) {
        const LevelMesh *mesh = &storey->meshes->parts[m];
        for (const WorldPoint *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count;
             vertex++) {
            const uint32_t cell = field_cell_at(tracer->field, axes_to_plane(tracer->axes, *vertex));
            const uint32_t kept = lookup_get(&tracer->vertex_by_cell, cell);
            if (kept == NO_INDEX) {
                if (!lookup_set(&tracer->vertex_by_cell, cell, (uint32_t)tracer->vertices.count) ||
                    !ARRAY_PUSH(tracer->vertices, vertex))
                    return false;
            } else if (axes_height(tracer->axes, *vertex) <
                       axes_height(tracer->axes, kept_vertex(tracer, kept))) {
                tracer->vertices.items[kept] = vertex;
            }
        }
    }
    return true;
}

static PlanePoint snap(const Tracer *tracer, PlanePoint corner) {
    const HeightField *field = tracer->field;
    const PlanePoint own = {field->origin.a + corner.a * field->cell,
                            field->origin.b + corner.b * field->cell};
    PlanePoint best = own;
    double least = (SNAP_REACH + 0.5) * field->cell;
    for (int32_t row = (int32_t)corner.b - SNAP_REACH - 1; row <= corner.b + SNAP_REACH; row++) {
        for (int32_t column = (int32_t)corner.a - SNAP_REACH - 1; column <= corner.a + SNAP_REACH; column++) {
            const uint32_t vertex =
                lookup_get(&tracer->vertex_by_cell, (uint32_t)(row * field->side + column));
            if (vertex == NO_INDEX) continue;
            const PlanePoint at = axes_to_plane(tracer->axes, kept_vertex(tracer, vertex));
            if (plane_distance(at, own) < least) best = at, least = plane_distance(at, own);
        }
    }
    return best;
}

/* Splits at the corner that strays most, which finds the true corners of a staircase of cells. */
static bool add_straightened(Tracer *tracer, const PlanePoint *first, const PlanePoint *last) {
    const PlanePoint *farthest = NULL;
    double most = TOLERANCE * sqrt(tracer->roughness);
    for (const PlanePoint *corner = first + 1; corner < last; corner++) {
        const double distance = plane_distance(*corner, plane_nearest_on_segment(*corner, *first, *last));
        if (distance > most) most = distance, farthest = corner;
    }
    if (farthest)
        return add_straightened(tracer, first, farthest) && add_straightened(tracer, farthest, last);
    return ARRAY_PUSH(tracer->ends, snap(tracer, *first)) && ARRAY_PUSH(tracer->ends, snap(tracer, *last));
}

static bool add_loop(void *context, const Outline *corners, double area) {
    Tracer *tracer = context;
    if (fabs(area) < LEAST_LOOP_AREA * tracer->roughness) return true;
    for (size_t first = 0; first + 1 < corners->count; first += MOST_CORNERS_AN_EDGE) {
        const size_t last =
            first + MOST_CORNERS_AN_EDGE < corners->count ? first + MOST_CORNERS_AN_EDGE : corners->count - 1;
        if (!add_straightened(tracer, &corners->items[first], &corners->items[last])) return false;
    }
    return true;
}

CALLED_IN_TURN static void widen_span(const float *heights, size_t count, float *low, float *high) {
    for (size_t i = 0; i < count; i++) {
        if (heights[i] < *low) *low = heights[i];
        if (heights[i] > *high) *high = heights[i];
    }
}

/* Not quite a half, or a floor midway between two others would lie on the line between two shades. */
CALLED_IN_TURN static void shade_row(const float *heights, size_t count, double low, double shade_height,
                                     uint8_t *shades) {
    for (size_t i = 0; i < count; i++)
        shades[i] = (uint8_t)(isnan(heights[i]) ? 0 : (heights[i] - low) / shade_height + 1.4871);
}

static void choose_shades(const Storey *storey, uint8_t *shades) {
    const size_t count = field_cell_count(storey->field), side = (size_t)storey->field->side;
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i += side) widen_span(storey->heights + i, side, &low, &high);
    const double shade_height =
        greater((double)high - low, LEAST_SPAN * storey->body->height) / (RELIEF_SHADES - 1);
    for (size_t i = 0; i < count; i += side)
        shade_row(storey->heights + i, side, low, shade_height, shades + i);
}

CALLED_IN_TURN static void pick_lighter(const uint8_t *restrict shades, size_t count, uint8_t shade,
                                        uint8_t *restrict cells) {
    for (size_t i = 0; i < count; i++) cells[i] = shades[i] > shade;
}

static bool trace_shades(Tracer *tracer, const uint8_t *shades, uint8_t *cells, Relief *relief) {
    const size_t count = field_cell_count(tracer->field), side = (size_t)tracer->field->side;
    tracer->ends.count = 0;
    for (uint8_t shade = 0; shade < RELIEF_SHADES; shade++) {
        if (shade == 0 || memchr(shades, (int)shade + 1, count)) {
            for (size_t i = 0; i < count; i += side) pick_lighter(shades + i, side, shade, cells + i);
            if (!contours_visit(&(CellGrid){cells, tracer->field->side}, add_loop, tracer)) return false;
        }
        relief->firsts[shade + 1] = tracer->ends.count;
    }
    return true;
}

bool storey_trace_relief(const Storey *storey, Relief *relief, Arena *storage) {
    const size_t count = field_cell_count(storey->field);
    Tracer tracer = {.field = storey->field, .axes = storey->meshes->axes, .roughness = 0.25};
    uint8_t *shades = calloc(count, 1), *cells = malloc(count);
    Relief traced = {0};
    bool whole = shades && cells && place_vertices(&tracer, storey);
    if (whole) choose_shades(storey, shades);
    do {
        tracer.roughness *= 4;
        whole = whole && trace_shades(&tracer, shades, cells, &traced);
    } while (whole && tracer.ends.count / 2 > MOST_EDGES);
    traced.ends =
        whole ? arena_copy(storage, tracer.ends.items, tracer.ends.count * sizeof(PlanePoint)) : NULL;
    if (traced.ends) *relief = traced;
    ARRAY_FREE(tracer.ends);
    ARRAY_FREE(tracer.vertices);
    lookup_free(&tracer.vertex_by_cell);
    free(shades);
    free(cells);
    return traced.ends != NULL;
}
