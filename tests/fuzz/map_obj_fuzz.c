/* OBJ files, and the floor plans that are made of them. */
#include "maps/load/obj.h"
#include "maps/map_level.h"
#include "tests/fuzz/map_checks.h"

#define MOST_FOOTSTEPS 16
/* A plan takes a thousand times as long as reading does, so only some inputs get one. */
#define SIZES_TO_A_PLAN 8

static void check_plan(Map *map, Axes axes) {
    const LevelMesh mesh = mesh_borrow(&map->mesh);
    Spot spots[MOST_FOOTSTEPS];
    size_t count = 0;
    for (; count < MOST_FOOTSTEPS && count < mesh.triangle_count; count++) {
        const uint32_t *corners = &mesh.triangles[3 * count];
        spots[count] = spot_lerp(spot_of(axes, mesh.vertices[corners[0]]),
                                 spot_of(axes, mesh.vertices[corners[2]]), 0.4);
    }
    const LevelSource source = {.axes = axes, .footsteps = {.spots = spots, .count = count}};
    REQUIRE(map_lay_level(map, &source, &(Problems){0}));
    const Relief *relief = &map->common.relief;
    for (size_t i = 0; i < relief->firsts[RELIEF_SHADES]; i++)
        REQUIRE(isfinite(relief->ends[i].a + relief->ends[i].b));
    check_loaded(map);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const MapFile file = {.name = path_from(NOWHERE), .bytes = (char *)data, .size = size};
    Map map = {.bounds = PLANE_BOX_EMPTY};
    Problems problems = {0};
    const bool loaded = obj_read_file(&(Loader){.map = &map, .problems = &problems}, &file);
    REQUIRE(loaded == (problems.counts[SEVERITY_ERROR] == 0));
    for (size_t i = 0; i < map.mesh.indices.count; i++)
        REQUIRE(map.mesh.indices.items[i] < map.mesh.vertices.count);
    if (loaded && size % SIZES_TO_A_PLAN == 0)
        check_plan(&map, size / SIZES_TO_A_PLAN % 2 ? AXES_XZ : AXES_XY);
    map_free(&map);
    return 0;
}
