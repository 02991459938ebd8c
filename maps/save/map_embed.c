/* Images travel as `data:` URIs. So does Tiled art: as the Tiled map in its JSON spelling, with its tilesets,
 * templates and images written in, and gzipped. */
#include "maps/save/map_embed.h"

#include <string.h>
#include <zlib.h>

#include "formats/base/lookup.h"
#include "maps/load/base64.h"
#include "maps/load/map_read.h"
#include "maps/load/tiled/tiled.h"
#include "maps/save/map_write.h"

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

/* The images that a Tiled map loaded, by path. */
typedef struct {
    Names paths;
    ARRAY(const ArtImage *) images;
} LoadedImages;

static bool list_images(const MapArt *art, LoadedImages *loaded) {
    for (size_t i = 0; i < art->image_count; i++) {
        const uint32_t index = names_add(&loaded->paths, art->images[i].name);
        if (index == NO_INDEX) return false;
        if (index == loaded->images.count && !ARRAY_PUSH(loaded->images, &art->images[i])) return false;
    }
    return true;
}

static char *image_uri(Loader *loader, const ArtImage *image) {
    if (!loader_spend(loader, BUDGET_BYTES, BASE64_ENCODED_BYTES(image->size), (Place){image->name, 0}))
        return NULL;
    return data_uri(loader, image_media_type(image->header.format), image->bytes, image->size);
}

/* What the map did not load, such as a hidden layer's image, is left out and never opened. */
static bool inline_tiled_image(Loader *loader, const cJSON *value, const LoadedImages *loaded) {
    if (!cJSON_IsString(value) || reference_is_inline(value->valuestring)) return true;
    const uint32_t index = names_find(&loaded->paths, value->valuestring);
    if (index < loaded->images.count)
        return replace_text(loader, value, image_uri(loader, loaded->images.items[index]));
    value->valuestring[0] = '\0';
    return true;
}

static bool inline_tiled_images(Loader *loader, cJSON *object, const LoadedImages *loaded) {
    static const char *const lists[] = {"tilesets", "tiles", "layers"};
    for (cJSON *member = object->child, *next; member; member = next) {
        next = member->next;
        if (text_equal(member->string, "source")) cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const cJSON *list = json_member(object, lists[i]);
        for (cJSON *item = list ? list->child : NULL; item; item = item->next) {
            if (cJSON_IsObject(item) && !inline_tiled_images(loader, item, loaded)) return false;
        }
    }
    return inline_tiled_image(loader, json_member(object, "image"), loaded);
}

static char *tiled_uri(Loader *loader, const MapArt *art) {
    MapFile file;
    LoadedImages loaded = {0};
    const bool opened = map_file_open(loader, art->location, (Place){art->file, 0}, &file) == PART_READ &&
                        map_file_to_text(loader, &file);
    cJSON *tree = opened ? tiled_document_read(loader, &file) : NULL;
    const bool inlined = tree &&
                         (list_images(art, &loaded) || problems_out_of_memory(loader->problems, art->file)) &&
                         inline_tiled_images(loader, tree, &loaded);
    char *text = inlined ? json_print(tree) : NULL, *uri = text ? gzipped_uri(loader, text) : NULL;
    if (inlined && !text) problems_out_of_memory(loader->problems, art->file);
    free(text);
    ARRAY_FREE(loaded.images);
    names_free(&loaded.paths);
    cJSON_Delete(tree);
    map_file_free(&file);
    return uri;
}

static char *art_uri(void *context, const MapArt *art) {
    return art->is_tiled ? tiled_uri(context, art) : image_uri(context, art->images);
}

/* Only its vertices and triangles, which are a fraction of what an exporter writes. */
static char *mesh_uri(Loader *loader, const Mesh *mesh) {
    TextBuffer obj = {0};
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const Coordinates vertex = coordinates_from_world(mesh->vertices.items[i]);
        for (size_t k = 0; k < 3; k++) {
            buffer_add(&obj, k == 0 ? "\nv " : " ");
            json_write_number(&obj, vertex.values[k]);
        }
    }
    for (size_t i = 0; i < mesh->indices.count; i++) {
        buffer_add(&obj, i % 3 == 0 ? "\nf " : " ");
        json_write_integer(&obj, mesh->indices.items[i] + 1);
    }
    char *uri = obj.failed ? NULL : gzipped_uri(loader, obj.text);
    if (obj.failed) problems_out_of_memory(loader->problems, NULL);
    buffer_free(&obj);
    return uri;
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
    if (map->mesh.indices.count > 0 &&
        !replace_text(loader, json_member(json_member(tree, "mesh"), "file"), mesh_uri(loader, &map->mesh))) {
        return NULL;
    }
    const MapFloor *read = map->floors.items;
    cJSON_ArrayForEach (floor, floors) {
        if (!inline_layer(loader, floor, &read++->layer)) return NULL;
    }
    char *text = json_print(tree);
    if (!text) problems_out_of_memory(loader->problems, NULL);
    return text;
}

static char *spell_import(Loader *loader) {
    TextBuffer json = {0};
    char *text = NULL;
    const bool has_mesh = loader->map->mesh.indices.count > 0;
    char *mesh = has_mesh ? mesh_uri(loader, &loader->map->mesh) : NULL;
    if ((mesh || !has_mesh) && map_write(&json, loader->map, mesh, art_uri, loader)) {
        text = json.failed ? NULL : strdup(json.text);
        if (!text) problems_out_of_memory(loader->problems, NULL);
    }
    free(mesh);
    buffer_free(&json);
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
