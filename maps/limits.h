/* Limits on one map with all the files that it names. docs/maps.md lists them for users. */
#pragma once

#include "formats/base/limits.h"

/* JSON values or XML elements and attributes. A tile layer's cells count as one. */
#define LIMIT_MAP_VALUES 4000000
#define LIMIT_MAP_POINTS 2000000
#define LIMIT_MAP_CELLS 33554432
#define LIMIT_MESH_TRIANGLES 2000000
#define LIMIT_MESH_VERTICES 6000000
/* An OBJ file is not held in memory, so it may be larger than other documents. */
#define LIMIT_OBJ_BYTES (1 << 30)
#define LIMIT_MAP_FLOORS 256
/* Of one Tiled map, layer or object. They are searched one by one, as often as there are chunks or templates.
 */
#define LIMIT_TILED_MEMBERS 256
/* Twice the largest image. */
#define LIMIT_MAP_PIXELS (2LL * LIMIT_IMAGE_SIDE * LIMIT_IMAGE_SIDE)
