#include "viewer/raster/typesetter.h"

#include <SDL_ttf.h>
#include <assert.h>

#include "formats/base/lookup.h"
#include "formats/base/text.h"
#include "viewer/raster/desktop/text_runs.h"

#define MOST_OPEN_FACES 96

struct Typesetter {
    FontFinder *finder;
    ARRAY(TTF_Font *) faces; /* one for each size, since resizing a font drops its glyphs */
    Lookup face_by_key;
};

typedef struct {
    SDL_Surface *surface;
    int32_t ascent;
} RenderedRun;

/* SDL_ttf has one FreeType library for the process. Faces draw side by side, but open and close in turn. */
static SDL_SpinLock library_lock;

Typesetter *typesetter_open(void) {
    Typesetter *typesetter = calloc(1, sizeof *typesetter);
    if (!typesetter) return NULL;
    typesetter->finder = font_finder_open();
    /* TTF_Init counts its callers, so a host game's own use of SDL_ttf outlives ours. */
    SDL_AtomicLock(&library_lock);
    const bool is_ready = typesetter->finder && TTF_Init() == 0;
    SDL_AtomicUnlock(&library_lock);
    if (is_ready) return typesetter;
    font_finder_close(typesetter->finder);
    free(typesetter);
    return NULL;
}

static void forget_faces(Typesetter *typesetter) {
    SDL_AtomicLock(&library_lock);
    for (size_t i = 0; i < typesetter->faces.count; i++) TTF_CloseFont(typesetter->faces.items[i]);
    SDL_AtomicUnlock(&library_lock);
    ARRAY_FREE(typesetter->faces);
    lookup_free(&typesetter->face_by_key);
}

void typesetter_close(Typesetter *typesetter) {
    forget_faces(typesetter);
    SDL_AtomicLock(&library_lock);
    TTF_Quit();
    SDL_AtomicUnlock(&library_lock);
    font_finder_close(typesetter->finder);
    free(typesetter);
}

static TTF_Font *open_face(Typesetter *typesetter, FontWeight weight, int32_t font, int32_t size_px) {
    const uint64_t key = (uint64_t)font << 32 | (uint64_t)size_px << 8 | weight;
    const uint32_t known = lookup_get(&typesetter->face_by_key, key);
    if (known != NO_INDEX) return typesetter->faces.items[known];
    if (typesetter->faces.count == MOST_OPEN_FACES) forget_faces(typesetter);

    int32_t index = 0;
    const Path file = font_finder_file(typesetter->finder, weight, font, &index);
    if (!ARRAY_RESERVE(typesetter->faces, typesetter->faces.count + 1)) return NULL;
    SDL_AtomicLock(&library_lock);
    TTF_Font *face = TTF_OpenFontIndex(file.text, size_px, index);
    SDL_AtomicUnlock(&library_lock);
    if (!face) return NULL;
    TTF_SetFontHinting(face, TTF_HINTING_LIGHT_SUBPIXEL);
    typesetter->faces.items[typesetter->faces.count++] = face;
    lookup_set(&typesetter->face_by_key, key, (uint32_t)typesetter->faces.count - 1);
    return face;
}

static RenderedRun render_run(Typesetter *typesetter, const char *line, const TextRun *run, int32_t size_px,
                              FontWeight weight) {
    TTF_Font *face = open_face(typesetter, weight, run->font, size_px);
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

/* No other font stands in for the icon font: it would spell the name out. */
static size_t icon_run(const Typesetter *typesetter, const char *name, TextRun *run) {
    *run = (TextRun){.length = strlen(name), .font = font_finder_icons(typesetter->finder), .script = "Latn"};
    return run->font != NO_ICON_FONT;
}

void typesetter_draw(Typesetter *typesetter, const char *line, int32_t size_px, FontWeight weight,
                     TextImage *image, Arena *arena) {
    TextRun runs[MOST_TEXT_RUNS];
    RenderedRun rendered[MOST_TEXT_RUNS];
    const size_t count = weight == WEIGHT_ICONS ? icon_run(typesetter, line, runs)
                                                : text_runs_split(typesetter->finder, weight, line, runs);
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
