/* The stretch of time that the timeline shows, and where times fall along it. */
#pragma once

#include "formats/base/millis.h"
#include "viewer/raster/canvas.h"

/* A zeroed one shows the whole match. */
typedef struct {
    bool is_zoomed;
    double from_ms, span_ms;
    double left, width; /* in points */
    Millis duration, last_t;
} TimeAxis;

/* Call at the start of each pass. A zoomed axis turns the page when the playhead has moved out of it. */
void time_axis_place(TimeAxis *axis, Rect rect, Millis duration, Millis t);
double time_axis_x(const TimeAxis *axis, Millis t);
/* Not clamped. */
Millis time_axis_time(const TimeAxis *axis, double x);
void time_axis_show(TimeAxis *axis, double from_ms, double span_ms);
/* Keeps `anchor` where it is. A factor above 1 zooms in. */
void time_axis_zoom(TimeAxis *axis, Millis anchor, double factor);
/* The round step between labels that are at least `gap` points apart. */
Millis time_axis_step(const TimeAxis *axis, double gap);
