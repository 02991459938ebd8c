/* The fonts that text is set in, and their faces at each size. Font 0 is the built-in one of each weight. The
 * system's follow, and are not looked for until a character needs one. */
#pragma once

#include <SDL_ttf.h>

#include "formats/base/lookup.h"
#include "viewer/raster/desktop/font_finder.h"

#define BUILT_IN_FONT 0

typedef struct {
    FontFinder *finder;
    bool has_looked;
    ARRAY(TTF_Font *) open; /* one for each size, since resizing a font drops its glyphs */
    Lookup by_key;
} Faces;

/* False if SDL_ttf cannot start, and then there is nothing to close. */
bool faces_open(Faces *faces);
void faces_close(Faces *faces);
/* The best font of this weight that has the character; the built-in one if none has it. */
int32_t faces_choose(Faces *faces, FontWeight weight, uint32_t code_point);
bool faces_cover(Faces *faces, FontWeight weight, int32_t font, uint32_t code_point);
/* Valid until the next call on `faces`. NULL if it cannot be opened. */
TTF_Font *faces_get(Faces *faces, FontWeight weight, int32_t font, int32_t size_px);
