/* The way that one player went in one life, or in one round of it, as a few points that say nothing of pace.
 */
#pragma once

#include "viewer/analysis/filter.h"

#define WAY_POINTS 32
#define WAY_MOST_STOPS 8

typedef struct {
    float a, b, height;
} WayPoint;

/* A stretch of one entity's time. */
typedef struct {
    uint32_t match; /* which of several */
    EntityId entity;
    int32_t from, to; /* Millis */
} Spell;

typedef struct {
    Spell spell;
    uint32_t map, round;         /* its map's number in the playtest, and how many rounds had begun */
    WayPoint points[WAY_POINTS]; /* evenly along it, jumps aside */
    float size;                  /* the diagonal of the box around it */
    bool died;
    const char *team, *result; /* may be NULL; the result is the round's, if that has a winner */
    /* The areas that it passed, in order of first visit; or on a map with none, its highlights. */
    const char *stops[WAY_MOST_STOPS];
} Way;

typedef ARRAY(Way) Ways;

/* Those of the lives that the scope counts. Texts are kept in `texts`. False when memory ran out. */
bool ways_gather(Ways *ways, const Scope *scope, const Story *story, const char *result, Names *texts);
/* Swaps its texts for copies in `texts`. False when memory ran out. */
bool way_keep_texts(Way *way, Names *texts);

/* How far `way` keeps from `model`, in world units, at whatever pace and in the same direction. It may stop
 * short of the model's end, as a life that is cut off does, at a small price. */
double way_distance(const Way *way, const Way *model);
