/* A route on its map: a real, typical member with its direction, over the faint rest. */
#pragma once

#include "viewer/analysis/playtest/playtest.h"
#include "viewer/player/viewing.h"
#include "viewer/raster/painter.h"

/* The part of its map that is shown, which is the same for every route there. */
PlaneBox route_picture_bounds(const Viewing *viewing, const Playtest *playtest, const RouteGroup *route);
/* Fills the painter's canvas. The rows' numbers are those of the viewing's sources. */
void route_picture_draw(const Painter *painter, const Viewing *viewing, const Playtest *playtest,
                        const RouteGroup *route, Color color);
