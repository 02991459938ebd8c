/* The map view as a viewer sees it: the directed shot, its inset, the camera's name and a scale bar. */
#ifndef VIEWER_SCENE_MAP_VIEW_H
#define VIEWER_SCENE_MAP_VIEW_H

#include "viewer/raster/painter.h"
#include "viewer/scene/scene.h"

/* A zeroed one is ready. */
typedef struct {
    SceneCache main, inset;
} Stage;

/* Rectangles are in points. */
typedef struct {
    Rect area;
    Rect inset; /* a place of its own; if empty, the inset goes over a corner of `area` when it has a use */
    Color around_inset; /* the colour that surrounds that place */
    bool bare;
    bool without_legend; /* the caller draws the heat's legend elsewhere */
} StageLayout;

/* The main view's transform, in pixels. */
Viewport stage_viewport(const Painter *painter, const Scene *scene, const StageLayout *layout);
void stage_draw(Stage *stage, const Painter *painter, const Scene *scene, const StageLayout *layout);
void stage_draw_heat_legend(const Painter *painter, const HeatLayer *heat, Rect area);
void stage_free(Stage *stage);

/* These change `view`, which is the scene's, so that the picture follows the pointer. Points are in pixels.
 */
void stage_pan(View *view, const Viewport *viewport, ScreenPoint moved);
void stage_zoom(View *view, const Scene *scene, const Viewport *viewport, ScreenPoint at, double factor);

#endif
