#include "maps/save/map_write.h"

#include "formats/base/limits.h"
#include "maps/load/map_kind.h"
#include "maps/map_art.h"

static void write_number(TextBuffer *json, double number) {
    json_write_comma(json);
    json_write_number(json, number);
}

static void write_point(TextBuffer *json, PlanePoint point) {
    write_number(json, point.a);
    write_number(json, point.b);
}

static void open_member(TextBuffer *json, const char *key, const char *bracket) {
    json_write_key(json, key);
    buffer_add(json, bracket);
}

static void open_item(TextBuffer *json, const char *bracket) {
    json_write_comma(json);
    buffer_add(json, bracket);
}

static void write_bounds(TextBuffer *json, PlaneBox bounds) {
    open_member(json, "bounds", "[");
    write_point(json, bounds.min);
    write_point(json, bounds.max);
    buffer_add(json, "]");
}

static void write_shapes(TextBuffer *json, const char *key, const MapShapes *shapes) {
    if (shapes->count == 0) return;
    open_member(json, key, "[");
    for (const MapShape *shape = shapes->items; shape < shapes->items + shapes->count; shape++) {
        open_item(json, "{");
        json_write_text_member(json, "name", shape->name);
        open_member(json, "points", "[");
        for (size_t i = 0; i < shape->count; i++) {
            open_item(json, "[");
            write_point(json, shape->points[i]);
            buffer_add(json, "]");
        }
        buffer_add(json, shape->closed ? "],\"closed\":true}" : "]}");
    }
    buffer_add(json, "]");
}

static bool write_layer(TextBuffer *json, const MapLayer *layer, ArtNamer *name_art, void *context) {
    write_shapes(json, "areas", &layer->areas);
    write_shapes(json, "walls", &layer->walls);
    write_shapes(json, "lines", &layer->lines);
    if (!layer->art) return true;
    char *file = name_art(context, layer->art);
    if (!file) return false;
    open_member(json, "image", "{");
    write_bounds(json, layer->art->bounds);
    json_write_text_member(json, "file", file);
    buffer_add(json, "}");
    free(file);
    return true;
}

static bool write_floors(TextBuffer *json, const Map *map, ArtNamer *name_art, void *context) {
    if (map->floors.count == 0) return true;
    open_member(json, "floors", "[");
    for (const MapFloor *floor = map->floors.items; floor < map->floors.items + map->floors.count; floor++) {
        open_item(json, "{");
        json_write_text_member(json, "name", floor->name);
        json_write_number_member(json, "min", floor->min_height, DECIMALS_EXACT);
        json_write_number_member(json, "max", floor->max_height, DECIMALS_EXACT);
        if (!write_layer(json, &floor->layer, name_art, context)) return false;
        buffer_add(json, "}");
    }
    buffer_add(json, "]");
    return true;
}

bool map_write(TextBuffer *json, const Map *map, const char *mesh_file, ArtNamer *name_art, void *context) {
    buffer_add(json, "{");
    json_write_text_member(json, "format", MAP_FORMAT_NAME);
    json_write_key(json, "version");
    json_write_integer(json, FORMAT_VERSION);
    json_write_text_member(json, "name", map->name);
    if (map->axes != AXES_UNSTATED) json_write_text_member(json, "axes", axes_name(map->axes));
    json_write_text_member(json, "unit", map->unit);
    if (!box_is_empty(map->bounds)) write_bounds(json, map->bounds);
    if (mesh_file) {
        open_member(json, "mesh", "{");
        json_write_text_member(json, "file", mesh_file);
        buffer_add(json, "}");
    }
    const bool written =
        write_layer(json, &map->common, name_art, context) && write_floors(json, map, name_art, context);
    buffer_add(json, "}");
    return written;
}
