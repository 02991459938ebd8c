#include "viewer/scene/shape_paint.h"

#include "viewer/raster/shapes.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/shape_marks.h"

/* In points. */
#define RIM_WIDTH 1.5
#define PROGRESS_WIDTH 3.2
#define LEAST_RADIUS 2.5
#define MARKER_RADIUS 4
#define MARKER_RIM_RADIUS 14
#define ICON_SIZE 20
#define LEAST_ICON_SIZE 10
#define NAME_DEPTH 8
#define ROOM_FOR_NAME_INSIDE 76

#define MOST_NAMES 24
#define MOST_ARC_STEPS 2048

static bool is_area(const ShapeMark *mark) {
    return shape_form(mark->shape) == FORM_CIRCLE || shape_form(mark->shape) == FORM_POLYGON;
}

static Color ink(const ShapeMark *mark, double opacity) {
    return color_fade(mark->color, opacity * mark->opacity);
}

static double shorter_side(Rect rect) {
    return lesser(rect.width, rect.height);
}

/* From 0 for a zone to 1 for a ring about the whole view, which is all rim lest it tint the map. */
static double vastness(const ShapeMark *mark, const Lens *lens) {
    return clamp((shorter_side(mark->bounds) / shorter_side(lens->viewport.area) - 0.35) / 0.4, 0, 1);
}

static Color rim_color(const ShapeMark *mark, const Lens *lens) {
    return ink(mark, !isnan(mark->progress) ? 0.35
                     : mark->is_flash       ? 0.9
                                            : lerp(0.6, 0.85, vastness(mark, lens)));
}

static double circle_radius(const ShapeMark *mark, const Lens *lens) {
    return greater(mark->radius_px, LEAST_RADIUS * lens->scale);
}

void shape_marks_fill(const ShapeMarks *marks, const Canvas *canvas, const Lens *lens) {
    for (size_t i = 0; i < marks->list.count; i++) {
        const ShapeMark *mark = &marks->list.items[i];
        const ScreenPoint *points = shape_mark_points(marks, mark);
        const bool is_dense = mark->shape->blocks_sight || mark->is_flash;
        const Color tint = ink(mark, lerp(0.11, 0.025, vastness(mark, lens)));
        if (shape_form(mark->shape) == FORM_POLYGON)
            shape_polygon(canvas, points, mark->shape->point_count, is_dense ? ink(mark, 0.3) : tint);
        if (shape_form(mark->shape) != FORM_CIRCLE) continue;
        const double radius = circle_radius(mark, lens), rim = RIM_WIDTH * lens->scale;
        if (is_dense) {
            shape_glow(canvas, points[0], radius, ink(mark, 0.52), 0.3);
        } else {
            shape_disc(canvas, points[0], radius, tint);
        }
        shape_ring(canvas, points[0], radius + rim / 2, rim, rim_color(mark, lens));
    }
}

/* Clockwise from the top, in chords that stray from the circle by under a fifth of a pixel. */
static void add_arc(Strokes *strokes, ScreenPoint center, double radius, double pen, double share) {
    const int32_t steps = (int32_t)clamp(ceil(share * 6 * sqrt(radius)), 2, MOST_ARC_STEPS);
    for (int32_t i = 0; i <= steps; i++) {
        const double angle = 2 * PI * share * i / steps;
        const ScreenPoint at = {center.x + sin(angle) * radius, center.y - cos(angle) * radius};
        (i == 0 ? strokes_move : strokes_line)(strokes, stroke_point(at, pen, 1));
    }
}

static double distance(ScreenPoint p, ScreenPoint q) {
    return hypot(q.x - p.x, q.y - p.y);
}

/* From the first point, for `share` of the length. */
static void add_path(Strokes *strokes, const ShapeMark *mark, const ScreenPoint *points, double pen,
                     double share) {
    const size_t count = mark->shape->point_count, sides = is_area(mark) ? count : count - 1;
    double left = share < 1 ? 0 : INFINITY;
    for (size_t i = 0; share < 1 && i < sides; i++)
        left += share * distance(points[i], points[(i + 1) % count]);
    strokes_move(strokes, stroke_point(points[0], pen, 1));
    for (size_t i = 0; i < sides && left > 0; i++) {
        const ScreenPoint from = points[i], to = points[(i + 1) % count];
        const double part = lesser(left / distance(from, to), 1);
        strokes_line(strokes,
                     stroke_point((ScreenPoint){lerp(from.x, to.x, part), lerp(from.y, to.y, part)}, pen, 1));
        left -= distance(from, to);
    }
}

/* A beam glows, a shut door is solid, and a line that can be seen through is dashed. */
static void add_line(Strokes *strokes, const ShapeMark *mark, const ScreenPoint *points, double scale) {
    const double opacity = isnan(mark->progress) ? 1 : 0.4;
    if (mark->is_flash) {
        strokes_begin(strokes, ink(mark, 0.25));
        add_path(strokes, mark, points, 4 * scale, 1);
        strokes_begin(strokes, color_fade(color_mix(mark->color, THEME_TEXT, 0.55), mark->opacity));
        add_path(strokes, mark, points, 1.1 * scale, 1);
    } else if (mark->shape->blocks_sight) {
        strokes_begin(strokes, ink(mark, opacity));
        add_path(strokes, mark, points, 2 * scale, 1);
    } else {
        for (size_t i = 1; i < mark->shape->point_count; i++)
            strokes_dashes(strokes, points[i - 1], points[i], 1.4 * scale, 4.5 * scale, ink(mark, opacity));
    }
}

void shape_marks_add_lines(const ShapeMarks *marks, Strokes *strokes, const Lens *lens) {
    const double scale = lens->scale * (lens->detail == DETAIL_INSET ? 0.7 : 1),
                 pen = PROGRESS_WIDTH / 2 * scale;
    for (size_t i = 0; i < marks->list.count; i++) {
        const ShapeMark *mark = &marks->list.items[i];
        const ScreenPoint *points = shape_mark_points(marks, mark);
        const ShapeForm form = shape_form(mark->shape);
        if (form == FORM_LINE) add_line(strokes, mark, points, scale);
        if (form == FORM_POLYGON) {
            strokes_begin(strokes, rim_color(mark, lens));
            add_path(strokes, mark, points, RIM_WIDTH / 2 * scale, 1);
        }
        if (!(mark->progress > 0)) continue;
        strokes_begin(strokes, ink(mark, 1));
        if (mark->shape->point_count > 1) {
            add_path(strokes, mark, points, pen, mark->progress);
        } else {
            const double radius =
                form == FORM_CIRCLE ? circle_radius(mark, lens) : MARKER_RIM_RADIUS * lens->scale;
            add_arc(strokes, points[0], radius, pen, mark->progress);
        }
    }
}

/* In the middle, but beside a line so as not to break it. */
static ScreenPoint icon_place(const ShapeMarks *marks, const ShapeMark *mark, double scale) {
    if (shape_form(mark->shape) != FORM_LINE) return rect_center(mark->bounds);
    const ScreenPoint *side = shape_mark_points(marks, mark) + (mark->shape->point_count - 1) / 2;
    const double aside =
        mark->shape->icon ? ICON_SIZE * 0.75 * scale / greater(distance(side[0], side[1]), 1) : 0;
    return (ScreenPoint){(side[0].x + side[1].x) / 2 + (side[1].y - side[0].y) * aside,
                         (side[0].y + side[1].y) / 2 - (side[1].x - side[0].x) * aside};
}

/* In points. */
static double icon_size(const ShapeMark *mark, double scale) {
    const double extent = greater(mark->bounds.width, mark->bounds.height) / scale;
    if (shape_form(mark->shape) == FORM_MARKER) return ICON_SIZE;
    return 2 * floor(lesser(extent * 0.6, is_area(mark) ? ICON_SIZE : ICON_SIZE * 0.8) / 2);
}

void shape_marks_draw_icons(const ShapeMarks *marks, const Painter *painter, const Scene *scene) {
    const double scale = painter->scale;
    for (size_t i = 0; i < marks->list.count; i++) {
        const ShapeMark *mark = &marks->list.items[i];
        const double size = icon_size(mark, scale);
        if (size < LEAST_ICON_SIZE || (!mark->shape->icon && shape_form(mark->shape) != FORM_MARKER))
            continue;
        const ScreenPoint place = icon_place(marks, mark, scale), at = {place.x / scale, place.y / scale};
        if (!rect_overlaps(rect_around(at, size, size), painter_bounds(painter))) continue;
        const Color color = color_fade(color_mix(mark->color, THEME_TEXT, 0.25), mark->opacity);
        if (!paint_match_icon(painter, scene, mark->shape->icon, at, size, color))
            paint_disc(painter, at, MARKER_RADIUS, ink(mark, 1));
    }
}

/* Where a line down the middle of an area first meets its rim. */
static ScreenPoint top_of(const ShapeMarks *marks, const ShapeMark *mark) {
    const ScreenPoint *points = shape_mark_points(marks, mark);
    const size_t count = mark->shape->point_count;
    ScreenPoint top = {rect_center(mark->bounds).x, count == 1 ? mark->bounds.y : rect_bottom(mark->bounds)};
    for (size_t i = 0; i < count; i++) {
        const ScreenPoint from = points[i], to = points[(i + 1) % count];
        if ((from.x < top.x) != (to.x < top.x))
            top.y = lesser(top.y, lerp(from.y, to.y, (top.x - from.x) / (to.x - from.x)));
    }
    return top;
}

/* Clear of all of it, unless that would take the name far from a long line. */
static double clearance_of(const ShapeMark *mark, double scale) {
    if (shape_form(mark->shape) == FORM_MARKER)
        return (isnan(mark->progress) ? ICON_SIZE / 2.0 : MARKER_RIM_RADIUS) * scale;
    const double least = mark->shape->icon && !is_area(mark) ? ICON_SIZE * scale : 0;
    return clamp(mark->bounds.height / 2, least, ROOM_FOR_NAME_INSIDE * scale);
}

/* A roomy area is named inside the top of its rim, and anything else from outside. */
void shape_marks_name(const ShapeMarks *marks, Labels *labels) {
    const double scale = labels->scale;
    for (size_t i = 0, tried = 0; i < marks->list.count && tried < MOST_NAMES; i++) {
        const ShapeMark *mark = &marks->list.items[i];
        if (!mark->shape->name || mark->opacity < 0.2) continue;
        const bool is_roomy = is_area(mark) && shorter_side(mark->bounds) >= ROOM_FOR_NAME_INSIDE * scale;
        const ScreenPoint anchor = is_roomy ? top_of(marks, mark) : rect_center(mark->bounds);
        const double clearance = is_roomy ? NAME_DEPTH * scale : clearance_of(mark, scale);
        tried++;
        labels_add_name(labels, mark->shape->name, anchor, clearance, ink(mark, 1));
    }
}
