#include "maps/load/zones_load.h"

#include "maps/load/map_load.h"

static bool add_layer(Zones *zones, const MapLayer *layer, const char *floor, size_t *unnamed_count) {
    for (size_t i = 0; i < layer->areas.count; i++) {
        const MapShape *area = &layer->areas.items[i];
        const bool is_named = area->name && area->name[0];
        *unnamed_count += !is_named;
        if (is_named && area->count >= 3 && !zones_add(zones, (Zone){*area, floor})) return false;
    }
    return true;
}

bool zones_load(Zones *zones, const char *path, Problems *problems) {
    zones_free(zones);
    Map map = {0};
    if (!map_load(&map, path, NULL, NULL, problems)) return false;
    size_t unnamed_count = 0;
    bool added = add_layer(zones, &map.common, NULL, &unnamed_count);
    for (size_t i = 0; added && i < map.floors.count; i++)
        added = add_layer(zones, &map.floors.items[i].layer, map.floors.items[i].name, &unnamed_count);
    map_free(&map);
    if (unnamed_count > 0)
        problems_warn(problems, path, 0, "a zone needs a `name`; skipped %zu without one", unnamed_count);
    if (!added) zones_free(zones);
    return added || problems_out_of_memory(problems, path);
}
