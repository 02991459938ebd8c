#include "viewer/raster/bitmap.h"

#include <stdlib.h>

bool bitmap_create(Bitmap *bitmap, int32_t width, int32_t height) {
    *bitmap = (Bitmap){calloc((size_t)width * (size_t)height, sizeof *bitmap->pixels), width, height};
    return bitmap->pixels != NULL;
}

void bitmap_free(Bitmap *bitmap) {
    free(bitmap->pixels);
    *bitmap = (Bitmap){0};
}

static uint32_t average(uint32_t p, uint32_t q, uint32_t r, uint32_t s) {
    const uint32_t mask = 0xff00ffU, half = 0x20002U;
    const uint32_t even = (p & mask) + (q & mask) + (r & mask) + (s & mask) + half;
    const uint32_t odd = (p >> 8 & mask) + (q >> 8 & mask) + (r >> 8 & mask) + (s >> 8 & mask) + half;
    return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

bool bitmap_halve(const Bitmap *bitmap, Bitmap *half) {
    if (!bitmap_create(half, (bitmap->width + 1) / 2, (bitmap->height + 1) / 2)) return false;
    for (int32_t y = 0; y < half->height; y++) {
        const uint32_t *upper = bitmap_row(bitmap, 2 * y);
        const uint32_t *lower = 2 * y + 1 < bitmap->height ? bitmap_row(bitmap, 2 * y + 1) : upper;
        uint32_t *out = bitmap_row(half, y);
        for (int32_t left = 0, last = bitmap->width - 1; left <= last; left += 2) {
            const int32_t right = left + (left < last);
            *out++ = average(upper[left], upper[right], lower[left], lower[right]);
        }
    }
    return true;
}

void bitmap_multiply_by_alpha(const Bitmap *bitmap, Color transparent) {
    for (uint32_t *pixel = bitmap->pixels, *end = bitmap_row(bitmap, bitmap->height); pixel < end; pixel++) {
        if (*pixel == transparent) *pixel = 0;
        if (*pixel < 0xff000000U) *pixel = pixel_scale(*pixel | 0xff000000U, *pixel >> 24);
    }
}
