/* What all drawing shares: fonts, threads and scratch memory. One thread uses a renderer at a time,
 * and several renderers may be at work at once. */
#pragma once

#include "formats/platform/platform.h"
#include "viewer/raster/fonts.h"
#include "viewer/raster/strokes.h"

#define RENDERER_MOST_THREADS 8

/* Told each text that a painter draws, and its box in points. */
typedef void TextListener(void *context, const char *text, Rect box);

typedef struct {
    Fonts *fonts;
    TextListener *text_listener; /* may be NULL */
    void *listener_context;
    Workers *workers;
    Strokes strokes;
    ARRAY(ScreenPoint) corners;
    StrokeMask masks[RENDERER_MOST_THREADS];
} Renderer;

/* Draws the part of a picture that lies in `band`'s clip. It may run on any thread, so it draws no text. */
typedef void BandTask(const void *context, const Canvas *band, StrokeMask *mask);

bool renderer_open(Renderer *renderer, Problems *problems);
void renderer_close(Renderer *renderer);
/* Splits the clip into bands that fit the processor's cache, and shares them among the threads. */
void renderer_in_bands(Renderer *renderer, const Canvas *canvas, BandTask *task, const void *context);
/* Draws `renderer->strokes`. */
void renderer_draw_strokes(Renderer *renderer, const Canvas *canvas);
