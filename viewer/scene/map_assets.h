/* What drawing needs of a match and is slow to make: pictures, icons and the floor plan. */
#pragma once

#include "viewer/scene/floor_plan.h"
#include "viewer/scene/icon_images.h"
#include "viewer/scene/map_picture.h"

/* A zeroed one is empty; it borrows from the match. */
typedef struct {
    ARRAY(MapPicture *) pictures; /* the common one, then one for each floor; any may be NULL */
    FloorPlan floor_plan;
    IconImages icons;
    double mean_present[KIND_COUNT]; /* how many of each kind there are at a time */
} MapAssets;

/* Art that cannot be decoded is a warning. Safe on any thread. */
void map_assets_open(MapAssets *assets, const Match *match, Problems *problems);
/* Takes in what a live match has gained. */
void map_assets_update(MapAssets *assets, const Match *match, Problems *problems);
/* Narrows what the match shows as its whole map to the part that has art, if its image has a wide border. */
void map_assets_trim(const MapAssets *assets, Match *match);
void map_assets_close(MapAssets *assets);
bool map_assets_have_art(const MapAssets *assets);
/* The first picture's size in its own pixels. Leaves both alone if there is none. */
void map_assets_art_size(const MapAssets *assets, int32_t *width, int32_t *height);
