#include "viewer/raster/renderer.h"

#include <assert.h>

/* Below this, waking another thread costs more than it saves. */
#define LEAST_PIXELS_TO_SHARE 200000

typedef struct {
    Renderer *renderer;
    const Canvas *canvas;
    BandTask *task;
    const void *context;
} BandJob;

bool renderer_open(Renderer *renderer, Problems *problems) {
    const size_t cores = platform_core_count();
    *renderer = (Renderer){.fonts = fonts_open(problems)};
    if (renderer->fonts)
        renderer->workers = workers_create(cores < RENDERER_MOST_THREADS ? cores : RENDERER_MOST_THREADS);
    return renderer->fonts != NULL;
}

void renderer_close(Renderer *renderer) {
    for (size_t i = 0; i < RENDERER_MOST_THREADS; i++) stroke_mask_free(&renderer->masks[i]);
    ARRAY_FREE(renderer->corners);
    strokes_free(&renderer->strokes);
    workers_destroy(renderer->workers);
    fonts_close(renderer->fonts);
    *renderer = (Renderer){0};
}

static void run_band(void *context, size_t index, size_t worker) {
    assert(worker < RENDERER_MOST_THREADS);
    const BandJob *job = context;
    Canvas band = *job->canvas;
    band.clip.top += (int32_t)index * STROKE_BAND_ROWS;
    if (band.clip.top + STROKE_BAND_ROWS < band.clip.bottom)
        band.clip.bottom = band.clip.top + STROKE_BAND_ROWS;
    job->task(job->context, &band, &job->renderer->masks[worker]);
}

void renderer_in_bands(Renderer *renderer, const Canvas *canvas, BandTask *task, const void *context) {
    if (pixel_box_is_empty(canvas->clip)) return;
    const int32_t rows = canvas->clip.bottom - canvas->clip.top;
    const bool is_large = (int64_t)rows * (canvas->clip.right - canvas->clip.left) >= LEAST_PIXELS_TO_SHARE;
    BandJob job = {renderer, canvas, task, context};
    workers_run(is_large ? renderer->workers : NULL, (size_t)(rows + STROKE_BAND_ROWS - 1) / STROKE_BAND_ROWS,
                run_band, &job);
}

static void draw_strokes(const void *strokes, const Canvas *band, StrokeMask *mask) {
    strokes_draw(strokes, band, mask);
}

void renderer_draw_strokes(Renderer *renderer, const Canvas *canvas) {
    if (renderer->strokes.pieces.count > 0)
        renderer_in_bands(renderer, canvas, draw_strokes, &renderer->strokes);
}
