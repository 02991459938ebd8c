/* Turns a line of text into coverage, through font fallback, and remembers the result. One thread at a time.
 */
#ifndef VIEWER_RASTER_FONTS_H
#define VIEWER_RASTER_FONTS_H

#include "formats/base/problems.h"
#include "viewer/raster/font_finder.h"

typedef struct Fonts Fonts;

typedef struct {
    int32_t width, height; /* with `margin` all round, which is room for the halo */
    int32_t margin;
    int32_t baseline; /* rows from the top */
    const uint8_t *ink, *halo;
} TextImage;

/* NULL if no font is installed, reported. */
Fonts *fonts_open(Problems *problems);
void fonts_close(Fonts *fonts);
/* Valid until the next call. NULL for an empty text, or when memory ran out. Control characters become
 * spaces. */
const TextImage *fonts_render(Fonts *fonts, const char *text, int32_t size_px, FontWeight weight,
                              bool with_halo);

#endif
