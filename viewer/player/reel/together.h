/* A reel's moments all at once on the map. Rectangles and places are in points. */
#pragma once

#include "viewer/player/reel/reel.h"
#include "viewer/scene/map_view.h"

/* The trace at `lit` stands out, and is named. It may be NO_INDEX. */
void together_draw(const Reel *reel, SceneCache *cache, const Painter *painter, Rect area, uint32_t lit);
/* The moment whose trace or mark is at a point, or NO_INDEX. `*clock` is when it was there. */
uint32_t together_pick(const Reel *reel, const Painter *painter, Rect area, ScreenPoint at, Millis *clock);
