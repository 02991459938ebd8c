/* Images travel as `data:` URIs. So does Tiled art: as the Tiled map in its JSON spelling, with its tilesets,
 * templates and images written in, and gzipped. */
#include "maps/map_embed.h"

#include <string.h>
#include <zlib.h>

#include "maps/base64.h"
#include "maps/map_read.h"
#include "maps/map_write.h"
#include "maps/tiled/tiled.h"

static char *data_uri(Loader *loader, const char *media_type, const void *bytes, size_t size) {
    char start[64];
    text_format(start, sizeof start, "data:%s;base64,", media_type);
    const size_t length = strlen(start);
    char *uri = malloc(length + BASE64_ENCODED_BYTES(size));
    if (!uri) {
        problems_out_of_memory(loader->problems, NULL);
        return NULL;
    }
    memcpy(uri, start, length + 1);
    base64_encode(bytes, size, uri + length);
    return uri;
}

static char *gzipped_uri(Loader *loader, const char *text) {
    enum { GZIP_HEADER = 16, MEMORY_LEVEL = 8 };
    z_stream stream = {.next_in = (Bytef *)text, .avail_in = (uInt)strlen(text)};
    uint8_t *packed = NULL;
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + GZIP_HEADER, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) == Z_OK) {
        stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
        stream.next_out = packed = malloc(stream.avail_out);
    }
    const bool whole = packed && deflate(&stream, Z_FINISH) == Z_STREAM_END;
    char *uri = whole ? data_uri(loader, "application/gzip", packed, stream.total_out) : NULL;
    if (!whole) problems_out_of_memory(loader->problems, NULL);
    deflateEnd(&stream);
    free(packed);
    return uri;
}

/* Takes `text`, which is NULL after a failure. */
static bool replace_text(Loader *loader, const cJSON *value, char *text) {
    const bool replaced = text && (cJSON_SetValuestring((cJSON *)value, text) ||
                                   problems_out_of_memory(loader->problems, NULL));
    free(text);
    return replaced;
}

/* What the map did not load, such as a hidden layer's image, is left out and never opened. */
static bool inline_tiled_image(Loader *loader, const cJSON *value, const MapArt *art) {
    if (!cJSON_IsString(value) || reference_is_inline(value->valuestring)) return true;
    for (const ArtImage *image = art->images; image < art->images + art->image_count; image++) {
        if (strcmp(image->name, value->valuestring) != 0) continue;
        return loader_spend(loader, BUDGET_BYTES, BASE64_ENCODED_BYTES(image->size), (Place){art->file, 0}) &&
               replace_text(
                   loader, value,
                   data_uri(loader, image_media_type(image->header.format), image->bytes, image->size));
    }
    value->valuestring[0] = '\0';
    return true;
}

static bool inline_tiled_images(Loader *loader, cJSON *object, const MapArt *art) {
    static const char *const lists[] = {"tilesets", "tiles", "layers"};
    while (json_member(object, "source")) cJSON_DeleteItemFromObjectCaseSensitive(object, "source");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const cJSON *list = json_member(object, lists[i]);
        for (cJSON *item = list ? list->child : NULL; item; item = item->next) {
            if (cJSON_IsObject(item) && !inline_tiled_images(loader, item, art)) return false;
        }
    }
    return inline_tiled_image(loader, json_member(object, "image"), art);
}

static char *tiled_uri(Loader *loader, const MapArt *art, const char *location, Place named_at) {
    MapFile file;
    const bool opened =
        map_file_open(loader, location, named_at, &file) == PART_READ && map_file_to_text(loader, &file);
    cJSON *tree = opened ? tiled_document_read(loader, &file) : NULL;
    const bool inlined = tree && inline_tiled_images(loader, tree, art);
    char *text = inlined ? json_print(tree) : NULL, *uri = text ? gzipped_uri(loader, text) : NULL;
    if (inlined && !text) problems_out_of_memory(loader->problems, art->file);
    free(text);
    cJSON_Delete(tree);
    map_file_free(&file);
    return uri;
}

static char *art_uri(void *context, const MapArt *art) {
    if (art->is_tiled) return tiled_uri(context, art, art->location, (Place){art->file, 0});
    return data_uri(context, image_media_type(art->images->header.format), art->images->bytes,
                    art->images->size);
}

static bool inline_layer(Loader *loader, const cJSON *object, const MapLayer *layer) {
    return !layer->art || replace_text(loader, json_member(json_member(object, "image"), "file"),
                                       art_uri(loader, layer->art));
}

/* A map file is changed in place, so that members this version does not know are kept. */
static char *respell_document(Loader *loader, const cJSON *tree) {
    const Map *map = loader->map;
    const cJSON *floor = NULL, *floors = json_member_array(tree, "floors");
    if (!inline_layer(loader, tree, &map->common)) return NULL;
    const MapFloor *read = map->floors.items;
    cJSON_ArrayForEach (floor, floors) {
        if (!inline_layer(loader, floor, &read++->layer)) return NULL;
    }
    char *text = json_print(tree);
    if (!text) problems_out_of_memory(loader->problems, NULL);
    return text;
}

static char *spell_import(Loader *loader) {
    JsonWriter json = {0};
    char *text = NULL;
    if (map_write(&json, loader->map, art_uri, loader)) {
        text = json.failed ? NULL : strdup(json.text);
        if (!text) problems_out_of_memory(loader->problems, NULL);
    }
    json_writer_free(&json);
    return text;
}

static char *finish(Map *map, cJSON *tree, bool read, Problems *problems) {
    Loader loader = {.map = map, .problems = problems, .needs_every_file = true};
    char *text = !read ? NULL : tree ? respell_document(&loader, tree) : spell_import(&loader);
    cJSON_Delete(tree);
    map_free(map);
    return text;
}

char *map_embed(const char *name_or_path, const char *named_in, const PlaneBox *image_bounds,
                Problems *problems) {
    Map map;
    Loader loader = {.map = &map, .problems = problems, .needs_every_file = true};
    cJSON *tree = NULL;
    const bool read = map_read(&loader, name_or_path, named_in, image_bounds, &tree);
    return finish(&map, tree, read, problems);
}

char *map_embed_text(const char *json, const char *named_in, Problems *problems) {
    Map map;
    Loader loader = {.map = &map, .problems = problems, .needs_every_file = true};
    cJSON *tree = NULL;
    const bool read = map_read_text(&loader, json, named_in, &tree);
    return finish(&map, tree, read, problems);
}
