/* A map's art, decoded and ready to draw at any zoom. */
#pragma once

#include "maps/map.h"
#include "viewer/scene/viewport.h"

typedef struct MapPicture MapPicture;

/* NULL on failure, reported as a warning: the replay plays without the art. Borrows `art`. */
MapPicture *map_picture_open(const MapArt *art, Problems *problems);
void map_picture_close(MapPicture *picture);
/* Lays it upright over its bounds, inside the canvas's clip. `opacity` 1 gives its own colours. Several
 * threads may draw one picture into different clips at once. */
void map_picture_draw(const MapPicture *picture, const Canvas *canvas, const Viewport *viewport,
                      double opacity);
/* Its size in its own pixels. */
void map_picture_size(const MapPicture *picture, int32_t *width, int32_t *height);
/* Where it lies in the world, less any border that is clear or of one flat colour. */
PlaneBox map_picture_art_bounds(const MapPicture *picture, Axes axes);
/* The mean of what is not border, from 0 to 1. */
double map_picture_brightness(const MapPicture *picture);
