/* What the command line asks of a viewing as it starts, for the window and for `render` alike. */
#pragma once

#include "viewer/player/viewing.h"

/* Zero means default. Texts are borrowed, and are the options' values. */
typedef struct {
    bool has_at, has_from, has_to;
    Millis at, from, to;
    double speed, recap_s;
    double zoom;
    const char *trail, *camera, *floor, *pan, *look_at;
    bool paused, loop, calm, shows_heat;
    HeatOptions heat;
    const char *find;
    Millis before, after; /* of its moments; these have no default */
    bool together;
} Opening;

/* False, reported, if it names an entity or a floor that is not there; the rest is applied all the same. */
bool opening_apply(const Opening *opening, Viewing *viewing, Progress progress, Problems *problems);
