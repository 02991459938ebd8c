/* Zones on the map: a tint, a dashed outline and a name. */
#pragma once

#include "viewer/scene/map_layer.h"

/* Those on the drawing's floor. */
void zone_layer_draw(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing);
/* One, which may be unfinished or have no name. `scale` is pixels to a point. */
void zone_draw(Renderer *renderer, const Canvas *canvas, const Viewport *viewport, const MapShape *shape,
               double scale);
bool zone_is_on_floor(const Zone *zone, const Map *map, int32_t floor);
