#include "viewer/raster/desktop/faces.h"

#include "viewer/raster/desktop/built_in_fonts.h"

#define MOST_OPEN_FACES 96
#define ANY_SIZE 13

/* SDL_ttf has one FreeType library for the process. Faces draw side by side, but open and close in turn. */
static SDL_SpinLock library_lock;

bool faces_open(Faces *faces) {
    *faces = (Faces){0};
    /* TTF_Init counts its callers, so a host game's own use of SDL_ttf outlives ours. */
    SDL_AtomicLock(&library_lock);
    const bool is_ready = TTF_Init() == 0;
    SDL_AtomicUnlock(&library_lock);
    return is_ready;
}

static void forget_faces(Faces *faces) {
    SDL_AtomicLock(&library_lock);
    for (size_t i = 0; i < faces->open.count; i++) TTF_CloseFont(faces->open.items[i]);
    SDL_AtomicUnlock(&library_lock);
    ARRAY_FREE(faces->open);
    lookup_free(&faces->by_key);
}

void faces_close(Faces *faces) {
    forget_faces(faces);
    SDL_AtomicLock(&library_lock);
    TTF_Quit();
    SDL_AtomicUnlock(&library_lock);
    font_finder_close(faces->finder);
}

static TTF_Font *open_face(const Faces *faces, FontWeight weight, int32_t font, int32_t size_px) {
    if (font != BUILT_IN_FONT) {
        int32_t index = 0;
        const Path file = font_finder_file(faces->finder, weight, font - 1, &index);
        return TTF_OpenFontIndex(file.text, size_px, index);
    }
    const uint8_t *const bytes[WEIGHT_COUNT] = {font_regular, font_bold, font_icons};
    const size_t sizes[WEIGHT_COUNT] = {font_regular_size, font_bold_size, font_icons_size};
    return sizes[weight]
               ? TTF_OpenFontRW(SDL_RWFromConstMem(bytes[weight], (int)sizes[weight]), true, size_px)
               : NULL;
}

TTF_Font *faces_get(Faces *faces, FontWeight weight, int32_t font, int32_t size_px) {
    const uint64_t key = (uint64_t)font << 32 | (uint64_t)size_px << 8 | weight;
    const uint32_t known = lookup_get(&faces->by_key, key);
    if (known != NO_INDEX) return faces->open.items[known];
    if (faces->open.count == MOST_OPEN_FACES) forget_faces(faces);

    if (!ARRAY_RESERVE(faces->open, faces->open.count + 1)) return NULL;
    SDL_AtomicLock(&library_lock);
    TTF_Font *face = open_face(faces, weight, font, size_px);
    SDL_AtomicUnlock(&library_lock);
    if (!face) return NULL;
    TTF_SetFontHinting(face, TTF_HINTING_LIGHT_SUBPIXEL);
    faces->open.items[faces->open.count++] = face;
    lookup_set(&faces->by_key, key, (uint32_t)faces->open.count - 1);
    return face;
}

bool faces_cover(Faces *faces, FontWeight weight, int32_t font, uint32_t code_point) {
    if (font != BUILT_IN_FONT) return font_finder_covers(faces->finder, weight, font - 1, code_point);
    if (code_point < 0x80) return true;
    TTF_Font *face = faces_get(faces, weight, font, ANY_SIZE);
    return face && TTF_GlyphIsProvided32(face, code_point);
}

int32_t faces_choose(Faces *faces, FontWeight weight, uint32_t code_point) {
    if (faces_cover(faces, weight, BUILT_IN_FONT, code_point)) return BUILT_IN_FONT;
    if (!faces->has_looked) faces->finder = font_finder_open();
    faces->has_looked = true;
    const int32_t found = faces->finder ? font_finder_choose(faces->finder, weight, code_point) : NO_FONT;
    return found == NO_FONT ? BUILT_IN_FONT : found + 1;
}
