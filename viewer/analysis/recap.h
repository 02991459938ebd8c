/* A whole match in a set time: quick through the lulls, slow at its best moments, and ending on a card. */
#pragma once

#include "viewer/analysis/close_calls.h"
#include "viewer/analysis/moment.h"

#define RECAP_MOST_MOMENTS 48

typedef struct {
    Moment moment;
    double from_s, to_s; /* when the recap is slowed for it */
    Millis from, to;     /* and the part of the match that passes then */
} RecapStop;

typedef struct {
    double length_s; /* with the card */
    double card_s;   /* when the match is over and the card comes up */
    Millis from, to;
    double slow_speed;
    RecapStop moments[RECAP_MOST_MOMENTS]; /* in order */
    size_t moment_count;
} Recap;

/* Plans the part of the match between `from` and `to`. */
void recap_plan(Recap *recap, const Match *match, const CloseCalls *calls, Millis from, Millis to,
                double length_s);
/* The match's time, `at_s` into the recap. It never runs backward. */
Millis recap_time(const Recap *recap, double at_s);
/* The first place in the recap that shows `t`. */
double recap_place(const Recap *recap, Millis t);
double recap_mean_speed(const Recap *recap);
/* How many moments have come up by `at_s`. */
size_t recap_moments_begun(const Recap *recap, double at_s);
