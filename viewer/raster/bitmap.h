/* An image in memory: 0xAARRGGBB with the colours already multiplied by the alpha. */
#pragma once

#include <stddef.h>

#include "formats/base/color.h"

typedef struct {
    uint32_t *pixels; /* rows with no gap between them; NULL for no bitmap */
    int32_t width, height;
} Bitmap;

/* It starts clear. False when memory ran out. */
bool bitmap_create(Bitmap *bitmap, int32_t width, int32_t height);
void bitmap_free(Bitmap *bitmap);
/* Half as wide and high, rounded up. */
bool bitmap_halve(const Bitmap *bitmap, Bitmap *half);
/* For pixels as they were decoded. Those of the colour `transparent` become clear. */
void bitmap_multiply_by_alpha(const Bitmap *bitmap, Color transparent);

static inline uint32_t *bitmap_row(const Bitmap *bitmap, int32_t y) {
    return bitmap->pixels + (size_t)y * (size_t)bitmap->width;
}

/* Every channel times `share` / 255, rounded. */
static inline uint32_t pixel_scale(uint32_t pixel, uint32_t share) {
    uint32_t even = (pixel & 0xff00ffU) * share + 0x800080U,
             odd = (pixel >> 8 & 0xff00ffU) * share + 0x800080U;
    even = (even + (even >> 8 & 0xff00ffU)) >> 8 & 0xff00ffU;
    odd = (odd + (odd >> 8 & 0xff00ffU)) & 0xff00ff00U;
    return even | odd;
}

/* `weight` / 256 of the way from `from` to `to`. */
static inline uint32_t pixel_between(uint32_t from, uint32_t to, uint32_t weight) {
    const uint32_t rest = 256 - weight;
    const uint32_t even = (from & 0xff00ffU) * rest + (to & 0xff00ffU) * weight + 0x800080U;
    const uint32_t odd = (from >> 8 & 0xff00ffU) * rest + (to >> 8 & 0xff00ffU) * weight + 0x800080U;
    return (even >> 8 & 0xff00ffU) | (odd & 0xff00ff00U);
}

static inline uint32_t pixel_over(uint32_t under, uint32_t over) {
    return over + pixel_scale(under, 255 - (over >> 24));
}
