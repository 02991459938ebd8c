/* A map's named areas and zones, and the parts of a leg that lie in each. */
#pragma once

#include "viewer/analysis/route.h"

/* All the shapes of one name on one floor. */
typedef struct {
    const char *name;
    int32_t floor;
    ARRAY(const MapShape *) shapes;
    PlaneBox bounds;
} Area;

/* A zeroed one is empty. It borrows from the map. */
typedef struct {
    const Map *map;
    ARRAY(Area) list;
    BoxIndex index; /* of their bounds, after areas_index */
    Arena storage;
    ARRAY(double) crossings; /* room to work in */
} Areas;

typedef struct {
    double seconds;
    double first_ms; /* when the first of them began */
} AreaStay;

/* Those on every floor, then those of `floor`, or of each floor for NO_FLOOR. False when memory ran out. */
bool areas_gather(Areas *areas, const Map *map, int32_t floor);
bool areas_index(Areas *areas);
void areas_free(Areas *areas);
/* False when memory ran out. */
bool areas_measure_stay(Areas *areas, size_t area, Leg leg, AreaStay *stay);
/* Whatever its floor. */
bool area_contains(const Area *area, PlanePoint point);
/* A point well inside it, even if it is not convex. */
PlanePoint area_inside(const Area *area);
/* The name of the smallest area around a place, or NULL. */
const char *area_name_at(const Match *match, WorldPoint pos);
