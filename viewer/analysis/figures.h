/* One match in numbers: how far each occupant went, who spent how long in each area, and what happened. */
#pragma once

#include "viewer/analysis/filter.h"

typedef struct {
    EntityId id;
    uint32_t entity, occupant; /* indices in the replay's */
    const Life *life;          /* the first that counted */
    size_t life_count;
    double distance; /* in the plane; never across a teleport or between lives */
    Millis alive;
    Millis until; /* where the range ends for the last life that counted */
} EntityFigures;

/* The areas of one name on one floor count as one. */
typedef struct {
    const char *name;
    int32_t floor;
    PlanePoint inside; /* a place to jump to */
    double seconds;
    size_t visitor_count;
    /* Each visitor's first, or each life's when lives are aligned. On the aligned clock, earliest first. */
    ARRAY(Millis) arrivals;
} AreaFigures;

typedef struct {
    const char *name;
    size_t count;
    size_t by, against; /* those of them whose subject counts, and whose object does */
} EventFigures;

/* A zeroed one is empty. It borrows from the match. */
typedef struct {
    ARRAY(EntityFigures) entities; /* for each occupant, by id; of every kind, unless the filter states one */
    ARRAY(AreaFigures) areas;      /* the named ones, in the map's order */
    ARRAY(EventFigures) events;    /* by name; whoever took part, unless the filter states a team or kind */
} Figures;

/* Replaces what `figures` held. False when memory ran out or `progress` cancelled. */
bool figures_measure(Figures *figures, const Match *match, const Filter *filter, Progress progress);
void figures_free(Figures *figures);
