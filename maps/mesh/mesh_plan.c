#include "maps/mesh/mesh_plan.h"

#include "formats/base/limits.h"
#include "maps/mesh/footing.h"
#include "maps/mesh/storey.h"

/* Smaller than this, a mesh is a speck that no grid can be laid over. */
#define LEAST_EXTENT 1e-3

/* They outlast a plan, which is made again as a live match grows. */
static const char *const STOREY_NAMES[MOST_STOREYS] = {"Floor 1", "Floor 2", "Floor 3", "Floor 4",
                                                       "Floor 5", "Floor 6", "Floor 7", "Floor 8"};

typedef struct {
    HeightField field;
    Body body;
    Footing footing;
} Survey;

static double longer_side(PlaneBox box) {
    return greater(box_width(box), box_height(box));
}

static bool survey_window(Survey *survey, const Meshes *meshes, const Footsteps *footsteps, PlaneBox window) {
    height_field_free(&survey->field);
    if (!height_field_build(&survey->field, meshes, window)) return false;
    const Body *body = &survey->body;
    survey->body = body_estimate(&survey->field, footsteps, longer_side(window));
    height_field_block(&survey->field, meshes, lesser(body->step, body->chest), body->chest);
    return footing_find(&survey->footing, &survey->field, footsteps, body);
}

/* Only its first and last floor can widen the box. */
CALLED_IN_TURN static PlaneBox include_row(PlaneBox box, const HeightField *field, int32_t row) {
    int32_t first = 0, last = field->side - 1;
    while (first <= last && !field_lowest_floor(field, (uint32_t)(row * field->side + first))) first++;
    if (first > last) return box;
    while (!field_lowest_floor(field, (uint32_t)(row * field->side + last))) last--;
    const double b = field->origin.b + row * field->cell;
    box = box_include(box, (PlanePoint){field->origin.a + first * field->cell, b});
    return box_include(box, (PlanePoint){field->origin.a + last * field->cell, b});
}

static PlaneBox around_floors(const HeightField *field) {
    PlaneBox box = PLANE_BOX_EMPTY;
    for (int32_t row = 0; row < field->side; row++) box = include_row(box, field, row);
    return box_grow(box, 4 * field->cell);
}

static bool add_storey(MapLayer *layer, const Storey *storey, Arena *storage) {
    const size_t walls_before = layer->walls.count;
    if (!storey_trace_relief(storey, &layer->relief, storage) ||
        !storey_add_walls(storey, &layer->walls, storage))
        return false;
    layer->mesh_wall_count = layer->walls.count - walls_before;
    return true;
}

static bool add_storeys(Map *map, const Meshes *meshes, const Survey *survey) {
    const Footing *footing = &survey->footing;
    const size_t count = map->floors.count > 0 ? 1 : footing->storey_count;
    float *heights = malloc(field_cell_count(&survey->field) * sizeof *heights);
    const Storey storey = {meshes, &survey->field, &survey->body, heights};
    bool added = heights != NULL;
    for (size_t i = 0; added && i < count; i++) {
        const double from = footing->splits[i], to = count == 1 ? INFINITY : footing->splits[i + 1];
        const MapFloor floor = {STOREY_NAMES[i],
                                .min_height = greater(from + survey->body.lift, -LIMIT_COORDINATE),
                                .max_height = lesser(to + survey->body.lift, LIMIT_COORDINATE)};
        footing_heights(&survey->field, from, to, heights);
        added = (count == 1 || ARRAY_PUSH(map->floors, floor)) &&
                add_storey(count == 1 ? &map->common : &ARRAY_LAST(map->floors).layer, &storey,
                           &map->level.storage);
    }
    free(heights);
    return added;
}

bool mesh_plan_add(Map *map, const Meshes *meshes, const Footsteps *footsteps, size_t *standing_count) {
    const PlaneBox whole = meshes_bounds(meshes);
    *standing_count = 0;
    if (box_is_empty(whole) || longer_side(whole) < LEAST_EXTENT) return true;
    map->bounds = box_union(map->bounds, whole);
    Survey survey = {0};
    bool added = survey_window(&survey, meshes, footsteps, whole);
    /* A sky or far scenery takes up most of the grid, so look again at the part that matters. */
    const PlaneBox floors = added ? around_floors(&survey.field) : PLANE_BOX_EMPTY;
    if (!box_is_empty(floors) && longer_side(floors) < longer_side(whole) / 2)
        added = survey_window(&survey, meshes, footsteps, floors);
    added = added && add_storeys(map, meshes, &survey);
    map->level.floor_bounds = floors;
    *standing_count = survey.footing.standing_count;
    height_field_free(&survey.field);
    return added;
}
