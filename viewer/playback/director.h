/* Decides what part of the plane is in frame. A function of the time alone, so it is right after any seek. */
#pragma once

#include "viewer/playback/view.h"

typedef struct {
    PlaneBox box;
    bool is_whole_map;
    bool is_exact;  /* to be shown edge to edge, with no margin */
    bool may_slide; /* spare room should go to the map, not be shared evenly around the box */
} Shot;

Shot director_whole_map(const Match *match);
/* What the camera active at `t` shows. */
Shot director_cut(const Match *match, Millis t);
/* Frames the players and highlights. Holds each shot for 2 s of viewing time at `speed`, and never swoops. */
Shot director_auto(const Match *match, Millis t, double speed);
/* The shot that the view's mode calls for, before any zoom or drag. */
Shot director_shot(const Match *match, const View *view, Millis t, double speed);
