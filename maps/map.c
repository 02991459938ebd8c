#include "maps/map.h"

#include "maps/wall_index.h"

#include "formats/base/text.h"

static void layer_free(MapLayer *layer) {
    ARRAY_FREE(layer->areas);
    ARRAY_FREE(layer->walls);
    ARRAY_FREE(layer->lines);
}

bool map_layer_index(MapLayer *layer, Arena *storage) {
    const MapShapes *areas = &layer->areas;
    if (areas->count > 0 && !box_index_build(&layer->area_index, &areas->items[0].bounds,
                                             sizeof *areas->items, areas->count, storage))
        return false;
    return layer->walls.count == 0 || (layer->wall_index = wall_index_build(&layer->walls, storage)) != NULL;
}

void map_free(Map *map) {
    zones_free(&map->zones);
    layer_free(&map->common);
    for (size_t i = 0; i < map->floors.count; i++) layer_free(&map->floors.items[i].layer);
    ARRAY_FREE(map->floors);
    ARRAY_FREE(map->cameras);
    mesh_free(&map->mesh);
    arena_free(&map->level.storage);
    arena_free(&map->storage);
    *map = (Map){0};
}

/* Where floors overlap, the one that starts higher is what one stands on. */
int32_t map_floor_at(const Map *map, double height) {
    for (size_t i = map->floors.count; i-- > 0;) {
        const MapFloor *floor = &map->floors.items[i];
        if (height >= floor->min_height && height < floor->max_height) return (int32_t)i;
    }
    return NO_FLOOR;
}

int32_t map_floor_named(const Map *map, const char *name) {
    for (size_t i = 0; i < map->floors.count; i++) {
        if (text_equal_folded(map->floors.items[i].name, name)) return (int32_t)i;
    }
    return NO_FLOOR;
}

bool zone_keep(Zone *zone, Arena *storage) {
    MapShape *shape = &zone->shape;
    shape->closed = true;
    shape->bounds = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < shape->count; i++) shape->bounds = box_include(shape->bounds, shape->points[i]);
    shape->points = arena_copy(storage, shape->points, shape->count * sizeof *shape->points);
    return shape->points && arena_keep_text(storage, &shape->name) && arena_keep_text(storage, &zone->floor);
}

bool zones_add(Zones *zones, Zone zone) {
    return zone_keep(&zone, &zones->storage) && ARRAY_PUSH(zones->list, zone);
}

void zones_free(Zones *zones) {
    ARRAY_FREE(zones->list);
    arena_free(&zones->storage);
}

int32_t zone_floor(const Zone *zone, const Map *map) {
    return zone->floor ? map_floor_named(map, zone->floor) : NO_FLOOR;
}
