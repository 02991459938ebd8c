/* Says what each colour of ghost stands for. */
#pragma once

#include "viewer/analysis/ghosts.h"
#include "viewer/raster/painter.h"

/* In the top left corner of `area`. Draws nothing for a single match. */
void ghost_legend_draw(const Painter *painter, const Ghosts *ghosts, Rect area);
/* What that covers. */
Rect ghost_legend_place(const Painter *painter, const Ghosts *ghosts, Rect area);
