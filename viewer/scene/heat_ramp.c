#include "viewer/scene/heat_ramp.h"

#include "formats/base/geometry.h"

/* A little above the map's floor, so that the first shade already shows. */
#define DARKEST 0.32
#define FADE_IN_SHARE 0.16
#define MOST_OPACITY 0.94

static uint32_t encode_srgb(double linear) {
    linear = clamp(linear, 0, 1);
    const double encoded = linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (uint32_t)(encoded * 255 + 0.5);
}

static Color from_oklch(double lightness, double chroma, double hue_deg) {
    const double a = chroma * cos(radians(hue_deg)), b = chroma * sin(radians(hue_deg));
    const double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    const uint32_t red = encode_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s);
    const uint32_t green = encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s);
    const uint32_t blue = encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s);
    return COLOR_OPAQUE(red << 16 | green << 8 | blue);
}

static double opacity_at(double share) {
    const double risen = lesser(share / FADE_IN_SHARE, 1);
    return MOST_OPACITY * risen * risen * (3 - 2 * risen);
}

Color heat_ramp_rising(double share) {
    const double chroma = 0.095 + 0.09 * sin(PI * share);
    return color_fade(from_oklch(lerp(DARKEST, 0.96, share), chroma, lerp(280, 465, share)),
                      opacity_at(share));
}

Color heat_ramp_diverging(double share) {
    const double size = fabs(share), chroma = 0.03 + 0.11 * sin(PI * 0.72 * size);
    const double hue_deg = share < 0 ? lerp(262, 228, size) : lerp(36, 72, size);
    return color_fade(from_oklch(lerp(DARKEST, 0.86, size), chroma, hue_deg), opacity_at(size));
}
