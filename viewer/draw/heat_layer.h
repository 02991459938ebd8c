/* Heat, smoothed and ready to lay over a map at any zoom, and its legend. */
#ifndef VIEWER_DRAW_HEAT_LAYER_H
#define VIEWER_DRAW_HEAT_LAYER_H

#include "viewer/analysis/comparison.h"
#include "viewer/draw/viewport.h"

/* The room that a legend wants at a scale of 1. */
#define HEAT_LEGEND_WIDTH 320
#define HEAT_LEGEND_HEIGHT 56

/* A zeroed one draws nothing. It borrows nothing, and may be made on another thread. */
typedef struct {
    uint16_t *shades; /* places on the ramp, in rows by rising b */
    int32_t width, height;
    PlaneBox box;
    bool diverges;
    double top;        /* the value at the end of the ramp */
    bool exceeds_top;  /* a few places are hotter still */
    char caption[192]; /* `Seconds per 0.5 m cell` */
    char basis[64];    /* `200 matches` */
    Color ramp[1024];
} HeatLayer;

/* Both are false when memory ran out. */
bool heat_layer_create(HeatLayer *layer, const Heat *heat, const char *unit);
/* Before and after on one scale, then their difference, from a finished comparison. */
bool heat_layer_create_compared(HeatLayer layers[3], const Comparison *comparison, const char *unit);
void heat_layer_free(HeatLayer *layer);

/* Inside the canvas's clip and the viewport's area. Threads may draw into different clips at once. */
void heat_layer_draw(const HeatLayer *layer, const Canvas *canvas, const Viewport *viewport);

#endif
