/* Finds installed fonts. The only user of fontconfig. */
#pragma once

#include "formats/platform/path.h"
#include "viewer/raster/typesetter.h"

#define NO_ICON_FONT (-1)

typedef struct FontFinder FontFinder;

/* NULL if there are no fonts at all. */
FontFinder *font_finder_open(void);
void font_finder_close(FontFinder *finder);
/* The best font of this weight that has the character, as a number from 0; 0 too if none has it. */
int32_t font_finder_choose(const FontFinder *finder, FontWeight weight, uint32_t code_point);
bool font_finder_covers(const FontFinder *finder, FontWeight weight, int32_t font, uint32_t code_point);
/* The icon font, as a number for WEIGHT_ICONS, or NO_ICON_FONT. */
int32_t font_finder_icons(const FontFinder *finder);
/* Where that font is: its file, and its index among the faces there. */
Path font_finder_file(const FontFinder *finder, FontWeight weight, int32_t font, int32_t *face_index);
