/* Draws the floor of a mesh, shaded by height. */
#pragma once

#include "maps/map.h"
#include "viewer/raster/strokes.h"
#include "viewer/scene/viewport.h"

/* The edges that bear on one viewport, on the screen. A zeroed one draws nothing. */
typedef struct {
    ScreenPoint *ends;
    size_t firsts[RELIEF_SHADES + 1];
} ReliefPicture;

/* Leaves the picture empty if memory runs out. */
void relief_picture_make(ReliefPicture *picture, const Relief *relief, const Viewport *viewport);
/* Threads may draw one picture into different bands at once. */
void relief_picture_draw(const ReliefPicture *picture, const Canvas *band);
void relief_picture_free(ReliefPicture *picture);

/* Round the whole floor: as strong as a wall if the mesh gave none, else faint. */
void relief_add_outline(Strokes *strokes, const MapLayer *layer, const Viewport *viewport, double scale);
