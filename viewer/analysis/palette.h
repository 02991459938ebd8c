/* Colours that tell teams and groups apart on a dark background. */
#pragma once

#include <stddef.h>

#include "formats/base/color.h"

#define PALETTE_SIZE 10

/* Repeats after PALETTE_SIZE. Neighbours differ in lightness as well as hue, for colour-blind eyes. */
static inline Color palette_color(size_t index) {
    static const uint32_t RGB[PALETTE_SIZE] = {0xff9f43, 0x56b4e9, 0xf5ee8c, 0xd670b0, 0x1fb893,
                                               0xf2f4f8, 0xe8583a, 0x7d7dff, 0xa5f0dc, 0xb39a5e};
    return COLOR_OPAQUE(RGB[index % PALETTE_SIZE]);
}
