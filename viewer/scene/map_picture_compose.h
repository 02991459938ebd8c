/* Paints a map's stamps into one bitmap, by the rules that Tiled draws with. */
#pragma once

#include "maps/map_art.h"
#include "viewer/raster/bitmap.h"

/* One pixel of the result covers `*reduction` of the art's each way, which is more than 1 only for art too
 * large to hold. A failure is reported as a warning. */
bool map_picture_compose(Bitmap *bitmap, const MapArt *art, double *reduction, Problems *problems);
