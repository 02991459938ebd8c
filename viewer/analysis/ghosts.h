/* Several matches merged into one ordinary match, to play together. */
#pragma once

#include "viewer/analysis/filter.h"

/* Ghosts and their matches are each packed beyond about this many points, since packed ones read slower. */
#define GHOSTS_MOST_PLAIN_POINTS 3000000

typedef enum { COLOR_BY_TEAM, COLOR_BY_MATCH, COLOR_BY_TAG, COLOR_BY_OUTCOME } GhostColoring;
extern const char *const GHOST_COLORING_KEYWORDS[];

typedef struct {
    /* Its tags, team, kind and alignment apply; floor and range are left to the view. With no kind stated,
     * the ghosts are the players, or everything if there are no players. */
    Filter filter;
    GhostColoring color_by;
    const char *color_tag;
    bool mix_maps;
} GhostOptions;

typedef struct {
    uint32_t source; /* index in the matches that were given */
    EntityId id;     /* in that match */
    Millis offset;   /* merged time + offset = time in that match */
} Ghost;

typedef struct {
    const char *label;
    Color color;
    size_t count; /* of ghosts */
} GhostGroup;

/* A zeroed one is empty. It borrows nothing. */
typedef struct {
    ARRAY(Ghost) list; /* by id in the merged match, which is also the index in its entities */
    ARRAY(GhostGroup) legend;
    size_t match_count; /* how many passed the filter */
    Millis zero;        /* merged time of the aligning event, which is late enough to keep every start */
    Names labels;
} Ghosts;

/* Fills `merged`, which has the first counted match's map and options, the ghosts with their states, stats,
 * events, shapes and teams' styles, and no cuts, rounds or scores. Each ghost's `color` is its group's. The
 * sources are only read, and may be closed afterwards. A match without the aligning event is left out with a
 * warning. Fails, leaving both empty, if the maps differ, no match is left or `progress` cancels. */
bool ghosts_merge(Ghosts *ghosts, Match *merged, const Match *const *sources, size_t count,
                  const GhostOptions *options, Progress progress, Problems *problems);
void ghosts_free(Ghosts *ghosts);
