/* A colour as 0xAARRGGBB with straight alpha. Zero, being invisible, stands for "none given". */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Color;

#define COLOR_NONE ((Color)0)
#define COLOR_OPAQUE(rgb) ((Color)(0xff000000U | (rgb)))

/* Reads `#rrggbb`. */
bool color_parse(const char *text, Color *color);
/* Multiplies the alpha by `opacity`, from 0 to 1. */
Color color_fade(Color color, double opacity);
Color color_mix(Color from, Color to, double share);
