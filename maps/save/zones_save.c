#include "maps/save/zones_save.h"

#include "formats/platform/platform.h"
#include "formats/replay/fields.h"
#include "maps/load/map_kind.h"

static cJSON *read_or_start(const char *path, Problems *problems) {
    static const char EMPTY[] = "{\"format\":\"" MAP_FORMAT_NAME "\",\"version\":1}";
    if (platform_file_facts(path).size == 0)
        return json_parse_document(EMPTY, sizeof EMPTY - 1, path, problems);
    Source *source = source_open_regular(path, problems);
    cJSON *tree = source ? json_read_document(source, problems) : NULL;
    source_close(source);
    if (tree && fields_check_format(tree, MAP_FORMAT_NAME, path, problems)) return tree;
    cJSON_Delete(tree);
    return NULL;
}

/* It is added if need be. NULL when memory ran out, or if the member is something else. */
static cJSON *list_named(cJSON *object, const char *key) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(object, key);
    if (cJSON_IsNull(list)) cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    list = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!list) return cJSON_AddArrayToObject(object, key);
    return cJSON_IsArray(list) ? list : NULL;
}

static cJSON *add_object(cJSON *list) {
    cJSON *object = cJSON_CreateObject();
    if (cJSON_AddItemToArray(list, object)) return object;
    cJSON_Delete(object);
    return NULL;
}

/* The object whose `areas` the zone belongs in. */
static cJSON *layer_of(cJSON *tree, const Zone *zone, const Map *map) {
    if (!zone->floor) return tree;
    cJSON *floors = list_named(tree, "floors"), *floor = NULL;
    cJSON_ArrayForEach (floor, floors) {
        if (text_equal_folded(json_member_text(floor, "name"), zone->floor)) return floor;
    }
    const int32_t index = zone_floor(zone, map);
    if (index == NO_FLOOR) return tree;
    const MapFloor *own = &map->floors.items[index];
    floor = add_object(floors);
    const bool is_whole =
        cJSON_AddStringToObject(floor, "name", own->name) &&
        cJSON_AddNumberToObject(floor, "min", greater(own->min_height, -LIMIT_COORDINATE)) &&
        cJSON_AddNumberToObject(floor, "max", lesser(own->max_height, LIMIT_COORDINATE));
    return is_whole ? floor : NULL;
}

static bool is_shape(const cJSON *area, const MapShape *shape) {
    const cJSON *points = json_member_array(area, "points"), *point = NULL;
    size_t count = 0;
    cJSON_ArrayForEach (point, points) {
        if (count == shape->count ||
            cJSON_GetNumberValue(cJSON_GetArrayItem(point, 0)) != shape->points[count].a ||
            cJSON_GetNumberValue(cJSON_GetArrayItem(point, 1)) != shape->points[count].b)
            return false;
        count++;
    }
    return count == shape->count && text_equal(json_member_text(area, "name"), shape->name);
}

static bool write_shape(cJSON *area, const MapShape *shape) {
    cJSON_DeleteItemFromObjectCaseSensitive(area, "name");
    cJSON_DeleteItemFromObjectCaseSensitive(area, "points");
    cJSON *points =
        cJSON_AddStringToObject(area, "name", shape->name) ? cJSON_AddArrayToObject(area, "points") : NULL;
    bool going = points != NULL;
    for (size_t i = 0; going && i < shape->count; i++)
        going = cJSON_AddItemToArray(
            points, cJSON_CreateDoubleArray((double[]){shape->points[i].a, shape->points[i].b}, 2));
    return going;
}

static bool change(cJSON *tree, const Zone *before, const Zone *after, const Map *map) {
    cJSON *layer = layer_of(tree, before ? before : after, map);
    cJSON *areas = layer ? list_named(layer, "areas") : NULL;
    if (!areas) return false;
    cJSON *area = before ? areas->child : NULL;
    while (area && !is_shape(area, &before->shape)) area = area->next;
    if (after) return write_shape(area ? area : add_object(areas), &after->shape);
    if (area) cJSON_Delete(cJSON_DetachItemViaPointer(areas, area));
    return true;
}

bool zones_save_change(const char *path, const Zone *before, const Zone *after, const Map *map,
                       Problems *problems) {
    FileLock lock;
    if (!file_lock_take(&lock, path, problems)) return false;
    cJSON *tree = read_or_start(path, problems);
    bool saved =
        tree && (change(tree, before, after, map) ||
                 problems_fail(problems, path, 0, "cannot add to its `areas`, so it was left alone"));
    TextBuffer json = {0};
    if (saved) json_write_tree(&json, tree);
    buffer_add(&json, "\n");
    saved = saved && json_save(&json, path, problems);
    buffer_free(&json);
    cJSON_Delete(tree);
    file_lock_release(&lock);
    return saved;
}
