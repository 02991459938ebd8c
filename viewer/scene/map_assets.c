#include "viewer/scene/map_assets.h"

#include "maps/map_art.h"

/* A border that takes less of the map's area than this is not worth a frame of its own. */
#define LEAST_BORDER_SHARE 0.15

static void count_present(MapAssets *assets, const Replay *replay) {
    for (size_t kind = 0; kind < KIND_COUNT; kind++) assets->mean_present[kind] = 0;
    const Millis end = replay->duration + 1;
    for (size_t e = 0; e < replay->entities.count; e++) {
        const Entity *entity = &replay->entities.items[e];
        for (size_t l = 0; entity->track.count > 0 && l < entity->lives.count; l++) {
            const Life *life = &entity->lives.items[l];
            assets->mean_present[life->description.kind] +=
                (double)(millis_min(life->end, end) - life->start) / (double)end;
        }
    }
}

void map_assets_update(MapAssets *assets, const Match *match, Problems *problems) {
    FloorPlan *plan = &assets->floor_plan;
    if (match->has_map) floor_plan_free(plan);
    if (!match->has_map && match->replay.point_count > plan->point_count + plan->point_count / 50)
        floor_plan_trace(plan, match);
    icon_images_update(&assets->icons, match, problems);
    count_present(assets, &match->replay);
}

void map_assets_open(MapAssets *assets, const Match *match, Problems *problems) {
    *assets = (MapAssets){0};
    map_assets_update(assets, match, problems);
    if (!match->has_map || !ARRAY_RESERVE(assets->pictures, match->map.floors.count + 1)) return;
    for (size_t i = 0; i <= match->map.floors.count; i++) {
        const MapArt *art = i == 0 ? match->map.common.art : match->map.floors.items[i - 1].layer.art;
        assets->pictures.items[assets->pictures.count++] = art ? map_picture_open(art, problems) : NULL;
    }
}

void map_assets_close(MapAssets *assets) {
    for (size_t i = 0; i < assets->pictures.count; i++) {
        if (assets->pictures.items[i]) map_picture_close(assets->pictures.items[i]);
    }
    ARRAY_FREE(assets->pictures);
    icon_images_free(&assets->icons);
    floor_plan_free(&assets->floor_plan);
}

static const MapPicture *first_picture(const MapAssets *assets) {
    for (size_t i = 0; i < assets->pictures.count; i++) {
        if (assets->pictures.items[i]) return assets->pictures.items[i];
    }
    return NULL;
}

bool map_assets_have_art(const MapAssets *assets) {
    return first_picture(assets) != NULL;
}

void map_assets_art_size(const MapAssets *assets, int32_t *width, int32_t *height) {
    if (first_picture(assets)) map_picture_size(first_picture(assets), width, height);
}

static PlaneBox around_shapes(PlaneBox box, const MapLayer *layer) {
    const MapShapes *const lists[] = {&layer->areas, &layer->walls, &layer->lines};
    for (size_t l = 0; l < COUNT_OF(lists); l++) {
        for (size_t i = 0; i < lists[l]->count - (lists[l] == &layer->walls ? layer->mesh_wall_count : 0);
             i++)
            box = box_union(box, lists[l]->items[i].bounds);
    }
    return box;
}

void map_assets_trim(const MapAssets *assets, Match *match) {
    match->is_trimmed = false;
    const bool has_mesh_floor = match->map.level.is_laid && !box_is_empty(match->map.level.floor_bounds);
    if (!map_assets_have_art(assets) && !has_mesh_floor) return;
    /* Nobody may walk out of the frame, even where there is no art. */
    PlaneBox box =
        match->strays.count > 0 ? match->strays.around_the_rest : replay_bounds(&match->replay, match->axes);
    if (has_mesh_floor) box = box_union(box, match->map.level.floor_bounds);
    for (size_t i = 0; i < assets->pictures.count && i <= match->map.floors.count; i++) {
        const MapPicture *picture = assets->pictures.items[i];
        box = around_shapes(box, i == 0 ? &match->map.common : &match->map.floors.items[i - 1].layer);
        if (picture) box = box_union(box, map_picture_art_bounds(picture, match->axes));
    }
    box = box_grow(box, greater(box_width(box), box_height(box)) * 0.01);
    const PlaneBox whole = match->bounds;
    match->trimmed = (PlaneBox){{greater(box.min.a, whole.min.a), greater(box.min.b, whole.min.b)},
                                {lesser(box.max.a, whole.max.a), lesser(box.max.b, whole.max.b)}};
    const double width = box_width(match->trimmed), height = box_height(match->trimmed);
    match->is_trimmed = width > 0 && height > 0 &&
                        width * height < (1 - LEAST_BORDER_SHARE) * box_width(whole) * box_height(whole);
}
