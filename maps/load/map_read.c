#include "maps/load/map_read.h"

#include <string.h>

#include "formats/json/ldtk.h"
#include "formats/platform/platform.h"
#include "maps/load/map_kind.h"
#include "maps/load/native.h"
#include "maps/load/obj.h"
#include "maps/load/overview.h"
#include "maps/load/tiled/tiled.h"

static const struct {
    const char *name;
    const unsigned char *json;
} BUILTINS[] = {
#include "builtin_maps.inc"
};

static PlaneBox bounds_of_shapes(const MapShapes *shapes) {
    PlaneBox bounds = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < shapes->count; i++) bounds = box_union(bounds, shapes->items[i].bounds);
    return bounds;
}

static bool finish_layer(Map *map, MapLayer *layer, PlaneBox *held) {
    if (layer->art) *held = box_union(*held, layer->art->bounds);
    *held = box_union(box_union(*held, bounds_of_shapes(&layer->areas)),
                      box_union(bounds_of_shapes(&layer->walls), bounds_of_shapes(&layer->lines)));
    return map_layer_index(layer, &map->storage);
}

static bool finish(Loader *loader, bool read) {
    Map *map = loader->map;
    PlaneBox held = PLANE_BOX_EMPTY;
    bool indexed = !read || finish_layer(map, &map->common, &held);
    for (size_t i = 0; read && indexed && i < map->floors.count; i++) {
        indexed = finish_layer(map, &map->floors.items[i].layer, &held);
    }
    if (!read || !indexed) {
        map_free(map);
        return indexed ? false : problems_out_of_memory(loader->problems, NULL);
    }
    for (size_t i = 0; i < map->cameras.count; i++) {
        const CameraFields *camera = &map->cameras.items[i];
        if (!(camera->given & CAMERA_POS)) continue;
        held = box_include(held, axes_to_plane(map->axes, coordinates_to_world(camera->pos, map->axes)));
    }
    if (box_is_empty(map->bounds)) map->bounds = held;
    return true;
}

static bool read_native(Loader *loader, const MapFile *file, cJSON **document) {

    *document = map_file_parse_json(loader, file);
    return *document && native_read(loader, *document, file->name.text);
}

static bool read_bare_image(Loader *loader, const MapFile *file, const PlaneBox *bounds) {
    Map *map = loader->map;
    ArtImage image;
    if (bounds && !map_bounds_are_usable(*bounds)) {
        return problems_fail(loader->problems, file->name.text, 0,
                             "its bounds must have each max above its min, within the limit of 1e9");
    }
    loader->needs_every_file = true;
    if (map_file_to_image(loader, file, &image) != PART_READ) return false;
    map->common.art = map_art_of_image(&image, &map->storage);
    if (!map->common.art) return problems_out_of_memory(loader->problems, file->name.text);
    map->common.art->is_bare = true;
    if (bounds) map->common.art->bounds = *bounds;
    return loader_name_after(loader, file->name.text);
}

static bool read_tiled(Loader *loader, MapFile *file) {
    Map *map = loader->map;
    if (!tiled_read(loader, file, &map->common, &map->common.art)) return false;
    map->axes = map->common.art->tied_to = AXES_X_MINUS_Y;
    map->unit = "px";
    map->bounds = map->common.art->bounds;
    return loader_name_after(loader, file->name.text);
}

static void ignore_bounds(Loader *loader, const char *file) {
    problems_warn(loader->problems, file, 0,
                  "it has bounds of its own, so --map-bounds, which is for a bare image, was ignored");
}

/* One whose start is damaged is known by its name, so that it is refused with the line at fault. */
static bool is_obj(const char *path) {
    Problems told_when_read = {0};
    Source *source = source_open_regular(path, &told_when_read);
    const MapKind kind = source ? map_kind_of_source(source) : MAP_KIND_NONE;
    const bool found = kind == MAP_KIND_OBJ || (source && kind == MAP_KIND_NONE && obj_is_named(path));
    source_close(source);
    return found;
}

static bool read_obj(Loader *loader, const char *path, const PlaneBox *image_bounds) {
    /* It names no other file that matters, so whoever only lists them need not wait for the rest. */
    if (loader->opened) return names_add(loader->opened, path) != NO_INDEX;
    if (image_bounds) ignore_bounds(loader, path);
    Source *source = source_open_regular(path, loader->problems);
    const bool read = source && obj_read(loader, source) && loader_name_after(loader, path);
    source_close(source);
    return read;
}

static bool read_file(Loader *loader, MapFile *file, const PlaneBox *image_bounds, cJSON **document) {
    const bool is_image = image_format((const uint8_t *)file->bytes, file->size) != IMAGE_NONE;
    if (!is_image && !map_file_to_text(loader, file)) return false;
    if (ldtk_is_project(file->bytes, file->size))
        return problems_fail(loader->problems, file->name.text, 0, "%s", LDTK_ADVICE);
    const MapKind kind = map_kind_of_text(file->bytes, file->size);
    if (image_bounds && kind != MAP_KIND_IMAGE && kind != MAP_KIND_NONE)
        ignore_bounds(loader, file->name.text);
    switch (kind) {
    case MAP_KIND_IMAGE: return read_bare_image(loader, file, image_bounds);
    case MAP_KIND_TILED_JSON:
    case MAP_KIND_TILED_XML: return read_tiled(loader, file);
    case MAP_KIND_OVERVIEW: return overview_read(loader, file);
    case MAP_KIND_OBJ: return obj_read_file(loader, file) && loader_name_after(loader, file->name.text);
    case MAP_KIND_NATIVE:
    case MAP_KIND_OTHER_JSON: return read_native(loader, file, document);
    case MAP_KIND_NONE: break;
    }
    return problems_fail(
        loader->problems, file->name.text, 0, "%s",
        file->size == 0 ? "it is empty"
                        : "it is not a map file, a Tiled map, a Source overview, an OBJ mesh or an image");
}

static bool refuse_unknown_name(Loader *loader, const char *name, const char *named_in) {
    char known[256] = "";
    for (size_t i = 0; i < COUNT_OF(BUILTINS); i++) {
        text_append(known, sizeof known, "%s%s", i > 0 ? ", " : "", BUILTINS[i].name);
    }
    return problems_fail(loader->problems, named_in, 0,
                         "there is no built-in map \"%.200s\" (there are: %s); give a map's path with --map",
                         name, known);
}

bool map_is_built_in(const char *name) {
    for (size_t i = 0; i < COUNT_OF(BUILTINS); i++) {
        if (text_equal_folded(name, BUILTINS[i].name)) return true;
    }
    return false;
}

bool map_read(Loader *loader, const char *name_or_path, const char *named_in, const PlaneBox *image_bounds,
              cJSON **document) {
    *loader->map = (Map){.bounds = PLANE_BOX_EMPTY};
    for (size_t i = 0; i < COUNT_OF(BUILTINS); i++) {
        if (!text_equal_folded(name_or_path, BUILTINS[i].name)) continue;
        if (image_bounds) ignore_bounds(loader, BUILTINS[i].name);
        return map_read_text(loader, (const char *)BUILTINS[i].json, BUILTINS[i].name, document);
    }
    const Path path = reference_path(name_or_path, named_in);
    if (!strpbrk(name_or_path, "./\\") && (named_in || !platform_file_exists(path.text))) {
        return finish(loader, refuse_unknown_name(loader, name_or_path, named_in));
    }
    if (is_obj(path.text)) return finish(loader, read_obj(loader, path.text, image_bounds));
    MapFile file;
    if (map_file_open(loader, path.text, (Place){0}, &file) != PART_READ) return finish(loader, false);
    const bool read = map_read_file(loader, &file, image_bounds, document);
    map_file_free(&file);
    return read;
}

bool map_read_file(Loader *loader, MapFile *file, const PlaneBox *image_bounds, cJSON **document) {
    *loader->map = (Map){.bounds = PLANE_BOX_EMPTY};
    return finish(loader, read_file(loader, file, image_bounds, document));
}

bool map_read_text(Loader *loader, const char *json, const char *named_in, cJSON **document) {
    *loader->map = (Map){.bounds = PLANE_BOX_EMPTY};
    const MapFile borrowed = {path_from(named_in ? named_in : "the map"), NULL, (char *)json, strlen(json)};
    return finish(loader, read_native(loader, &borrowed, document));
}
