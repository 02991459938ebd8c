/* Says what each colour of ghost stands for. */
#ifndef VIEWER_PLAYER_GHOST_LEGEND_H
#define VIEWER_PLAYER_GHOST_LEGEND_H

#include "viewer/analysis/ghosts.h"
#include "viewer/raster/painter.h"

/* In the top left corner of `area`. Draws nothing for a single match. */
void ghost_legend_draw(const Painter *painter, const Ghosts *ghosts, Rect area);

#endif
