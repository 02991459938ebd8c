/* What a port supplies to draw text: fonts, fallback and shaping. One thread uses a typesetter at a time,
 * and several may be at work at once. */
#pragma once

#include <stdint.h>

#include "formats/base/arena.h"

#define TYPESETTER_LINE_BYTES 600 /* more than fits any screen */

/* WEIGHT_ICONS is Material Icons, in which the name of an icon is a ligature that draws it. */
typedef enum { WEIGHT_REGULAR, WEIGHT_BOLD, WEIGHT_ICONS, WEIGHT_COUNT } FontWeight;

typedef struct {
    int32_t width, height; /* with `margin` all round, which is room for the halo */
    int32_t margin;
    int32_t baseline; /* rows from the top */
    const uint8_t *ink, *halo;
} TextImage;

typedef struct Typesetter Typesetter;

/* NULL when memory ran out. */
Typesetter *typesetter_open(void);
void typesetter_close(Typesetter *typesetter);
/* `line` is valid UTF-8 without control characters. Given the image's height, margin and baseline, sets its
 * width and its ink: a byte of coverage for each pixel, in `arena`, or NULL when memory ran out. */
void typesetter_draw(Typesetter *typesetter, const char *line, int32_t size_px, FontWeight weight,
                     TextImage *image, Arena *arena);
