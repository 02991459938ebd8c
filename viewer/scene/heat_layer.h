/* Heat, smoothed and ready to lay over a map at any zoom. heat_picture.h has its legend. */
#pragma once

#include "viewer/analysis/comparison.h"
#include "viewer/scene/viewport.h"

#define HEAT_RAMP_SIZE 1024

/* A zeroed one draws nothing. It borrows nothing, and may be made on another thread. */
typedef struct {
    uint16_t *shades;   /* places on the ramp, in rows by rising b */
    uint8_t *opacities; /* beside them, for a difference; else NULL */
    int32_t width, height;
    PlaneBox box;      /* what the shades cover */
    PlaneBox bounds;   /* what a picture of it should show */
    bool diverges;     /* else places on the ramp go by the square root of the value */
    double top;        /* the value at the end of the ramp */
    bool exceeds_top;  /* a few places are hotter still */
    char title[192];   /* `Time spent`, or a compared group's tag */
    char caption[192]; /* `Seconds per 0.5 m cell` */
    char basis[64];    /* `200 matches` */
    Color ramp[HEAT_RAMP_SIZE];
    /* In place of the shades, when there are few. */
    PlanePoint marks[HEAT_MOST_MARKS];
    size_t mark_count;
} HeatLayer;

/* Both are false when memory ran out. */
bool heat_layer_create(HeatLayer *layer, const Heat *heat, const char *unit);
/* Before and after on one scale, then their difference, from a finished comparison. */
bool heat_layer_create_compared(HeatLayer layers[3], const Comparison *comparison, const char *unit);
void heat_layer_free(HeatLayer *layer);
/* `Time spent`, `Distinct visitors` or `Hit events, at the subject`. */
void heat_name_measure(char *out, size_t size, const HeatOptions *options);

/* Inside the canvas's clip and the viewport's area. Threads may draw into different clips at once. */
void heat_layer_draw(const HeatLayer *layer, const Canvas *canvas, const Viewport *viewport);
