#include "maps/map_level.h"

#include "formats/base/hash.h"
#include "maps/limits.h"
#include "maps/mesh/mesh_plan.h"

/* With fewer footsteps than this on its surfaces, a mesh is likely to be turned or scaled wrongly. */
#define LEAST_STANDING_SHARE 0.2
#define LEAST_FOOTSTEPS_TO_JUDGE 10

static void take_off_level(Map *map) {
    MapLevel *level = &map->level;
    if (!level->is_laid) {
        *level = (MapLevel){true, map->common.areas.count, map->common.walls.count, map->floors.count,
                            .own_bounds = map->bounds};
    }
    for (size_t i = level->own_floors; i < map->floors.count; i++)
        ARRAY_FREE(map->floors.items[i].layer.walls);
    map->floors.count = level->own_floors;
    map->common.areas.count = level->own_areas;
    map->common.walls.count = level->own_walls;
    map->common.mesh_wall_count = 0;
    map->common.relief = (Relief){0};
    map->common.wall_index = NULL;
    map->common.area_index = (BoxIndex){0};
    map->bounds = level->own_bounds;
    level->floor_bounds = PLANE_BOX_EMPTY;
    level->mesh_hash = 0;
    arena_free(&level->storage);
}

static bool add_paths(Map *map, MapShapes *shapes, LevelPaths paths, const LevelSource *source) {
    for (const LevelPath *path = paths.items; path && path < paths.items + paths.count; path++) {
        PlanePoint *points = arena_allocate(&map->level.storage, path->count * sizeof *points);
        if (!points) return false;
        const bool is_closed = path->closed || shapes == &map->common.areas;
        MapShape shape = {path->name, points, path->count, is_closed, path->color, PLANE_BOX_EMPTY};
        for (size_t i = 0; i < path->count; i++) {
            points[i] = axes_to_plane(source->axes, coordinates_to_world(path->points[i], source->flat_axes));
            shape.bounds = box_include(shape.bounds, points[i]);
        }
        if (!ARRAY_PUSH(*shapes, shape)) return false;
        map->bounds = box_union(map->bounds, shape.bounds);
    }
    return true;
}

static size_t points_in(LevelPaths paths) {
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++) count += paths.items[i].count;
    return count;
}

static bool add_walls_and_areas(Map *map, const LevelSource *source, Problems *problems) {
    size_t points = 0;
    for (size_t i = 0; i < source->record_count; i++) {
        const LevelRecord *record = &source->records[i];
        points += points_in(record->walls) + points_in(record->areas);
        if (points > LIMIT_MAP_POINTS) {
            problems_warn(problems, source->file, 0,
                          "its level is past the limit of %d points in walls and areas; left out the rest",
                          LIMIT_MAP_POINTS);
            break;
        }
        if (!add_paths(map, &map->common.walls, record->walls, source) ||
            !add_paths(map, &map->common.areas, record->areas, source)) {
            return false;
        }
    }
    return true;
}

static uint64_t hash_meshes(const Meshes *meshes) {
    uint64_t hash = HASH_START;
    Face face;
    for (FaceWalk walk = {.meshes = meshes}; face_next(&walk, &face);) {
        for (const Spot *corner = face.corners; corner < face.corners + 3; corner++)
            hash = hash_number(hash, corner->a + PI * corner->b + PI * PI * corner->height);
    }
    return hash;
}

static bool add_plan(Map *map, const Meshes *meshes, const LevelSource *source, Problems *problems) {
    const size_t step_count = source->footsteps.count;
    size_t standing_count = 0;
    map->level.mesh_hash = hash_meshes(meshes);
    if (!mesh_plan_add(map, meshes, &source->footsteps, &standing_count)) return false;
    const bool is_unused = step_count >= LEAST_FOOTSTEPS_TO_JUDGE &&
                           (double)standing_count < LEAST_STANDING_SHARE * (double)step_count;
    if (is_unused || box_is_empty(map->level.floor_bounds)) {
        problems_warn(
            problems, source->file, 0,
            "%s, with %s as its height; it must have the axes and scale of the positions (see --axes)",
            is_unused ? "hardly anyone stands on the level's mesh" : "the level's mesh has no floor",
            axes_plane_has_z(source->axes) ? "y" : "z");
    }
    return true;
}

static bool add_meshes(Map *map, const LevelSource *source, Problems *problems) {
    LevelMesh *parts = malloc((source->record_count + 1) * sizeof *parts);
    if (!parts) return false;
    parts[0] = mesh_borrow(&map->mesh);
    size_t triangles = parts[0].triangle_count;
    for (size_t i = 0; i < source->record_count; i++) {
        parts[i + 1] = source->records[i].mesh;
        triangles += parts[i + 1].triangle_count;
    }
    if (triangles > LIMIT_MESH_TRIANGLES) {
        problems_warn(problems, source->file, 0,
                      "its level is past the limit of %d triangles; going on without the mesh",
                      LIMIT_MESH_TRIANGLES);
    }
    const bool added =
        triangles == 0 || triangles > LIMIT_MESH_TRIANGLES ||
        add_plan(map, &(Meshes){parts, source->record_count + 1, source->axes}, source, problems);
    free(parts);
    return added;
}

bool map_lay_level(Map *map, const LevelSource *source, Problems *problems) {
    take_off_level(map);
    bool laid = add_walls_and_areas(map, source, problems) && add_meshes(map, source, problems) &&
                map_layer_index(&map->common, &map->level.storage);
    for (size_t i = map->level.own_floors; laid && i < map->floors.count; i++)
        laid = map_layer_index(&map->floors.items[i].layer, &map->level.storage);
    return laid || problems_out_of_memory(problems, source->file);
}
