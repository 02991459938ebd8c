/* A whole match in a set time: quick through the lulls, slow and close at its best moments, and ending on a
 * card. */
#pragma once

#include "viewer/analysis/highlights.h"
#include "viewer/playback/director.h"

#define RECAP_MOST_STOPS 48

typedef struct {
    Millis from, to;     /* the part of the match */
    double from_s, to_s; /* and when the recap shows it */
    bool is_stop;        /* slowed for the highlight; else it is a lull */
    Highlight highlight;
    PlaneBox action; /* where a stop's cast is */
} Stretch;

/* A zeroed one is empty. */
typedef struct {
    double length_s; /* with the card */
    double card_s;   /* when the match is over and the card comes up */
    Millis from, to;
    double slow_speed;                           /* the stops' mean */
    Stretch stretches[2 * RECAP_MOST_STOPS + 1]; /* in order, with no gaps */
    size_t stretch_count, stop_count;
    CloseCalls calls; /* those that a watcher made, and not a camera that films for an audience */
    bool has_watchers;
} Recap;

/* Plans the part of the match between `from` and `to`. If memory runs out, the plan has no stops. */
void recap_plan(Recap *recap, const Telling *telling, Millis from, Millis to, double length_s);
void recap_free(Recap *recap);

/* The match's time, `at_s` into the recap. It never runs backward. */
Millis recap_time(const Recap *recap, double at_s);
/* The first place in the recap that shows `t`. */
double recap_place(const Recap *recap, Millis t);
double recap_mean_speed(const Recap *recap);
const Stretch *recap_stretch_at(const Recap *recap, double at_s);
double stretch_speed(const Stretch *stretch);

/* Where the cast of the stretch's highlight goes. Empty if nobody in it has a place. */
PlaneBox stretch_action(const Stretch *stretch, const Telling *telling);
/* Eases in on each stop and out again. It always holds the action of the stop that is playing. */
Shot recap_shot(const Recap *recap, const Match *match, double at_s);
