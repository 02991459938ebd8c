#include "formats/convert/map_reference.h"

#include <string.h>

#include "formats/base/array.h"
#include "formats/json/json.h"
#include "formats/platform/platform.h"

static Path move_path(const char *written, const FolderChange *change) {
    const Path slashed = PLATFORM_IS_WINDOWS ? path_with_slashes(written) : path_from(written);
    const char *path = slashed.text;
    Path from = platform_absolute_path(change->from.text);
    const Path to = platform_absolute_path(change->to.text);
    if (path_is_absolute(path) || text_equal(from.text, to.text)) return path_from(path);
    /* `from` holds no links, so each leading `..` may be settled on the text alone. */
    while (text_after(path, "./") || text_after(path, "../")) {
        if (path[1] == '.') from = path_folder(from.text);
        path = strchr(path, '/') + 1;
    }
    return path_relative(to.text, path_join(from.text, path).text);
}

static bool is_path(const char *name_or_path) {
    return strpbrk(name_or_path, "./\\") != NULL;
}

Path map_reference_move(const char *name_or_path, const FolderChange *change) {
    if (!is_path(name_or_path)) return path_from(name_or_path);
    const Path moved = move_path(name_or_path, change);
    return is_path(moved.text) ? moved : path_join("./", moved.text);
}

static bool move_file(const cJSON *layer, const char *key, const FolderChange *change) {
    cJSON *file = (cJSON *)json_member(json_member(layer, key), "file");
    if (!file || !cJSON_IsString(file) || text_after(file->valuestring, "data:")) return true;
    return cJSON_SetValuestring(file, move_path(file->valuestring, change).text) != NULL;
}

char *map_reference_move_object(const char *json, const FolderChange *change) {
    JsonOutcome outcome;
    cJSON *map = json_parse(json, strlen(json), (JsonOptions){0}, &outcome);
    const cJSON *floors = json_member_array(map, "floors");
    bool moved = map && move_file(map, "image", change) && move_file(map, "mesh", change);
    for (const cJSON *floor = floors ? floors->child : NULL; moved && floor; floor = floor->next) {
        moved = move_file(floor, "image", change);
    }
    char *printed = moved ? json_print(map) : NULL;
    cJSON_Delete(map);
    return printed;
}

char *map_reference_place_image(const char *image, PlaneBox bounds, const FolderChange *change) {
    const double sides[] = {bounds.min.a, bounds.min.b, bounds.max.a, bounds.max.b};
    TextBuffer json = {0};
    buffer_add(&json, "{\"format\":\"trailback-map\",\"version\":1,\"image\":{");
    json_write_text_member(&json, "file", move_path(image, change).text);
    buffer_add(&json, ",\"bounds\":[");
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        json_write_comma(&json);
        json_write_number(&json, sides[i]);
    }
    buffer_add(&json, "]}}");
    return buffer_take(&json);
}
