/* Turns the game's clock into the replay's time, and knows when samples are due. */
#pragma once

#include "formats/base/millis.h"

/* A frame, in the replay's milliseconds, unrounded. */
typedef struct {
    double from_ms, to_ms;
} FrameSpan;

#define SCHEDULE_MOST_SETBACKS 8

/* Where the game's clock stood before it stepped far backward. Only later ticks tell whether it was
 * restarted, or whether the readings were stray and it comes back. */
typedef struct {
    double clock_s, tick_ms;
    bool spans_break; /* what the clock has gained since is not time in the replay */
} Setback;

/* A zeroed one with its interval set is at the start. */
typedef struct {
    double interval_ms;
    int64_t next_sample; /* how many intervals from the start */
    double tick_ms;      /* of the last tick */
    double tick_clock_s; /* what the game's clock read then */
    double anchor_ms,
        anchor_s; /* a moment on both, from which every later tick is measured: nothing drifts */
    bool is_anchored;
    bool has_ticked;
    Setback setbacks[SCHEDULE_MOST_SETBACKS]; /* those that the clock has not reached again */
    int32_t setback_count;
} Schedule;

/* The frame that a tick at `now` would end. It is empty after a break or a step backward, and leaves out a
 * jump back to where the clock was before such a step. */
FrameSpan schedule_peek(const Schedule *schedule, double now);
FrameSpan schedule_advance(Schedule *schedule, double now);
/* The next tick continues from the last, whatever the clock then reads. */
void schedule_break(Schedule *schedule);

/* Each takes the next sample, if it is due strictly before `ms`, or at it. */
bool schedule_take_before(Schedule *schedule, double ms, Millis *due);
bool schedule_take_at(Schedule *schedule, double ms);
void schedule_skip_before(Schedule *schedule, double ms);

/* Too long for anything to be known about the way that entities took. */
bool frame_is_long(FrameSpan span);
Millis nearest_millis(double ms);
