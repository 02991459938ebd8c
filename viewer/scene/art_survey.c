#include "viewer/scene/art_survey.h"

#include <stdlib.h>

#include "formats/base/geometry.h"

/* In levels of a channel. It lets through a JPEG's noise and the faint end of a shadow. */
#define FLAT_TOLERANCE 14

static bool are_alike(uint32_t p, uint32_t q) {
    for (int32_t shift = 0; shift < 32; shift += 8) {
        if (abs((int32_t)(p >> shift & 0xff) - (int32_t)(q >> shift & 0xff)) > FLAT_TOLERANCE) return false;
    }
    return true;
}

/* Clear, unless the corners agree on a colour. */
static uint32_t border_color(const Bitmap *bitmap) {
    const uint32_t *top = bitmap_row(bitmap, 0), *bottom = bitmap_row(bitmap, bitmap->height - 1);
    const int32_t last = bitmap->width - 1;
    const bool agree =
        are_alike(top[0], top[last]) && are_alike(top[0], bottom[0]) && are_alike(top[0], bottom[last]);
    return agree ? top[0] : 0;
}

static PixelBox find_art(const Bitmap *bitmap) {
    const uint32_t border = border_color(bitmap);
    PlaneBox box = PLANE_BOX_EMPTY;
    for (int32_t y = 0; y < bitmap->height; y++) {
        for (int32_t x = 0; x < bitmap->width; x++) {
            const uint32_t pixel = bitmap_row(bitmap, y)[x];
            if (!are_alike(pixel, border) && !are_alike(pixel, 0)) box = box_include(box, (PlanePoint){x, y});
        }
    }
    if (box_is_empty(box)) return (PixelBox){0, 0, bitmap->width, bitmap->height};
    return (PixelBox){(int32_t)box.min.a, (int32_t)box.min.b, (int32_t)box.max.a + 1, (int32_t)box.max.b + 1};
}

ArtSurvey art_survey(const Bitmap *bitmap) {
    const PixelBox art = find_art(bitmap);
    double light = 0, alpha = 0;
    for (int32_t y = art.top; y < art.bottom; y++) {
        for (int32_t x = art.left; x < art.right; x++) {
            const uint32_t pixel = bitmap_row(bitmap, y)[x];
            light += 0.3 * (pixel >> 16 & 0xff) + 0.59 * (pixel >> 8 & 0xff) + 0.11 * (pixel & 0xff);
            alpha += pixel >> 24;
        }
    }
    const double width = bitmap->width, height = bitmap->height;
    return (ArtSurvey){
        {art.left / width, art.top / height, (art.right - art.left) / width, (art.bottom - art.top) / height},
        light / greater(alpha, 1)};
}
