#include "viewer/raster/blend.h"

#include <string.h>

#include "viewer/raster/blend_avx2.h"
#include "viewer/raster/blend_wasm.h"
#include "viewer/raster/canvas.h"

#if BLEND_HAS_AVX2
bool blend_has_vectors(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

/* Both do whole groups of eight, and return how many pixels that was. */
AVX2_FUNCTION static size_t span_in_groups(uint32_t *pixels, size_t count, Color color, uint32_t weight) {
    const __m256i spread = blend_spread(color);
    for (size_t i = 0; i + 8 <= count; i += 8) blend_eight(pixels + i, weight * 0x0101010101010101U, spread);
    return count & ~(size_t)7;
}

AVX2_FUNCTION static size_t weighted_in_groups(uint32_t *pixels, const uint8_t *weights, size_t count,
                                               Color color) {
    const __m256i spread = blend_spread(color);
    for (size_t i = 0; i + 8 <= count; i += 8) {
        uint64_t eight;
        memcpy(&eight, weights + i, sizeof eight);
        if (eight) blend_eight(pixels + i, eight, spread);
    }
    return count & ~(size_t)7;
}
#elif BLEND_HAS_WASM
bool blend_has_vectors(void) {
    return true;
}

static size_t span_in_groups(uint32_t *pixels, size_t count, Color color, uint32_t weight) {
    const v128_t spread = blend_spread(color);
    for (size_t i = 0; i + 4 <= count; i += 4) blend_four(pixels + i, weight * 0x01010101U, spread);
    return count & ~(size_t)3;
}

static size_t weighted_in_groups(uint32_t *pixels, const uint8_t *weights, size_t count, Color color) {
    const v128_t spread = blend_spread(color);
    for (size_t i = 0; i + 4 <= count; i += 4) {
        uint32_t four;
        memcpy(&four, weights + i, sizeof four);
        if (four) blend_four(pixels + i, four, spread);
    }
    return count & ~(size_t)3;
}
#else
bool blend_has_vectors(void) {
    return false;
}
#define span_in_groups(...) 0
#define weighted_in_groups(...) 0
#endif

void blend_span(uint32_t *pixels, size_t count, Color color, uint32_t weight) {
    if (weight == 255) {
        for (size_t i = 0; i < count; i++) pixels[i] = COLOR_OPAQUE(color);
    } else if (weight > 0) {
        const size_t done =
            count >= 8 && blend_has_vectors() ? span_in_groups(pixels, count, color, weight) : 0;
        for (size_t i = done; i < count; i++) pixels[i] = pixel_blend(pixels[i], color, weight);
    }
}

void blend_weighted(uint32_t *pixels, const uint8_t *weights, size_t count, Color color) {
    const size_t done =
        count >= 8 && blend_has_vectors() ? weighted_in_groups(pixels, weights, count, color) : 0;
    blend_weighted_portable(pixels + done, weights + done, count - done, color);
}

void blend_weighted_portable(uint32_t *pixels, const uint8_t *weights, size_t count, Color color) {
    for (size_t i = 0; i < count; i++) {
        if (weights[i]) pixels[i] = pixel_blend(pixels[i], color, weights[i]);
    }
}
