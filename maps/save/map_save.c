#include "maps/save/map_save.h"

#include <string.h>

#include "formats/platform/platform.h"
#include "formats/replay/fields.h"
#include "maps/load/loader.h"
#include "maps/load/map_kind.h"
#include "maps/save/map_write.h"

const char *map_bare_image(const Map *map) {
    return map->common.art && map->common.art->is_bare ? map->common.art->file : NULL;
}

bool map_move_image(Map *map, PlaneBox bounds) {
    if (!map_bare_image(map) || !map_bounds_are_usable(bounds)) return false;
    map->bounds = map->common.art->bounds = bounds;
    return true;
}

/* An image that is a link keeps its own name. */
static char *name_from_folder(void *folder, const MapArt *art) {
    const Path image =
        path_join(platform_absolute_path(path_folder(art->file).text).text, path_name(art->file));
    return strdup(path_relative(folder, image.text).text);
}

/* Puts `fresh`'s member in the place of `object`'s. False when memory ran out. */
static bool take_member(cJSON *object, const cJSON *fresh, const char *key) {
    cJSON *copy = cJSON_Duplicate(json_member(fresh, key), true);
    while (copy && json_member(object, key)) cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    if (cJSON_AddItemToObject(object, key, copy)) return true;
    cJSON_Delete(copy);
    return false;
}

/* Moves the image of the map `old`, and leaves all that has been added to that map as it is. */
static bool update_placement(cJSON *old, const cJSON *fresh, const char *image, const char *path,
                             Problems *problems) {
    if (!fields_check_format(old, MAP_FORMAT_NAME, path, problems)) return false;
    const cJSON *old_image = json_member_object(old, "image");
    const char *named = json_member_text(old_image, "file");
    if (named && !platform_is_same_file(image, reference_path(named, path).text)) {
        return problems_fail(problems, path, json_line(old_image),
                             "it places another image, and was left alone; rename it first");
    }
    /* Bounds that were the image's own go on being so. Others were chosen by someone. */
    const bool bounds_follow =
        cJSON_Compare(json_member(old, "bounds"), json_member(old_image, "bounds"), true);
    const bool updated = (named ? take_member(cJSON_GetObjectItemCaseSensitive(old, "image"),
                                              json_member(fresh, "image"), "bounds")
                                : take_member(old, fresh, "image")) &&
                         take_member(old, fresh, "axes") &&
                         (!bounds_follow || take_member(old, fresh, "bounds"));
    return updated || problems_out_of_memory(problems, path);
}

/* Replaces the text of a new map with that of the one at `path`, updated. */
static bool merge_into_existing(TextBuffer *json, const char *image, const char *path, Problems *problems) {
    Source *source = source_open_regular(path, problems);
    cJSON *old = source ? json_read_document(source, problems) : NULL;
    source_close(source);
    cJSON *fresh = old ? json_parse_document(json->text, json->length, path, problems) : NULL;
    const bool merged = fresh && update_placement(old, fresh, image, path, problems);
    buffer_clear(json);
    if (merged) json_write_tree(json, old);
    cJSON_Delete(fresh);
    cJSON_Delete(old);
    return merged;
}

bool map_save_image(const Map *map, Axes axes, const char *path, Problems *problems) {
    const char *image = map_bare_image(map);
    if (!image) return problems_fail(problems, path, 0, "only a bare image can be saved as a map");
    Map placed = *map;
    placed.axes = axes;
    Path folder = platform_absolute_path(path_folder(path).text);
    TextBuffer json = {0};
    bool saved = (map_write(&json, &placed, NULL, name_from_folder, folder.text) && !json.failed) ||
                 problems_out_of_memory(problems, path);
    const FileFacts existing = platform_file_facts(path);
    if (saved && existing.kind == FILE_REGULAR && existing.size > 0)
        saved = merge_into_existing(&json, image, path, problems);
    buffer_add(&json, "\n");
    saved = saved && json_save(&json, path, problems);
    buffer_free(&json);
    return saved;
}
