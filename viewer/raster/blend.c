#include "viewer/raster/blend.h"

#include <string.h>

#include "viewer/raster/bitmap.h"
#include "viewer/raster/blend_avx2.h"
#include "viewer/raster/blend_wasm.h"
#include "viewer/raster/canvas.h"

#if BLEND_HAS_AVX2
bool blend_has_vectors(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

/* These do whole groups of eight, and return how many pixels that was. */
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

/* Each 16-bit channel times its share of 255, rounded as pixel_scale does. */
AVX2_FUNCTION static inline __m256i scale_channels(__m256i channels, __m256i shares) {
    const __m256i product = _mm256_add_epi16(_mm256_mullo_epi16(channels, shares), _mm256_set1_epi16(128));
    return _mm256_mulhi_epu16(product, _mm256_set1_epi16(257));
}

AVX2_FUNCTION static size_t premultiplied_in_groups(uint32_t *pixels, const uint32_t *over, size_t count) {
    const __m256i low_bytes = _mm256_set1_epi16(0xff);
    for (size_t i = 0; i + 8 <= count; i += 8) {
        const __m256i top = _mm256_loadu_si256((const __m256i *)(over + i));
        const __m256i under = _mm256_loadu_si256((const __m256i *)(pixels + i));
        const __m256i alpha = _mm256_srli_epi32(top, 24);
        const __m256i rest =
            _mm256_xor_si256(_mm256_or_si256(alpha, _mm256_slli_epi32(alpha, 16)), low_bytes);
        const __m256i even = scale_channels(_mm256_and_si256(under, low_bytes), rest);
        const __m256i odd = scale_channels(_mm256_srli_epi16(under, 8), rest);
        _mm256_storeu_si256((__m256i *)(pixels + i),
                            _mm256_add_epi32(top, _mm256_or_si256(even, _mm256_slli_epi16(odd, 8))));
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

#if !BLEND_HAS_AVX2
#define premultiplied_in_groups(...) 0
#endif

void blend_premultiplied(uint32_t *restrict pixels, const uint32_t *restrict over, size_t count) {
    const size_t done = blend_has_vectors() ? premultiplied_in_groups(pixels, over, count) : 0;
    for (size_t i = done; i < count; i++) pixels[i] = pixel_over(pixels[i], over[i]);
}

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
