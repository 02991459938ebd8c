#include "viewer/raster/canvas.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "formats/base/geometry.h"

bool canvas_create(Canvas *canvas, int32_t width, int32_t height) {
    *canvas = (Canvas){0};
    uint32_t *pixels =
        width > 0 && height > 0 ? malloc((size_t)width * (size_t)height * sizeof *pixels) : NULL;
    if (pixels) *canvas = (Canvas){pixels, width, height, (size_t)width, {0, 0, width, height}};
    return pixels != NULL;
}

bool canvas_resize(Canvas *canvas, int32_t width, int32_t height) {
    if (canvas->pixels && canvas->width == width && canvas->height == height) return true;
    canvas_free(canvas);
    return canvas_create(canvas, width, height);
}

void canvas_free(Canvas *canvas) {
    free(canvas->pixels);
    *canvas = (Canvas){0};
}

PixelBox canvas_touched(const Canvas *canvas, Rect area) {
    assert(canvas->clip.left >= 0 && canvas->clip.right <= canvas->width);
    assert(canvas->clip.top >= 0 && canvas->clip.bottom <= canvas->height);
    const PixelBox clip = canvas->clip;
    const double left = clamp(area.x, clip.left, clip.right), top = clamp(area.y, clip.top, clip.bottom);
    const double right = clamp(rect_right(area), left, clip.right),
                 bottom = clamp(rect_bottom(area), top, clip.bottom);
    return (PixelBox){(int32_t)left, (int32_t)top, (int32_t)ceil(right), (int32_t)ceil(bottom)};
}

Canvas canvas_clipped(const Canvas *canvas, Rect area) {
    Canvas clipped = *canvas;
    clipped.clip = canvas_touched(canvas, area);
    return clipped;
}

void canvas_clear(const Canvas *canvas, Color color) {
    const PixelBox clip = canvas->clip;
    if (pixel_box_is_empty(clip)) return;
    uint32_t *first = canvas_row(canvas, clip.top) + clip.left;
    const size_t width = (size_t)(clip.right - clip.left);
    for (size_t x = 0; x < width; x++) first[x] = COLOR_OPAQUE(color);
    for (int32_t y = clip.top + 1; y < clip.bottom; y++) {
        memcpy(canvas_row(canvas, y) + clip.left, first, width * sizeof *first);
    }
}

void canvas_copy(const Canvas *canvas, const Canvas *from, int32_t left, int32_t top) {
    const PixelBox box = canvas_touched(canvas, (Rect){left, top, from->width, from->height});
    if (pixel_box_is_empty(box)) return;
    for (int32_t y = box.top; y < box.bottom; y++) {
        memcpy(canvas_row(canvas, y) + box.left, canvas_row(from, y - top) + (box.left - left),
               (size_t)(box.right - box.left) * sizeof(uint32_t));
    }
}

Rect rect_take_left(Rect *rect, double width) {
    const Rect strip = {rect->x, rect->y, clamp(width, 0, greater(rect->width, 0)), rect->height};
    rect->x += strip.width;
    rect->width -= strip.width;
    return strip;
}

Rect rect_take_right(Rect *rect, double width) {
    const double taken = clamp(width, 0, greater(rect->width, 0));
    rect->width -= taken;
    return (Rect){rect_right(*rect), rect->y, taken, rect->height};
}

Rect rect_take_top(Rect *rect, double height) {
    const Rect strip = {rect->x, rect->y, rect->width, clamp(height, 0, greater(rect->height, 0))};
    rect->y += strip.height;
    rect->height -= strip.height;
    return strip;
}

Rect rect_take_bottom(Rect *rect, double height) {
    const double taken = clamp(height, 0, greater(rect->height, 0));
    rect->height -= taken;
    return (Rect){rect->x, rect_bottom(*rect), rect->width, taken};
}

void canvas_overlay(const Canvas *canvas, const Canvas *from, int32_t left, int32_t top, double opacity) {
    const PixelBox box = canvas_touched(canvas, (Rect){left, top, from->width, from->height});
    const uint32_t weight = (uint32_t)(opacity * 255 + 0.5);
    for (int32_t y = box.top; y < box.bottom; y++) {
        uint32_t *row = canvas_row(canvas, y);
        for (int32_t x = box.left; x < box.right; x++)
            row[x] = pixel_blend(row[x], canvas_row(from, y - top)[x - left], weight);
    }
}
