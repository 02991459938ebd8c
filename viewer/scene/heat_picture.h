/* Heat on its map with a legend, alone or as before, after and difference. */
#pragma once

#include "viewer/scene/heat_layer.h"
#include "viewer/scene/map_layer.h"

/* The room that a legend wants, in points. */
#define HEAT_LEGEND_WIDTH 320
#define HEAT_LEGEND_HEIGHT 56

/* Its units, the number of matches, the ramp and its values, with nothing behind them. */
void heat_draw_legend(const Canvas *canvas, Fonts *fonts, const HeatLayer *layer, Rect area, double scale);
/* The ground, the heat, then walls and names, in the drawing's viewport. */
void heat_draw_on_map(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing,
                      const HeatLayer *layer);

/* Fills the drawing's area with three titled maps and their legends, in a row or a square, whichever shows
 * the maps larger. Of its viewport only the area is read. If `viewports` is not NULL it receives the three,
 * to turn a click into a place. */
void heat_draw_comparison(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing,
                          const HeatLayer layers[3], Viewport *viewports);
/* The height at which a comparison `width` pixels wide wastes no room. */
double heat_comparison_height(PlaneBox bounds, double width, double scale);
