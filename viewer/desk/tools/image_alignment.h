/* Places a bare image in the world by matching two of its points with where they belong, and saves
 * IMAGE.map.json. */
#pragma once

#include "viewer/desk/tools/map_tool.h"

/* Only reports, unless the map is a bare image. */
void image_alignment_start(MapTool *tool, Viewing *viewing, Problems *problems);
