/* Places a bare image in the world by matching two of its points with where they belong, and saves
 * IMAGE.map.json. */
#ifndef VIEWER_DESK_TOOLS_IMAGE_ALIGNMENT_H
#define VIEWER_DESK_TOOLS_IMAGE_ALIGNMENT_H

#include "viewer/desk/tools/map_tool.h"

/* Only reports, unless the map is a bare image. */
void image_alignment_start(MapTool *tool, Viewing *viewing, Problems *problems);

#endif
