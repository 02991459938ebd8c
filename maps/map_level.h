/* Lays a replay's `level` records, and the floor plan of any mesh, over a map. */
#pragma once

#include "maps/map.h"
#include "maps/mesh/body.h"

typedef struct {
    const LevelRecord *records; /* the map borrows their names */
    size_t record_count;
    Axes axes;
    Axes flat_axes; /* the plane of the records' two-number points */
    Footsteps footsteps;
    const char *file; /* for messages */
} LevelSource;

/* Replaces whatever an earlier call laid; the map's own parts do not move. A level past a limit is left out
 * with a warning. False when memory ran out, reported. */
bool map_lay_level(Map *map, const LevelSource *source, Problems *problems);
