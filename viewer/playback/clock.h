/* Where playback stands, and how the wall clock moves it. */
#pragma once

#include "formats/base/millis.h"

#define SPEED_SLOWEST 0.05
#define SPEED_FASTEST 256.0

typedef struct {
    Millis t, duration;
    double carry_ms; /* the part of a millisecond that slow play has built up */
    double speed;    /* above 0 */
    bool playing, backward;
    int32_t shuttle; /* -1 or 1 while an arrow is held, else 0 */
    bool half_speed;
    bool loop;
    bool has_in, has_out;
    Millis in, out;
    bool growing;  /* the replay is live, so its end is only the end so far */
    bool at_edge;  /* keeping up with a live replay */
    bool finished; /* play has run into the end, and nothing has moved it since */
} Playback;

Playback playback_start(Millis duration);
/* Match seconds for each real second: negative backward, and 0 when still. */
double playback_rate(const Playback *playback);
void playback_advance(Playback *playback, double elapsed_s);
void playback_seek(Playback *playback, Millis t);
/* From the far end if there is nothing left to play that way. */
void playback_play(Playback *playback, bool backward);
void playback_pause(Playback *playback);
void playback_set_speed(Playback *playback, double speed);
/* To the next usual speed: up for a positive `direction`, else down. */
void playback_step_speed(Playback *playback, int32_t direction);
/* Pauses on the next multiple of the sample interval. */
void playback_step_sample(Playback *playback, double interval_s, int32_t direction);
void playback_join_live(Playback *playback);

/* The range; the whole replay where an end is not set. */
Millis playback_from(const Playback *playback);
Millis playback_to(const Playback *playback);
/* Each drops the other end if that would leave the range empty. */
void playback_set_in(Playback *playback, Millis t);
void playback_set_out(Playback *playback, Millis t);
