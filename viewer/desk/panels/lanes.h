/* The timeline's lanes. Each costs about as much as the pixels it covers, however much lies in it. */
#pragma once

#include "viewer/desk/panels/panel.h"

/* What the pointer is over. */
typedef struct {
    bool found, is_span;
    Millis from, to;
    Caption text;
} LaneHit;

typedef struct {
    const Painter *painter; /* clipped to the lanes */
    const PanelContext *context;
    const TimeAxis *axis;
    Rect rect;
    double pointer_x; /* NAN unless the pointer is in this lane */
    LaneHit *hit;
} Lane;

void lane_of_rounds(const Lane *lane);
void lane_of_score(const Lane *lane);
void lane_of_deaths(const Lane *lane);
void lane_of_cuts(const Lane *lane);
void lane_of_close_calls(const Lane *lane);
void lane_of_events(const Lane *lane);
void lane_of_found(const Lane *lane);
void lane_of_notes(const Lane *lane);
/* Numbers as a graph, and anything else as spans. */
void lane_of_state(const Lane *lane, const Entity *entity, const StateSeries *series);
