/* Lines of text as coverage, remembered. One thread at a time for each Fonts. */
#pragma once

#include "formats/base/problems.h"
#include "viewer/raster/typesetter.h"

typedef struct Fonts Fonts;

/* NULL when memory ran out, reported. */
Fonts *fonts_open(Problems *problems);
void fonts_close(Fonts *fonts);
/* Valid until the next call. NULL for an empty text, or when memory ran out. Control characters become
 * spaces. */
const TextImage *fonts_render(Fonts *fonts, const char *text, int32_t size_px, FontWeight weight,
                              bool with_halo);
/* While it is held, the pixels of every image stay valid, though the TextImage itself does not. */
void fonts_hold(Fonts *fonts, bool is_held);
