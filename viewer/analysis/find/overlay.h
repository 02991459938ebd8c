/* Found moments laid over each other, on a clock that reads zero at the start of each. */
#pragma once

#include "viewer/analysis/find/find.h"

#define OVERLAY_MOST_TRACES 5000
#define BAND_STEPS 96

typedef struct {
    Millis t; /* first, for COUNT_UNTIL */
    PlanePoint at;
    bool starts_run;
} TracePoint;

/* The way that a moment's entity went in that life. */
typedef struct {
    size_t first_point, point_count;
    Millis gone; /* when the life ended; MILLIS_FOREVER if it outlasts the clock */
    Color color;
    const Notes *markup; /* its match's; borrowed, and may be NULL */
} Trace;

/* An event that a moment's entity took part in. */
typedef struct {
    Millis t;
    const char *name;
} TraceEvent;

/* A field's quartiles over the traces that have a value at one step of the clock. NAN if none has. */
typedef struct {
    double low, median, high;
} BandStep;

/* Set the first three, add the moments in their order, and finish. */
typedef struct {
    Millis from, to;
    char field[LIMIT_NAME_BYTES + 1]; /* of the band: a state, or else `speed` */
    ARRAY(Trace) traces;
    ARRAY(TracePoint) points;
    ARRAY(TraceEvent) events;
    PlaneBox bounds;
    BandStep band[BAND_STEPS + 1];
    Names fields;         /* that the band could show instead */
    ARRAY(double) values; /* BAND_STEPS + 1 for each trace, until it is finished */
    Names event_names;
} Overlay;

/* Both are false when memory ran out. */
bool overlay_add(Overlay *overlay, const Match *match, const Found *moment, Color color);
bool overlay_finish(Overlay *overlay);
void overlay_free(Overlay *overlay);

/* Where it is at `t`, or where it last was. False before it has a place. */
bool trace_place(const Overlay *overlay, const Trace *trace, Millis t, PlanePoint *at);
Millis overlay_step_time(const Overlay *overlay, size_t step);
