#include "viewer/scene/viewport.h"

Viewport viewport_fit(Rect area, PlaneBox box, Axes axes, double margin_px) {
    const double across = greater(area.width - 2 * margin_px, 1) / greater(box_width(box), 1e-9);
    const double down = greater(area.height - 2 * margin_px, 1) / greater(box_height(box), 1e-9);
    return (Viewport){area, box_center(box), lesser(across, down), axes_b_points_down(axes)};
}

PlaneBox viewport_visible(const Viewport *viewport) {
    const double half_a = viewport->area.width / 2 / viewport->pixels_per_unit;
    const double half_b = viewport->area.height / 2 / viewport->pixels_per_unit;
    const PlanePoint center = viewport->center;
    return (PlaneBox){{center.a - half_a, center.b - half_b}, {center.a + half_a, center.b + half_b}};
}

Rect viewport_rect(const Viewport *viewport, PlaneBox box) {
    const ScreenPoint p = viewport_to_screen(viewport, box.min), q = viewport_to_screen(viewport, box.max);
    return (Rect){p.x, lesser(p.y, q.y), q.x - p.x, fabs(q.y - p.y)};
}

bool viewport_equal(const Viewport *p, const Viewport *q) {
    return p->area.x == q->area.x && p->area.y == q->area.y && p->area.width == q->area.width &&
           p->area.height == q->area.height && p->center.a == q->center.a && p->center.b == q->center.b &&
           p->pixels_per_unit == q->pixels_per_unit && p->b_points_down == q->b_points_down;
}
