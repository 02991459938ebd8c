/* Cameras on the map, and what walls let them see. */
#pragma once

#include "viewer/raster/labels.h"
#include "viewer/raster/painter.h"
#include "viewer/scene/scene.h"

/* Differs whenever cones_draw_idle would draw something else in the same lens. */
uint64_t cones_idle_hash(const Scene *scene);
/* The faint cones of the cameras that stand still. `outline` is scratch. */
void cones_draw_idle(Renderer *renderer, ConeRoom *room, const Canvas *canvas, const Scene *scene,
                     const Lens *lens);

/* The active camera's lit cone. */
typedef struct {
    const ScreenPoint *corners; /* in the renderer's scratch, until it next draws a map */
    size_t count;
    double reach_px;
} Beam;

Beam cones_active_beam(Renderer *renderer, ConeRoom *room, const Scene *scene, const Lens *lens);
void beam_draw(const Beam *beam, const Canvas *canvas);
void cones_draw_cameras(const Canvas *canvas, const Scene *scene, const Lens *lens);
/* The active camera's name, at the first place along the top edge, then the bottom, that nothing has taken.
 */
void cones_name_camera(const Painter *painter, Labels *labels, const Scene *scene);
/* The same in the corner of `box`, which is in points. Returns what it covers. */
Rect cones_paint_camera_name(const Painter *painter, const Scene *scene, Rect box);
