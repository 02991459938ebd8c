/* How one player stands toward one camera at one moment: the question that close calls ask over and over. */
#pragma once

#include "viewer/analysis/close_calls.h"
#include "viewer/analysis/view_margin.h"

/* A near miss is within this share of the range, or this long before or after the camera is active. */
#define NEAR_SHARE_OF_RANGE 0.1
#define NEAR_MS 2000
/* Where anything may change, a scan looks at every multiple of this. */
#define LOOK_STEP_MS 20

/* A stretch of time for which a camera is the active one. */
typedef struct {
    Millis start, end;
    uint32_t camera;
} Watch;

typedef enum { EXPOSURE_SAFE, EXPOSURE_NEAR, EXPOSURE_SEEN } ExposureKind;

typedef struct {
    Millis t;
    ExposureKind kind;
    MarginKind margin_kind;
    double margin, closeness;
    WorldPoint pos;
    Millis look_again; /* after `t`; whatever comes and goes before then is too brief to matter */
} Exposure;

typedef struct {
    const Match *match;
    const Entity *player;
    const Watch *watches; /* of one camera, in order, none touching the next; at least one */
    size_t watch_count;
    ViewMargin *view;
} Stakeout;

Exposure exposure_at(const Stakeout *stakeout, Millis t);
