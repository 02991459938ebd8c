#include "viewer/raster/fonts.h"

#include <SDL_ttf.h>

#include "formats/base/lookup.h"
#include "viewer/raster/text_runs.h"

#define LINE_BYTES 600 /* more than fits any screen */
#define CACHE_BYTES ((size_t)24 * 1024 * 1024)
#define MOST_OPEN_FACES 96

struct Fonts {
    FontFinder *finder;
    ARRAY(TTF_Font *) faces; /* one for each size, since resizing a font drops its glyphs */
    Lookup face_by_key;
    Names keys;
    ARRAY(TextImage) images; /* numbered as `keys` is */
    Arena coverage;
    size_t cached_bytes;
};

typedef struct {
    SDL_Surface *surface;
    int32_t ascent;
} RenderedRun;

Fonts *fonts_open(Problems *problems) {
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (fonts) fonts->finder = font_finder_open();
    /* TTF_Init counts its callers, so a host game's own use of SDL_ttf outlives ours. */
    if (fonts && fonts->finder && TTF_Init() == 0) return fonts;
    if (fonts) font_finder_close(fonts->finder);
    free(fonts);
    problems_fail(problems, NULL, 0, "no font could be opened; install one, such as fonts-inter");
    return NULL;
}

static void forget_faces(Fonts *fonts) {
    for (size_t i = 0; i < fonts->faces.count; i++) TTF_CloseFont(fonts->faces.items[i]);
    ARRAY_FREE(fonts->faces);
    lookup_free(&fonts->face_by_key);
}

static void forget_images(Fonts *fonts) {
    names_free(&fonts->keys);
    ARRAY_FREE(fonts->images);
    arena_free(&fonts->coverage);
    fonts->cached_bytes = 0;
}

void fonts_close(Fonts *fonts) {
    if (!fonts) return;
    forget_images(fonts);
    forget_faces(fonts);
    TTF_Quit();
    font_finder_close(fonts->finder);
    free(fonts);
}

static TTF_Font *open_face(Fonts *fonts, FontWeight weight, int32_t font, int32_t size_px) {
    const uint64_t key = (uint64_t)font << 32 | (uint64_t)size_px << 8 | weight;
    const uint32_t known = lookup_get(&fonts->face_by_key, key);
    if (known != NO_INDEX) return fonts->faces.items[known];
    if (fonts->faces.count == MOST_OPEN_FACES) forget_faces(fonts);

    int32_t index = 0;
    const Path file = font_finder_file(fonts->finder, weight, font, &index);
    TTF_Font *face = ARRAY_RESERVE(fonts->faces, fonts->faces.count + 1)
                         ? TTF_OpenFontIndex(file.text, size_px, index)
                         : NULL;
    if (!face) return NULL;
    TTF_SetFontHinting(face, TTF_HINTING_LIGHT_SUBPIXEL);
    fonts->faces.items[fonts->faces.count++] = face;
    lookup_set(&fonts->face_by_key, key, (uint32_t)fonts->faces.count - 1);
    return face;
}

static RenderedRun render_run(Fonts *fonts, const char *line, const TextRun *run, int32_t size_px,
                              FontWeight weight) {
    TTF_Font *face = open_face(fonts, weight, run->font, size_px);
    if (!face) return (RenderedRun){0};
    char part[LINE_BYTES];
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
    for (int32_t y = 0; y < run->surface->h; y++) {
        const int32_t row = y + image->baseline - run->ascent;
        if (row < 0 || row >= image->height) continue;
        memcpy(ink + (size_t)row * (size_t)image->width + left,
               (const uint8_t *)run->surface->pixels + (size_t)y * (size_t)run->surface->pitch,
               (size_t)run->surface->w);
    }
}

static void spread_halo(const TextImage *image, uint8_t *halo) {
    const int32_t reach = image->margin, width = image->width;
    for (int32_t down = -reach; down <= reach; down++) {
        for (int32_t across = -reach; across <= reach; across++) {
            const int32_t fall = 256 - 200 * (across * across + down * down) / (reach * reach + 1);
            const int32_t offset = down * width + across;
            for (int32_t at = reach * (width + 1); fall > 0 && at < (image->height - reach) * width - reach;
                 at++) {
                const uint8_t spread = (uint8_t)(image->ink[at] * fall >> 8);
                halo[at + offset] = spread > halo[at + offset] ? spread : halo[at + offset];
            }
        }
    }
}

static TextImage compose(Fonts *fonts, const RenderedRun *runs, size_t count, int32_t size_px,
                         bool with_halo) {
    const int32_t margin = with_halo ? (size_px < 48 ? size_px / 12 + 1 : 5) : 0;
    TextImage image = {2 * margin, size_px * 7 / 4 + 2 * margin, margin, size_px * 5 / 4 + margin, NULL,
                       NULL};
    for (size_t i = 0; i < count; i++) image.width += runs[i].surface ? runs[i].surface->w : 0;
    const size_t area = (size_t)image.width * (size_t)image.height, bytes = with_halo ? 2 * area : area;
    uint8_t *ink = arena_allocate(&fonts->coverage, bytes);
    if (!ink) return image;
    memset(ink, 0, bytes);
    fonts->cached_bytes += bytes;
    int32_t left = margin;
    for (size_t i = 0; i < count; i++) {
        if (!runs[i].surface) continue;
        paste_run(&image, ink, &runs[i], left);
        left += runs[i].surface->w;
    }
    image.ink = ink;
    image.halo = with_halo ? ink + area : NULL;
    if (with_halo) spread_halo(&image, ink + area);
    return image;
}

static void clean_line(char line[LINE_BYTES], const char *text) {
    const size_t length = strlen(text);
    size_t used = 0;
    for (size_t at = 0; at < length && used + 5 < LINE_BYTES;) {
        uint32_t code_point = 0;
        const size_t step = utf8_decode(text + at, length - at, &code_point);
        used += utf8_encode(step == 0                     ? UTF8_REPLACEMENT
                            : utf8_is_control(code_point) ? ' '
                                                          : code_point,
                            line + used);
        at += step > 0 ? step : 1;
    }
    line[used] = '\0';
}

static TextImage render_line(Fonts *fonts, const char *text, int32_t size_px, FontWeight weight,
                             bool with_halo) {
    char line[LINE_BYTES];
    TextRun runs[MOST_TEXT_RUNS];
    RenderedRun rendered[MOST_TEXT_RUNS];
    clean_line(line, text);
    const size_t count = text_runs_split(fonts->finder, weight, line, runs);
    for (size_t i = 0; i < count; i++) rendered[i] = render_run(fonts, line, &runs[i], size_px, weight);
    const TextImage image = compose(fonts, rendered, count, size_px, with_halo);
    for (size_t i = 0; i < count; i++) SDL_FreeSurface(rendered[i].surface);
    return image;
}

const TextImage *fonts_render(Fonts *fonts, const char *text, int32_t size_px, FontWeight weight,
                              bool with_halo) {
    if (!text || !text[0] || size_px < 1) return NULL;
    if (fonts->cached_bytes > CACHE_BYTES) forget_images(fonts);
    char key[LINE_BYTES] = {(char)('0' + weight * 2 + with_halo), (char)('0' + size_px / 64),
                            (char)('0' + size_px % 64)};
    text_copy(key + 3, sizeof key - 3, text);
    if (!ARRAY_RESERVE(fonts->images, fonts->images.count + 1)) return NULL;
    const uint32_t index = names_add(&fonts->keys, key);
    if (index == NO_INDEX) return NULL;
    if (index == fonts->images.count) {
        fonts->images.items[fonts->images.count++] = render_line(fonts, key + 3, size_px, weight, with_halo);
    }
    return fonts->images.items[index].ink ? &fonts->images.items[index] : NULL;
}
