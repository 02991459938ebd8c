#include "formats/base/limits.h"
#include "formats/replay/record_scan.h"

/* The value after `key`, unless `*seen` says that this is its second time. */
static const char *value_of(const char *at, const char *key, bool *seen, int64_t *line) {
    at = *seen ? NULL : direct_word(at, key);
    *seen |= at != NULL;
    return at ? direct_colon(at, line) : NULL;
}

static const char *scan_points(const char *at, PathRoom *room, size_t *count, int64_t *line) {
    for (DirectWalk walk = direct_open(&at, '[', line); direct_next(&walk, &at); ++*count) {
        Coordinates point;
        at = scan_position(at, &point, line);
        if (!ARRAY_PUSH(room->points, point)) return NULL;
    }
    return at;
}

static const char *scan_path(const char *at, PathRoom *room, Arena *texts, LevelPath *path, int64_t *line) {
    bool seen[4] = {false};
    for (DirectWalk walk = direct_open(&at, '{', line); direct_next(&walk, &at);) {
        const char *value = NULL;
        at = (value = value_of(at, "points", &seen[0], line)) ? scan_points(value, room, &path->count, line)
             : (value = value_of(at, "name", &seen[1], line))
                 ? direct_text(value, LIMIT_NAME_BYTES, texts, &path->name)
             : (value = value_of(at, "closed", &seen[2], line)) ? direct_boolean(value, &path->closed)
             : (value = value_of(at, "color", &seen[3], line))  ? scan_color(value, texts, &path->color)
                                                                : NULL;
    }
    return at;
}

const char *level_scan_paths(const char *at, size_t fewest_points, PathRoom *room, Arena *texts,
                             LevelPaths *paths, int64_t *line) {
    room->paths.count = room->points.count = 0;
    for (DirectWalk walk = direct_open(&at, '[', line); direct_next(&walk, &at);) {
        LevelPath path = {0};
        at = scan_path(at, room, texts, &path, line);
        if (path.count < fewest_points || !ARRAY_PUSH(room->paths, path)) return NULL;
    }
    if (at) *paths = path_room_settle(room);
    return at;
}

static const char *scan_vertices(const char *at, LevelRoom *room, int64_t *line) {
    double values[3] = {0};
    size_t count = 0;
    for (DirectWalk walk = direct_open(&at, '[', line); direct_next(&walk, &at); count = (count + 1) % 3) {
        at = direct_number(at, &values[count]);
        if (fabs(values[count]) > LIMIT_COORDINATE) return NULL;
        if (count == 2 && !ARRAY_PUSH(room->vertices, (WorldPoint){values[0], values[1], values[2]}))
            return NULL;
    }
    return count == 0 ? at : NULL;
}

/* The vertices came first. */
static const char *scan_triangles(const char *at, LevelRoom *room, int64_t *line) {
    for (DirectWalk walk = direct_open(&at, '[', line); direct_next(&walk, &at);) {
        uint32_t index = 0;
        at = direct_index(at, &index);
        if (index >= room->vertices.count || !ARRAY_PUSH(room->triangles, index)) return NULL;
    }
    return room->triangles.count % 3 == 0 ? at : NULL;
}

const char *level_scan_mesh(const char *at, LevelRoom *room, LevelMesh *mesh, int64_t *line) {
    bool seen[2] = {false};
    room->vertices.count = room->triangles.count = 0;
    for (DirectWalk walk = direct_open(&at, '{', line); direct_next(&walk, &at);) {
        const char *value = NULL;
        at = (value = value_of(at, "vertices", &seen[0], line))    ? scan_vertices(value, room, line)
             : (value = value_of(at, "triangles", &seen[1], line)) ? scan_triangles(value, room, line)
                                                                   : NULL;
    }
    *mesh = (LevelMesh){room->vertices.items, room->vertices.count, room->triangles.items,
                        room->triangles.count / 3};
    return seen[0] && seen[1] ? at : NULL;
}
