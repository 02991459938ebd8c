#include "viewer/raster/typesetter.h"

#include <assert.h>

#include "formats/base/text.h"
#include "viewer/raster/desktop/text_runs.h"

struct Typesetter {
    Faces faces;
};

typedef struct {
    SDL_Surface *surface;
    int32_t ascent;
} RenderedRun;

Typesetter *typesetter_open(void) {
    Typesetter *typesetter = malloc(sizeof *typesetter);
    if (typesetter && faces_open(&typesetter->faces)) return typesetter;
    free(typesetter);
    return NULL;
}

void typesetter_close(Typesetter *typesetter) {
    faces_close(&typesetter->faces);
    free(typesetter);
}

static RenderedRun render_run(Typesetter *typesetter, const char *line, const TextRun *run, int32_t size_px,
                              FontWeight weight) {
    TTF_Font *face = faces_get(&typesetter->faces, weight, run->font, size_px);
    if (!face) return (RenderedRun){0};
    char part[TYPESETTER_LINE_BYTES];
    text_copy(part, run->length + 1, line + run->start);
    /* Older versions have only a setting for the whole process, which is the host game's to make. */
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    TTF_SetFontScriptName(face, run->script);
    TTF_SetFontDirection(face, run->right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
#endif
    /* A shaded surface's palette indices are the coverage itself. */
    const SDL_Color white = {255, 255, 255, 255}, black = {0, 0, 0, 255};
    return (RenderedRun){TTF_RenderUTF8_Shaded(face, part, white, black), TTF_FontAscent(face)};
}

static void paste_run(const TextImage *image, uint8_t *ink, const RenderedRun *run, int32_t left) {
    assert(left + run->surface->w <= image->width);
    for (int32_t y = 0; y < run->surface->h; y++) {
        const int32_t row = y + image->baseline - run->ascent;
        if (row < 0 || row >= image->height) continue;
        memcpy(ink + (size_t)row * (size_t)image->width + left,
               (const uint8_t *)run->surface->pixels + (size_t)y * (size_t)run->surface->pitch,
               (size_t)run->surface->w);
    }
}

void typesetter_draw(Typesetter *typesetter, const char *line, int32_t size_px, FontWeight weight,
                     TextImage *image, Arena *arena) {
    TextRun runs[MOST_TEXT_RUNS];
    RenderedRun rendered[MOST_TEXT_RUNS];
    /* No other font stands in for the icon font: it would spell the name out. */
    runs[0] = (TextRun){.length = strlen(line), .font = BUILT_IN_FONT, .script = "Latn"};
    const size_t count = weight == WEIGHT_ICONS ? 1 : text_runs_split(&typesetter->faces, weight, line, runs);
    image->width = 2 * image->margin;
    for (size_t i = 0; i < count; i++) {
        rendered[i] = render_run(typesetter, line, &runs[i], size_px, weight);
        if (rendered[i].surface) image->width += rendered[i].surface->w;
    }

    const size_t area = (size_t)image->width * (size_t)image->height;
    uint8_t *ink = arena_allocate(arena, area);
    if (ink) memset(ink, 0, area);
    int32_t left = image->margin;
    for (size_t i = 0; i < count; i++) {
        if (!rendered[i].surface) continue;
        if (ink) paste_run(image, ink, &rendered[i], left);
        left += rendered[i].surface->w;
        SDL_FreeSurface(rendered[i].surface);
    }
    image->ink = ink;
}
