#include "formats/replay/level_store.h"

static bool keep_paths(LevelPaths *paths, Arena *storage) {
    LevelPath *copies = arena_copy(storage, paths->items, paths->count * sizeof *copies);
    paths->items = copies;
    for (size_t i = 0; copies && i < paths->count; i++) {
        copies[i].points = arena_copy(storage, copies[i].points, copies[i].count * sizeof(Coordinates));
        if (!copies[i].points || !arena_keep_text(storage, &copies[i].name)) return false;
    }
    return copies != NULL;
}

bool level_store_add(LevelRecords *records, const LevelRecord *record, Arena *storage) {
    LevelRecord copy = *record;
    LevelMesh *mesh = &copy.mesh;
    if (copy.walls.count + copy.areas.count + mesh->triangle_count == 0) return true;
    mesh->vertices = arena_copy(storage, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    mesh->triangles =
        arena_copy(storage, mesh->triangles, 3 * mesh->triangle_count * sizeof *mesh->triangles);
    return mesh->vertices && mesh->triangles && keep_paths(&copy.walls, storage) &&
           keep_paths(&copy.areas, storage) && ARRAY_PUSH(*records, copy);
}
