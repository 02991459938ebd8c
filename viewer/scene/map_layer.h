/* Draws a match's map, in two parts so that heat and camera cones can lie between them. */
#pragma once

#include "viewer/raster/renderer.h"
#include "viewer/scene/map_assets.h"

#define MOST_AREA_LABELS 200

typedef struct {
    Rect rects[MOST_AREA_LABELS];
    size_t count;
} AreaLabels;

typedef struct {
    const Match *match;
    const MapAssets *assets;
    Viewport viewport;
    int32_t floor; /* or NO_FLOOR */
    double scale;  /* pixels to a point */
    bool without_labels, lies_on_heat, without_zones;
    bool true_colors;   /* the art on black and undimmed */
    AreaLabels *labels; /* if not NULL, told where the names of areas went */
} MapDrawing;

/* Fills the viewport's area: the floor, art and areas, or a grid and floor plan when there is no map. */
void map_draw_ground(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing);
/* Lines, walls, the names of areas, and zones. */
void map_draw_structure(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing);

/* The greatest of 1, 2 or 5 times a power of ten that is at most `most`. */
double round_length_under(double most);
