/* Colours as people type them. */
#pragma once

#include "formats/base/color.h"

typedef struct {
    char text[8];
} ColorText;

/* `#rrggbb`. */
ColorText color_spell(Color color);
/* A shade of `red`, `blue` and the like, in any case, that reads on a dark map. COLOR_NONE for other words.
 */
Color color_named(const char *name);
/* Reads such a name, or `#rrggbb` or `#rgb`. The `#` may be left off, since shells make much of it. */
bool color_parse_typed(const char *text, Color *color);
