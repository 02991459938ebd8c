/* Pixels in memory, and places on them. Pixel (0, 0) covers the square from (0, 0) to (1, 1), y down. */
#pragma once

#include "formats/base/color.h"
#include "formats/base/problems.h"

typedef struct {
    double x, y;
} ScreenPoint;

typedef struct {
    double x, y, width, height;
} Rect;

/* Whole pixels: `left` and `top` are in, `right` and `bottom` are out. */
typedef struct {
    int32_t left, top, right, bottom;
} PixelBox;

/* Opaque 0xffRRGGBB pixels. A copy of the struct is another view of the same pixels with its own clip. */
typedef struct {
    uint32_t *pixels;
    int32_t width, height;
    size_t stride; /* in pixels */
    PixelBox clip; /* nothing is drawn outside it */
} Canvas;

/* The pixels start undefined. False when memory ran out. */
bool canvas_create(Canvas *canvas, int32_t width, int32_t height);
/* Keeps the pixels if the size is the same, else creates it anew. */
bool canvas_resize(Canvas *canvas, int32_t width, int32_t height);
void canvas_free(Canvas *canvas);
Canvas canvas_clipped(const Canvas *canvas, Rect area);
void canvas_clear(const Canvas *canvas, Color color);
/* Copies all of `from` with its corner at (left, top). */
void canvas_copy(const Canvas *canvas, const Canvas *from, int32_t left, int32_t top);
/* The same, with an opacity from 0 to 1. */
void canvas_overlay(const Canvas *canvas, const Canvas *from, int32_t left, int32_t top, double opacity);

/* The pixels inside the clip that `area` touches. */
PixelBox canvas_touched(const Canvas *canvas, Rect area);

static inline bool pixel_box_is_empty(PixelBox box) {
    return box.left >= box.right || box.top >= box.bottom;
}

static inline uint32_t *canvas_row(const Canvas *canvas, int32_t y) {
    return canvas->pixels + (size_t)y * canvas->stride;
}

static inline Rect canvas_rect(const Canvas *canvas) {
    return (Rect){0, 0, canvas->width, canvas->height};
}

/* `over`'s colour laid on `under` with a weight from 0 to 255. On a clear canvas, whose pixels start as 0,
 * the result is premultiplied. */
static inline uint32_t pixel_blend(uint32_t under, uint32_t over, uint32_t weight) {
    const uint32_t share = weight + (weight >> 7), rest = 256 - share;
    const uint32_t red_blue = ((over & 0xff00ffU) * share + (under & 0xff00ffU) * rest + 0x800080U) >> 8;
    const uint32_t alpha_green =
        ((over >> 8 & 0xffU) | 0xff0000U) * share + (under >> 8 & 0xff00ffU) * rest + 0x800080U;
    return (red_blue & 0xff00ffU) | (alpha_green & 0xff00ff00U);
}

static inline uint32_t pixel_swap_red_and_blue(uint32_t pixel) {
    return (pixel & 0xff00ff00U) | (pixel >> 16 & 0xffU) | (pixel & 0xffU) << 16;
}

static inline double rect_right(Rect rect) {
    return rect.x + rect.width;
}

static inline double rect_bottom(Rect rect) {
    return rect.y + rect.height;
}

static inline ScreenPoint rect_center(Rect rect) {
    return (ScreenPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline Rect rect_inset(Rect rect, double across, double down) {
    return (Rect){rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down};
}

static inline Rect rect_around(ScreenPoint center, double width, double height) {
    return (Rect){center.x - width / 2, center.y - height / 2, width, height};
}

static inline bool rect_contains(Rect rect, ScreenPoint point) {
    return point.x >= rect.x && point.x < rect_right(rect) && point.y >= rect.y &&
           point.y < rect_bottom(rect);
}

static inline bool rect_overlaps(Rect p, Rect q) {
    return p.x < rect_right(q) && q.x < rect_right(p) && p.y < rect_bottom(q) && q.y < rect_bottom(p);
}

static inline bool rect_overlaps_any(Rect rect, const Rect *others, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (rect_overlaps(rect, others[i])) return true;
    }
    return false;
}

/* These cut a strip off one side of `*rect` and return it. */
Rect rect_take_left(Rect *rect, double width);
Rect rect_take_right(Rect *rect, double width);
Rect rect_take_top(Rect *rect, double height);
Rect rect_take_bottom(Rect *rect, double height);
