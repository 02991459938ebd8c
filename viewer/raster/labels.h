/* Text beside things on the map. Each label takes a free spot or is left out, so they never pile up. */
#pragma once

#include "viewer/raster/text.h"

#define MOST_LABELS 240
#define MOST_AVOIDED 160

/* Start one each frame by filling in the first five fields. */
typedef struct {
    const Canvas *canvas;
    Fonts *fonts;
    Rect area;
    double scale;
    bool is_crowded; /* names need a backing to be read over so many trails */
    Rect taken[MOST_LABELS], avoided[MOST_AVOIDED];
    size_t count, avoided_count;
} Labels;

/* Keeps later labels off `rect`. */
void labels_reserve(Labels *labels, Rect rect);
/* The same, but a name that finds no other spot may cover it. */
void labels_avoid(Labels *labels, Rect rect);
/* Whether `rect` lies in the area, and on nothing that is reserved. */
bool labels_is_free(const Labels *labels, Rect rect);

/* These keep `clearance_px` away from `anchor`. The first two return whether there was room. */
bool labels_add_name(Labels *labels, const char *text, ScreenPoint anchor, double clearance_px, Color color);
/* A lesser name, in smaller letters. */
bool labels_add_remark(Labels *labels, const char *text, ScreenPoint anchor, double clearance_px,
                       Color color);
/* On a lozenge, which moves farther out, on a line, if it must. Returns the square left for an icon if
 * `has_icon`, which is empty if there was no room. */
Rect labels_add_caption(Labels *labels, const char *text, bool has_icon, ScreenPoint anchor,
                        double clearance_px, Color color);
