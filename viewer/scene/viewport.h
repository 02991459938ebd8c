/* The one transform between the world's plane and the screen. */
#pragma once

#include "formats/base/geometry.h"
#include "viewer/raster/canvas.h"

typedef struct {
    Rect area;
    PlanePoint center; /* shown in the middle of `area` */
    double pixels_per_unit;
    bool b_points_down;
} Viewport;

/* Shows all of `box`, as large as fits, with `margin_px` to spare on every side. */
Viewport viewport_fit(Rect area, PlaneBox box, Axes axes, double margin_px);
/* The part of the plane that `area` shows. */
PlaneBox viewport_visible(const Viewport *viewport);
Rect viewport_rect(const Viewport *viewport, PlaneBox box);
bool viewport_equal(const Viewport *p, const Viewport *q);

static inline ScreenPoint viewport_to_screen(const Viewport *viewport, PlanePoint point) {
    const ScreenPoint middle = rect_center(viewport->area);
    const double down = viewport->b_points_down ? viewport->pixels_per_unit : -viewport->pixels_per_unit;
    return (ScreenPoint){middle.x + (point.a - viewport->center.a) * viewport->pixels_per_unit,
                         middle.y + (point.b - viewport->center.b) * down};
}

static inline PlanePoint viewport_to_plane(const Viewport *viewport, ScreenPoint point) {
    const ScreenPoint middle = rect_center(viewport->area);
    const double down = viewport->b_points_down ? viewport->pixels_per_unit : -viewport->pixels_per_unit;
    return (PlanePoint){viewport->center.a + (point.x - middle.x) / viewport->pixels_per_unit,
                        viewport->center.b + (point.y - middle.y) / down};
}
