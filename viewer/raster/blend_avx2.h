/* pixel_blend, eight pixels at a time, for the files that hold vector loops. */
#pragma once

#include "viewer/raster/blend.h"

#if BLEND_HAS_AVX2
#include <immintrin.h>

/* The colour with each channel in 16 bits, as blend_eight takes it. */
AVX2_FUNCTION static inline __m256i blend_spread(Color color) {
    return _mm256_unpacklo_epi8(_mm256_set1_epi32((int)COLOR_OPAQUE(color)), _mm256_setzero_si256());
}

AVX2_FUNCTION static inline __m256i blend_channels(__m256i under, __m256i over, __m256i weight) {
    const __m256i share = _mm256_add_epi16(weight, _mm256_srli_epi16(weight, 7));
    const __m256i moved = _mm256_mullo_epi16(_mm256_sub_epi16(over, under), share);
    const __m256i base = _mm256_or_si256(_mm256_slli_epi16(under, 8), _mm256_set1_epi16(128));
    return _mm256_srli_epi16(_mm256_add_epi16(base, moved), 8);
}

/* `weights` holds one byte for each pixel, the first lowest. */
AVX2_FUNCTION static inline void blend_eight(uint32_t *pixels, uint64_t weights, __m256i spread_color) {
    const int64_t each_channel = 0x0001000100010001, high_bytes_zero = (int64_t)0x8000800080008000U;
    const __m256i pick_low =
        _mm256_setr_epi64x(high_bytes_zero, high_bytes_zero + each_channel,
                           high_bytes_zero + 4 * each_channel, high_bytes_zero + 5 * each_channel);
    const __m256i pick_high = _mm256_add_epi16(pick_low, _mm256_set1_epi16(2));
    const __m256i all = _mm256_set1_epi64x((int64_t)weights), zero = _mm256_setzero_si256();
    const __m256i under = _mm256_loadu_si256((const __m256i *)pixels);
    const __m256i low =
        blend_channels(_mm256_unpacklo_epi8(under, zero), spread_color, _mm256_shuffle_epi8(all, pick_low));
    const __m256i high =
        blend_channels(_mm256_unpackhi_epi8(under, zero), spread_color, _mm256_shuffle_epi8(all, pick_high));
    _mm256_storeu_si256((__m256i *)pixels, _mm256_packus_epi16(low, high));
}
#endif
