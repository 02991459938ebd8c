/* The rectangles and circles of shapes.h, all as one rounded box covered by distance from its edge. */
#include "viewer/raster/shapes.h"

#include "formats/base/geometry.h"
#include "viewer/raster/blend.h"

typedef struct {
    ScreenPoint center;
    double half_width, half_height, radius;
    double thickness; /* infinite when filled */
} RoundedBox;

static RoundedBox make_box(Rect rect, double radius, double thickness) {
    const double half_width = rect.width / 2, half_height = rect.height / 2;
    return (RoundedBox){rect_center(rect), half_width, half_height,
                        clamp(radius, 0, lesser(half_width, half_height)), thickness};
}

static inline double coverage(const RoundedBox *box, double x, double y) {
    const double across = fabs(x - box->center.x) - box->half_width + box->radius;
    const double down = fabs(y - box->center.y) - box->half_height + box->radius;
    const double outside =
        (across > 0 && down > 0 ? sqrt(across * across + down * down) : greater(across, down)) - box->radius;
    return clamp(0.5 - outside, 0, 1) - clamp(0.5 - outside - box->thickness, 0, 1);
}

/* How far from the middle the box reaches in the row at `y`, once shrunk by `inset`. */
static double reach_in_row(const RoundedBox *box, double y, double inset) {
    const double down = greater(fabs(y - box->center.y) - box->half_height + box->radius, 0);
    const double corner = box->radius - inset;
    if (corner <= down) return box->half_width - greater(box->radius, inset);
    return box->half_width - box->radius + sqrt(corner * corner - down * down);
}

static int32_t column(double x, int32_t least, int32_t most) {
    return (int32_t)clamp(x, least, most);
}

static void draw_row(const RoundedBox *box, uint32_t *row, double y, PixelBox bounds, Color color) {
    const double alpha = color >> 24, outer = reach_in_row(box, y, -1);
    const double inner = greater(reach_in_row(box, y, isinf(box->thickness) ? 1 : box->thickness + 1), 0);
    const int32_t left = column(box->center.x - outer, bounds.left, bounds.right);
    const int32_t right = column(box->center.x + outer + 1, left, bounds.right);
    const int32_t flat_left = column(box->center.x - inner + 1, left, right);
    const int32_t flat_right = column(box->center.x + inner, flat_left, right);
    for (int32_t x = left; x < right; x++) {
        if (x == flat_left && flat_right > flat_left) {
            const uint32_t weight = (uint32_t)(coverage(box, box->center.x, y) * alpha + 0.5);
            blend_span(row + x, (size_t)(flat_right - flat_left), color, weight);
            x = flat_right - 1;
        } else {
            row[x] = pixel_blend(row[x], color, (uint32_t)(coverage(box, x + 0.5, y) * alpha + 0.5));
        }
    }
}

void shape_outline(const Canvas *canvas, Rect rect, double radius, double thickness, Color color) {
    const PixelBox bounds = canvas_touched(canvas, rect);
    if (!(rect.width > 0 && rect.height > 0) || pixel_box_is_empty(bounds)) return;
    const RoundedBox box = make_box(rect, radius, thickness);
    for (int32_t y = bounds.top; y < bounds.bottom; y++)
        draw_row(&box, canvas_row(canvas, y), y + 0.5, bounds, color);
}

void shape_rounded(const Canvas *canvas, Rect rect, double radius, Color color) {
    shape_outline(canvas, rect, radius, INFINITY, color);
}

void shape_rect(const Canvas *canvas, Rect rect, Color color) {
    shape_rounded(canvas, rect, 0, color);
}

void shape_disc(const Canvas *canvas, ScreenPoint center, double radius, Color color) {
    shape_rounded(canvas, rect_around(center, 2 * radius, 2 * radius), radius, color);
}

void shape_ring(const Canvas *canvas, ScreenPoint center, double radius, double thickness, Color color) {
    shape_outline(canvas, rect_around(center, 2 * radius, 2 * radius), radius, thickness, color);
}

void shape_round_off(const Canvas *canvas, Rect rect, double radius, Color color) {
    const Canvas inside = canvas_clipped(canvas, rect);
    shape_outline(&inside, rect_inset(rect, -radius, -radius), 2 * radius, radius, color);
}

void shape_glow(const Canvas *canvas, ScreenPoint center, double radius, Color color, double rim_opacity) {
    if (!(radius > 0)) return;
    const PixelBox bounds = canvas_touched(canvas, rect_around(center, 2 * radius, 2 * radius));
    const double alpha = color >> 24, per_squared = 1 / (radius * radius);
    for (int32_t y = bounds.top; y < bounds.bottom; y++) {
        uint32_t *row = canvas_row(canvas, y);
        const double down = y + 0.5 - center.y;
        for (int32_t x = bounds.left; x < bounds.right; x++) {
            const double across = x + 0.5 - center.x;
            const double inside = 1 - (across * across + down * down) * per_squared;
            if (inside <= 0) continue;
            const double opacity = lerp(rim_opacity, 1, inside * inside) * lesser(inside * radius / 2, 1);
            row[x] = pixel_blend(row[x], color, (uint32_t)(opacity * alpha + 0.5));
        }
    }
}
