#include "maps/load/tiled/tiled.h"

#include "maps/load/tiled/reader.h"

static LayerStyle style_within(TiledReader *reader, const cJSON *layer, LayerStyle style) {
    const char *name = json_member_text(layer, "name");
    const Color tint = tiled_color(reader, layer, "tintcolor", NO_TINT);
    style.offset.a += tiled_number(reader, layer, "offsetx", 0);
    style.offset.b += tiled_number(reader, layer, "offsety", 0);
    style.opacity *= tiled_opacity(reader, layer);
    for (size_t i = 0; i < COUNT_OF(style.tint); i++) style.tint[i] *= (tint >> (24 - 8 * i) & 0xff) / 255.0;
    style.visible &= json_member_boolean(layer, "visible", true);
    style.holds_walls |= text_equal_folded(name, "walls") || text_equal_folded(name, "wall") ||
                         text_equal_folded(name, "collision") || text_equal_folded(name, "collisions");
    return style;
}

static bool read_image_layer(TiledReader *reader, const cJSON *layer, const LayerStyle *style) {
    const uint32_t index = style->visible ? tiled_image(reader, layer) : NO_INDEX;
    if (index == NO_INDEX) return !reader->failed;
    const ImageHeader *image = &reader->images.items[index].header;
    const ArtStamp stamp = {
        .piece = {index, 0, 0, (int32_t)image->width, (int32_t)image->height},
        .corner = {tiled_number(reader, layer, "x", 0), tiled_number(reader, layer, "y", 0)},
        .across = {1, 0},
        .down = {0, 1},
        .opacity = 1};
    return tiled_add_layer(reader, (ArtLayer){.stamps = &stamp, .stamp_count = 1}, style);
}

static bool read_group(TiledReader *reader, const cJSON *group, const LayerStyle *outer) {
    static const struct {
        const char *type;
        bool (*read)(TiledReader *reader, const cJSON *layer, const LayerStyle *style);
    } kinds[] = {{"tilelayer", tiled_read_tile_layer},
                 {"objectgroup", tiled_read_object_layer},
                 {"imagelayer", read_image_layer},
                 {"group", read_group}};
    const cJSON *layer = NULL, *layers = json_member_array(group, "layers");
    cJSON_ArrayForEach (layer, layers) {
        const LayerStyle style = style_within(reader, layer, *outer);
        const char *type = json_member_text(layer, "type");
        size_t kind = 0;
        while (kind < COUNT_OF(kinds) && !text_equal(type, kinds[kind].type)) kind++;
        if (kind == COUNT_OF(kinds)) {
            problems_warn(reader->loader->problems, reader->file, json_line(layer),
                          "skipped a layer whose `type` is not one that Trailback knows");
            continue;
        }
        if (kinds[kind].read != read_group) reader->offsets = box_include(reader->offsets, style.offset);
        if (reader->failed || !kinds[kind].read(reader, layer, &style)) return false;
    }
    return !reader->failed;
}

/* As Tiled exports it: the map's cells, and room for them at every layer's offset. */
static bool measure(TiledReader *reader, const cJSON *map) {
    const bool is_infinite = json_member_boolean(map, "infinite", false);
    const PlanePoint size = reader->art.cell_size;
    PlaneBox cells = reader->painted;
    if (!is_infinite || box_is_empty(cells)) {
        cells.min = (PlanePoint){0, 0};
        cells.max.a =
            greater((double)tiled_integer(reader, map, "width", is_infinite ? 0 : -1, 0, LIMIT_MAP_CELLS), 1);
        cells.max.b = greater(
            (double)tiled_integer(reader, map, "height", is_infinite ? 0 : -1, 0, LIMIT_MAP_CELLS), 1);
    }
    const PlaneBox offsets = reader->offsets;
    reader->art.frame =
        (PlaneBox){{cells.min.a * size.a + floor(offsets.min.a), cells.min.b * size.b + floor(offsets.min.b)},
                   {cells.max.a * size.a + ceil(offsets.max.a), cells.max.b * size.b + ceil(offsets.max.b)}};
    reader->art.bounds = reader->art.frame;
    if (map_bounds_are_usable(reader->art.frame)) return !reader->failed;
    return tiled_fail(reader, map, "the map reaches past the limit of 1e9 pixels either side of the origin");
}

static bool keep_art(TiledReader *reader, MapArt **kept) {
    Arena *storage = &reader->loader->map->storage;
    MapArt *art = &reader->art;
    art->file = arena_copy_text(storage, reader->file);
    art->location = arena_copy_text(storage, art->location);
    art->image_count = reader->images.count;
    art->layer_count = reader->layers.count;
    art->images = arena_copy(storage, reader->images.items, art->image_count * sizeof *art->images);
    art->layers = arena_copy(storage, reader->layers.items, art->layer_count * sizeof *art->layers);
    art->runs = arena_copy(storage, reader->runs.items, art->run_count * sizeof *art->runs);
    *kept = art->file && art->location && art->images && art->layers && art->runs
                ? arena_copy(storage, art, sizeof *art)
                : NULL;
    return *kept || tiled_fail(reader, NULL, "out of memory");
}

static bool read_map(TiledReader *reader, const cJSON *map, MapArt **art) {
    const LayerStyle plain = {.opacity = 1, .tint = {1, 1, 1, 1}, .visible = true};
    const char *order = json_member_text(map, "renderorder");
    reader->leftward = order && text_after(order, "left");
    reader->upward = order && text_ends_with_folded(order, "up");
    reader->art.cell_size.a = (double)tiled_integer(reader, map, "tilewidth", 0, 1, LIMIT_IMAGE_SIDE);
    reader->art.cell_size.b = (double)tiled_integer(reader, map, "tileheight", 0, 1, LIMIT_IMAGE_SIDE);
    return tiled_read_tilesets(reader, map) && read_group(reader, map, &plain) && measure(reader, map) &&
           keep_art(reader, art);
}

bool tiled_read(Loader *loader, MapFile *file, MapLayer *shapes, MapArt **art) {
    TiledReader reader = {.loader = loader,
                          .file = file->name.text,
                          .shapes = shapes,
                          .art = {.is_tiled = true, .location = file->uri ? file->uri : file->name.text},
                          .painted = PLANE_BOX_EMPTY};
    cJSON *map = tiled_document_read(loader, file);
    const bool read = map && read_map(&reader, map, art);
    cJSON_Delete(map);
    ARRAY_FREE(reader.images);
    ARRAY_FREE(reader.runs);
    ARRAY_FREE(reader.layers);
    ARRAY_FREE(reader.image_of_key);
    names_free(&reader.image_keys);
    lookup_free(&reader.first_frames);
    return read;
}
