#include "maps/load/map_load.h"

#include <string.h>

#include "formats/platform/platform.h"
#include "maps/load/map_kind.h"
#include "maps/load/map_read.h"

static int lowest_first(const void *p, const void *q) {
    const MapFloor *first = p, *second = q;
    if (first->min_height != second->min_height) return COMPARE(first->min_height, second->min_height);
    if (first->max_height != second->max_height) return COMPARE(first->max_height, second->max_height);
    return strcmp(first->name, second->name);
}

bool map_load(Map *map, const char *name_or_path, const char *named_in, const PlaneBox *image_bounds,
              Problems *problems) {
    Loader loader = {.map = map, .problems = problems};
    cJSON *document = NULL;
    const bool loaded = map_read(&loader, name_or_path, named_in, image_bounds, &document);
    cJSON_Delete(document);
    ARRAY_SORT(map->floors, lowest_first);
    return loaded;
}

bool map_load_text(Map *map, const char *json, const char *named_in, Problems *problems) {
    Loader loader = {.map = map, .problems = problems};
    cJSON *document = NULL;
    const bool loaded = map_read_text(&loader, json, named_in, &document);
    cJSON_Delete(document);
    ARRAY_SORT(map->floors, lowest_first);
    return loaded;
}

bool map_uses_file(const char *name_or_path, const char *json, const char *named_in, const char *path) {
    Map map = {0};
    Names opened = {0};
    Problems told_when_loaded = {0};
    Loader loader = {.map = &map, .problems = &told_when_loaded, .opened = &opened};
    cJSON *document = NULL;
    if (json) {
        map_read_text(&loader, json, named_in, &document);
    } else {
        map_read(&loader, name_or_path, named_in, NULL, &document);
    }
    bool uses = false;
    for (size_t i = 0; i < opened.list.count; i++) uses |= platform_is_same_file(path, opened.list.items[i]);
    cJSON_Delete(document);
    names_free(&opened);
    map_free(&map);
    return uses;
}

bool map_recognize(Source *source) {
    const MapKind kind = map_kind_of_source(source);
    return source_rewind(source) && kind != MAP_KIND_NONE && kind != MAP_KIND_OTHER_JSON;
}

bool map_recognize_file(const char *path) {
    Problems unheard = {0};
    Source *source = source_open_regular(path, &unheard);
    const bool is_map = source && map_recognize(source);
    source_close(source);
    return is_map;
}
