/* Heat of a few dozen things, as marks that can be counted. Those that would overlap share one, with their
 * number on it. */
#pragma once

#include "viewer/raster/fonts.h"
#include "viewer/scene/heat_layer.h"

void heat_marks_draw(const Canvas *canvas, Fonts *fonts, const HeatLayer *layer, const Viewport *viewport,
                     double scale);
/* One that stands for `count`. */
void heat_mark_draw(const Canvas *canvas, Fonts *fonts, ScreenPoint at, size_t count, double scale);
