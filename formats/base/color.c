#include "formats/base/color.h"

#include <stdlib.h>
#include <string.h>

#include "formats/base/geometry.h"

bool color_parse(const char *text, Color *color) {
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) return false;
    *color = COLOR_OPAQUE((uint32_t)strtoul(text + 1, NULL, 16));
    return true;
}

Color color_fade(Color color, double opacity) {
    return (color & 0xffffffU) | (uint32_t)((color >> 24) * clamp(opacity, 0, 1) + 0.5) << 24;
}

Color color_mix(Color from, Color to, double share) {
    Color mixed = 0;
    for (int32_t shift = 0; shift < 32; shift += 8) {
        mixed |= (uint32_t)(lerp((from >> shift) & 0xff, (to >> shift) & 0xff, clamp(share, 0, 1)) + 0.5)
                 << shift;
    }
    return mixed;
}
