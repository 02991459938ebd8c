#include "formats/replay/level_parse.h"

static bool run_out_of_memory(Fields *fields) {
    return fields_judge(fields, VERDICT_REFUSED, NULL, "out of memory");
}

static bool parse_point(Fields *fields, const cJSON *list, PathRoom *room) {
    const int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (count != 2 && count != 3)
        return fields_judge(fields, VERDICT_DAMAGED, list, "a point must be a list of two or three numbers");
    Coordinates point = {0};
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!fields_check_coordinate(fields, item, &point.values[point.count++])) return false;
    }
    return ARRAY_PUSH(room->points, point) || run_out_of_memory(fields);
}

static bool parse_path(Fields *fields, const char *key, size_t fewest_points, PathRoom *room) {
    const cJSON *points = json_member_array(fields->object, "points"),
                *closed = json_member(fields->object, "closed");
    LevelPath path = {.name = fields_name(fields, "name"), .closed = cJSON_IsTrue(closed)};
    const char *color = fields_text(fields, "color");
    if (json_is_given(closed) && !cJSON_IsBool(closed)) fields_ignore(fields, closed, "true or false");
    if (color && !color_parse(color, &path.color))
        fields_ignore(fields, json_member(fields->object, "color"), "#rrggbb");
    for (const cJSON *point = points ? points->child : NULL; point; point = point->next, path.count++) {
        if (!parse_point(fields, point, room)) return false;
    }
    if (path.count < fewest_points) {
        return fields_judge(fields, VERDICT_DAMAGED, NULL, "each of `%s` needs at least %zu `points`", key,
                            fewest_points);
    }
    return ARRAY_PUSH(room->paths, path) || run_out_of_memory(fields);
}

LevelPaths path_room_settle(PathRoom *room) {
    const Coordinates *next = room->points.items;
    for (size_t i = 0; i < room->paths.count; next += room->paths.items[i++].count)
        room->paths.items[i].points = next;
    return (LevelPaths){room->paths.items, room->paths.count};
}

void level_parse_paths(Fields *fields, const char *key, size_t fewest_points, PathRoom *room,
                       LevelPaths *paths) {
    const cJSON *record = fields->object, *list = json_member(record, key);
    if (!json_is_given(list)) return;
    if (!cJSON_IsArray(list)) {
        fields_judge(fields, VERDICT_DAMAGED, list, "`%s` must be a list, but is %s", key,
                     json_type_name(list));
        return;
    }
    room->paths.count = room->points.count = 0;
    fields->object = list->child;
    while (fields->object && parse_path(fields, key, fewest_points, room))
        fields->object = fields->object->next;
    fields->object = record;
    *paths = path_room_settle(room);
}

static const cJSON *list_of_threes(Fields *fields, const cJSON *mesh, const char *key) {
    const cJSON *list = json_member_array(mesh, key);
    if (list && cJSON_GetArraySize(list) % 3 == 0) return list;
    fields_judge(fields, VERDICT_DAMAGED, mesh, "`mesh` needs `%s`: a flat list of numbers, three for each",
                 key);
    return NULL;
}

static bool parse_vertices(Fields *fields, const cJSON *list, LevelRoom *room) {
    room->vertices.count = 0;
    for (const cJSON *x = list->child; x; x = x->next->next->next) {
        WorldPoint vertex = {0};
        if (!fields_check_coordinate(fields, x, &vertex.x) ||
            !fields_check_coordinate(fields, x->next, &vertex.y) ||
            !fields_check_coordinate(fields, x->next->next, &vertex.z)) {
            return false;
        }
        if (!ARRAY_PUSH(room->vertices, vertex)) return run_out_of_memory(fields);
    }
    return true;
}

static bool parse_triangles(Fields *fields, const cJSON *list, LevelRoom *room) {
    room->triangles.count = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        int64_t index = 0;
        if (!json_to_integer(item, 0, (int64_t)room->vertices.count - 1, &index)) {
            return fields_judge(fields, VERDICT_DAMAGED, item,
                                "`triangles` must number this record's %zu vertices, from 0",
                                room->vertices.count);
        }
        if (!ARRAY_PUSH(room->triangles, (uint32_t)index)) return run_out_of_memory(fields);
    }
    return true;
}

void level_parse_mesh(Fields *fields, LevelRoom *room, LevelMesh *mesh) {
    const cJSON *object = json_member(fields->object, "mesh");
    if (!json_is_given(object)) return;
    const cJSON *vertices = list_of_threes(fields, object, "vertices"),
                *triangles = list_of_threes(fields, object, "triangles");
    if (!vertices || !triangles || !parse_vertices(fields, vertices, room) ||
        !parse_triangles(fields, triangles, room)) {
        return;
    }
    *mesh = (LevelMesh){room->vertices.items, room->vertices.count, room->triangles.items,
                        room->triangles.count / 3};
}

void level_room_free(LevelRoom *room) {
    ARRAY_FREE(room->walls.paths);
    ARRAY_FREE(room->walls.points);
    ARRAY_FREE(room->areas.paths);
    ARRAY_FREE(room->areas.points);
    ARRAY_FREE(room->vertices);
    ARRAY_FREE(room->triangles);
}
