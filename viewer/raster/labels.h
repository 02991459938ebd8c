/* Text beside things on the map. Each label takes a free spot or is left out, so they never pile up. */
#pragma once

#include "viewer/raster/text.h"

#define MOST_LABELS 160

/* Start one each frame by filling in the first five fields. */
typedef struct {
    const Canvas *canvas;
    Fonts *fonts;
    Rect area;
    double scale;
    bool is_crowded; /* names need a backing to be read over so many trails */
    Rect taken[MOST_LABELS];
    size_t count;
} Labels;

/* Keeps later labels off `rect`. */
void labels_reserve(Labels *labels, Rect rect);
/* Both keep `clearance_px` away from `anchor`, and return whether there was room. */
bool labels_add_name(Labels *labels, const char *text, ScreenPoint anchor, double clearance_px, Color color);
bool labels_add_caption(Labels *labels, const char *text, ScreenPoint anchor, double clearance_px,
                        Color color);
