/* The map view as a viewer sees it: the directed shot, its inset, the camera's name and a scale bar. */
#pragma once

#include "viewer/raster/painter.h"
#include "viewer/scene/scene.h"

/* A zeroed one is ready. */
typedef struct {
    SceneCache main, inset;
    Canvas under_inset; /* what shows through it as it fades */
} MapView;

/* Rectangles are in points. */
typedef struct {
    Rect area;

    Rect inset; /* a place of its own; if empty, the inset goes over a corner of `area` when it has a use */
    Color around_inset; /* the colour that surrounds that place */
    /* Where the caller draws over the map: labels, arrows, the scale bar and the inset keep off these. */
    const Rect *covered;
    size_t covered_count;
    const ScreenPoint *pointer; /* if not NULL, whatever it points at is named */
    Rect focus;                 /* the part of `area` that shots are framed in; all of it if empty */
    bool bare;
    bool without_inset;  /* and no room is kept for one */
    bool without_legend; /* the caller draws the heat's legend elsewhere */
} MapViewLayout;

/* The main view's transform, in pixels. */
Viewport map_view_viewport(const Painter *painter, const Scene *scene, const MapViewLayout *layout);
void map_view_draw(MapView *map_view, const Painter *painter, const Scene *scene,
                   const MapViewLayout *layout);
void map_view_draw_heat_legend(const Painter *painter, const HeatLayer *heat, Rect area);
void map_view_free(MapView *map_view);

/* These change `view`, which is the scene's, so that the picture follows the pointer. Points are in pixels.
 */
void map_view_pan(View *view, const Viewport *viewport, ScreenPoint moved);
void map_view_zoom(View *view, const Scene *scene, const Viewport *viewport, ScreenPoint at, double factor);
