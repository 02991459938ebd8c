/* Gathers lines, clipped so that single precision is enough to draw them. */
#include "viewer/raster/strokes.h"

#include <assert.h>

#include "formats/base/geometry.h"

#define CLIP_MARGIN_PX 96 /* wider than any stroke that is not a dot */

void strokes_reset(Strokes *strokes, Rect area) {
    strokes->vertices.count = strokes->pieces.count = strokes->strokes.count = 0;
    strokes->area = rect_inset(area, -CLIP_MARGIN_PX, -CLIP_MARGIN_PX);
    strokes->pen_is_joined = strokes->is_open = false;
}

void strokes_free(Strokes *strokes) {
    ARRAY_FREE(strokes->vertices);
    ARRAY_FREE(strokes->pieces);
    ARRAY_FREE(strokes->strokes);
}

void strokes_begin(Strokes *strokes, Color color) {
    if (strokes->is_open && ARRAY_LAST(strokes->strokes).first_piece == strokes->pieces.count)
        strokes->strokes.count--;
    const uint32_t next_piece = (uint32_t)strokes->pieces.count;
    strokes->is_open =
        ARRAY_PUSH(strokes->strokes, (Stroke){color, next_piece, next_piece, INFINITY, -INFINITY});
    strokes->pen_is_joined = false;
}

size_t strokes_end(Strokes *strokes) {
    strokes->pen_is_joined = strokes->is_open = false;
    return strokes->strokes.count;
}

void strokes_move(Strokes *strokes, StrokePoint to) {
    strokes->pen = to;
    strokes->pen_is_joined = false;
}

/* There is room for it. */
static inline void add_vertex(Strokes *strokes, StrokePoint point) {
    Stroke *stroke = &ARRAY_LAST(strokes->strokes);
    StrokePiece *piece = &ARRAY_LAST(strokes->pieces);
    /* A line under a pixel wide is drawn a pixel wide, and fainter. */
    const float thinness = point.radius < 0.5F ? point.radius * 2 : 1,
                radius = point.radius < 0.5F ? 0.5F : point.radius;
    const float y = (float)point.y, top = y - radius - 0.5F, bottom = y + radius + 0.5F;
    strokes->vertices.items[strokes->vertices.count++] =
        (StrokeVertex){(float)point.x, y, radius, point.opacity * thinness * (float)(stroke->color >> 24)};
    piece->count++;
    piece->top = top < piece->top ? top : piece->top;
    piece->bottom = bottom > piece->bottom ? bottom : piece->bottom;
    stroke->top = top < stroke->top ? top : stroke->top;
    stroke->bottom = bottom > stroke->bottom ? bottom : stroke->bottom;
}

static inline void add_segment(Strokes *strokes, StrokePoint from, StrokePoint to) {
    if (!strokes->pen_is_joined || ARRAY_LAST(strokes->pieces).count == STROKE_PIECE_VERTICES) {
        strokes->pen_is_joined =
            strokes->is_open &&
            ARRAY_RESERVE(strokes->vertices, strokes->vertices.count + STROKE_PIECE_VERTICES) &&
            ARRAY_PUSH(strokes->pieces,
                       (StrokePiece){(uint32_t)strokes->vertices.count, 0, INFINITY, -INFINITY});
        if (!strokes->pen_is_joined) return;
        assert(strokes->strokes.count > 0);
        ARRAY_LAST(strokes->strokes).end_piece++;
        add_vertex(strokes, from);
    }
    add_vertex(strokes, to);
}

/* Narrows [*enter, *leave] to the share of the way from `from` to `to` that lies between `low` and `high`. */
static void clip_axis(double from, double to, double low, double high, double *enter, double *leave) {
    if (from == to) {
        if (!(from >= low && from <= high)) *leave = -1;
        return;
    }
    const double at_low = (low - from) / (to - from), at_high = (high - from) / (to - from);
    *enter = greater(*enter, lesser(at_low, at_high));
    *leave = lesser(*leave, greater(at_low, at_high));
}

static bool clip_to(Rect area, StrokePoint from, StrokePoint to, double *enter, double *leave) {
    *enter = 0;
    *leave = 1;
    clip_axis(from.x, to.x, area.x, rect_right(area), enter, leave);
    clip_axis(from.y, to.y, area.y, rect_bottom(area), enter, leave);
    return *enter <= *leave;
}

static StrokePoint between(Rect area, StrokePoint from, StrokePoint to, double share) {
    return (StrokePoint){clamp(lerp(from.x, to.x, share), area.x, rect_right(area)),
                         clamp(lerp(from.y, to.y, share), area.y, rect_bottom(area)),
                         (float)lerp(from.radius, to.radius, share),
                         (float)lerp(from.opacity, to.opacity, share)};
}

static bool on_one_side(Rect area, StrokePoint p, StrokePoint q) {
    return greater(p.x, q.x) < area.x || lesser(p.x, q.x) > rect_right(area) || greater(p.y, q.y) < area.y ||
           lesser(p.y, q.y) > rect_bottom(area);
}

void strokes_line(Strokes *strokes, StrokePoint to) {
    const StrokePoint from = strokes->pen;
    const Rect area = strokes->area;
    strokes->pen = to;
    if (strokes->pen_is_joined && rect_contains(area, (ScreenPoint){to.x, to.y})) {
        add_segment(strokes, from, to);
        return;
    }
    double enter = 0, leave = 1;
    const bool shows = !on_one_side(area, from, to) && clip_to(area, from, to, &enter, &leave);
    if (shows) add_segment(strokes, between(area, from, to, enter), between(area, from, to, leave));
    strokes->pen_is_joined &= shows && leave == 1;
}

void strokes_dot(Strokes *strokes, ScreenPoint center, double radius, Color color) {
    strokes_begin(strokes, color);
    strokes_move(strokes, stroke_point(center, radius, 1));
    strokes_line(strokes, stroke_point(center, radius, 1));
}

void strokes_dashes(Strokes *strokes, ScreenPoint from, ScreenPoint to, double radius, double dash,
                    Color color) {
    const StrokePoint start = stroke_point(from, radius, 1), end = stroke_point(to, radius, 1);
    double enter = 0, leave = 1;
    if (!clip_to(strokes->area, start, end, &enter, &leave)) return;
    const StrokePoint first = between(strokes->area, start, end, enter),
                      last = between(strokes->area, start, end, leave);
    const int32_t count = (int32_t)(hypot(last.x - first.x, last.y - first.y) / (2 * greater(dash, 1))) + 1;
    strokes_begin(strokes, color);
    for (int32_t i = 0; i < count; i++) {
        strokes_move(strokes, between(strokes->area, first, last, (i + 0.25) / count));
        strokes_line(strokes, between(strokes->area, first, last, (i + 0.75) / count));
    }
}
