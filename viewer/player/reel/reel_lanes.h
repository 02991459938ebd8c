/* A reel's timeline: the clock around the moment, the events on it, and the band of one field. In points. */
#pragma once

#include "viewer/player/reel/reel.h"
#include "viewer/raster/painter.h"

#define REEL_LANES_HEIGHT 116

typedef struct {
    Rect tracks; /* which the clock spans */
    Rect events, band, band_label;
} ReelLanes;

ReelLanes reel_lanes_place(Rect area);
void reel_lanes_draw(const Reel *reel, const Painter *painter, Rect area);
double reel_lanes_x(const Reel *reel, const ReelLanes *lanes, Millis clock);
Millis reel_lanes_clock(const Reel *reel, const ReelLanes *lanes, double x);
