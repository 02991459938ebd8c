/* The maps of many matches, each loaded once and shared by all that play on it. Any thread may use it. */
#pragma once

#include "maps/map.h"

typedef struct MapShelf MapShelf;
/* What keeps a shared map in memory, even after its shelf has gone. */
typedef struct MapLoan MapLoan;

/* What a map was loaded from: a name, a path or its JSON, and the folder that paths start in. */
typedef struct {
    const char *reference, *folder;
} MapOrigin;

/* NULL when memory ran out. */
MapShelf *map_shelf_create(void);
void map_shelf_destroy(MapShelf *shelf);
/* Makes `map` a borrowed copy, of which only the zones may be changed and freed. NULL if there is none. */
MapLoan *map_shelf_lend(MapShelf *shelf, MapOrigin origin, Map *map);
/* Takes the map, which has no zones, and leaves it a borrowed copy. NULL if it does not take it. */
MapLoan *map_shelf_put(MapShelf *shelf, MapOrigin origin, const Map *map);
void map_loan_end(MapLoan *loan);
