/* Draws a line of text in any script. Everything is in pixels. One thread at a time for each Fonts. */
#pragma once

#include "viewer/raster/canvas.h"
#include "viewer/raster/fonts.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } TextAlign;

typedef struct {
    double size;
    Color color;
    FontWeight weight;
    TextAlign align;
    bool halo;    /* a dark edge, for text on the map */
    bool tabular; /* every digit as wide as the next, so that a running clock holds still */
} TextStyle;

double text_width(Fonts *fonts, const char *text, TextStyle style);
/* Centred in the height of `box`, and shortened with an ellipsis if wider. Returns the width drawn. */
double text_draw(const Canvas *canvas, Fonts *fonts, Rect box, const char *text, TextStyle style);
/* Breaks at spaces into as many lines as fit, from the top of `box`, and returns the height used.
 * With no canvas it only measures. */
double text_draw_wrapped(const Canvas *canvas, Fonts *fonts, Rect box, const char *text, TextStyle style);

/* An icon that any thread can draw, for as long as its fonts are held. */
typedef struct {
    TextImage image;
    double x, baseline;
    Color color;
} Glyph;

/* The two halves of glyph_draw. */
bool glyph_place(Glyph *glyph, Fonts *fonts, ScreenPoint center, const char *name, TextStyle style);
void glyph_lay(const Glyph *glyph, const Canvas *canvas);
/* Draws the Material icon of that name in a square of `style.size`. False if there is no such icon. With no
 * canvas it only answers. */
bool glyph_draw(const Canvas *canvas, Fonts *fonts, ScreenPoint center, const char *name, TextStyle style);
