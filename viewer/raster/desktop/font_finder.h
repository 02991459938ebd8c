/* Finds installed fonts, for the characters that the built-in ones lack. A build has one of two:
 * fontconfig's, or one that looks through the folders of fonts itself. */
#pragma once

#include "formats/platform/path.h"
#include "viewer/raster/typesetter.h"

#define NO_FONT (-1)

typedef struct FontFinder FontFinder;

/* NULL if there are no fonts at all. */
FontFinder *font_finder_open(void);
void font_finder_close(FontFinder *finder);
/* The best font of this weight that has the character, as a number from 0, or NO_FONT. */
int32_t font_finder_choose(FontFinder *finder, FontWeight weight, uint32_t code_point);
/* These take a number that was chosen for the same weight. */
bool font_finder_covers(const FontFinder *finder, FontWeight weight, int32_t font, uint32_t code_point);
/* Where that font is: its file, and its index among the faces there. */
Path font_finder_file(const FontFinder *finder, FontWeight weight, int32_t font, int32_t *face_index);
