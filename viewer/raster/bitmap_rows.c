#include "viewer/raster/bitmap_rows.h"

#include "viewer/raster/bitmap.h"

#define WEIGHT_TO_256 (256 / ROW_FULL_WEIGHT)

void columns_add(Columns *columns, int32_t source, uint32_t weight) {
    const int32_t at = columns->count++;
    columns->sources[at] = (uint16_t)source;
    columns->weights[at] = (uint8_t)weight;
    columns->picks[at][0] = (uint8_t)(source - columns->sources[at & ~3]);
    columns->picks[at][1] = (uint8_t)(columns->picks[at][0] + 1);
    columns->negated_weights[at][0] = (int8_t)((int32_t)weight - ROW_FULL_WEIGHT);
    columns->negated_weights[at][1] = (int8_t)(-(int32_t)weight);
}

static void mix_portable(uint32_t *out, const uint32_t *upper, const uint32_t *lower, int32_t count,
                         uint32_t weight) {
    for (int32_t x = 0; x < count; x++) out[x] = pixel_between(upper[x], lower[x], weight * WEIGHT_TO_256);
}

static void lay_from(int32_t x, uint32_t *canvas, const uint32_t *source, const Columns *columns,
                     uint32_t opacity) {
    for (const int32_t count = columns->count; x < count; x++) {
        const uint32_t *pair = source + columns->sources[x];
        uint32_t pixel = pixel_between(pair[0], pair[1], columns->weights[x] * WEIGHT_TO_256);
        if (opacity < ROW_FULL_OPACITY) pixel = pixel_between(0, pixel, opacity);
        canvas[x] = pixel >= 0xff000000U ? pixel : pixel_over(canvas[x], pixel);
    }
}

static void lay_portable(uint32_t *canvas, const uint32_t *source, const Columns *columns, uint32_t opacity) {
    lay_from(0, canvas, source, columns, opacity);
}

RowPainter row_painter_portable(void) {
    return (RowPainter){mix_portable, lay_portable};
}

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i load(const void *pixels) {
    return _mm256_loadu_si256(pixels);
}

/* Weighs pairs of bytes, and scales the sums by `scale` / 256. Both come negated. */
AVX2 static inline __m256i weigh(__m256i pairs, __m256i weights, __m256i scale) {
    return _mm256_mulhrs_epi16(_mm256_maddubs_epi16(pairs, weights), scale);
}

AVX2 static void mix_avx2(uint32_t *out, const uint32_t *upper, const uint32_t *lower, int32_t count,
                          uint32_t weight) {
    const __m256i weights = _mm256_unpacklo_epi8(_mm256_set1_epi8((char)((int32_t)weight - ROW_FULL_WEIGHT)),
                                                 _mm256_set1_epi8((char)(-(int32_t)weight)));
    const __m256i whole = _mm256_set1_epi16(-256);
    int32_t x = 0;
    for (; x + 8 <= count; x += 8) {
        const __m256i above = load(upper + x), below = load(lower + x);
        const __m256i low = weigh(_mm256_unpacklo_epi8(above, below), weights, whole);
        const __m256i high = weigh(_mm256_unpackhi_epi8(above, below), weights, whole);
        _mm256_storeu_si256((void *)(out + x), _mm256_packus_epi16(low, high));
    }
    mix_portable(out + x, upper + x, lower + x, count - x, weight);
}

/* Four columns from `x`, with 16 bits to a channel. */
AVX2 static inline __m256i stretch_four(const uint32_t *source, const Columns *columns, int32_t x,
                                        __m256i scale) {
    const __m256i channel_by_channel =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    const __m256i for_each_channel =
        _mm256_setr_epi16(0x100, 0x100, 0x100, 0x100, 0x302, 0x302, 0x302, 0x302, 0x504, 0x504, 0x504, 0x504,
                          0x706, 0x706, 0x706, 0x706);
    const __m256i picks = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)columns->picks[x]));
    const __m256i weights =
        _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)columns->negated_weights[x]));
    const __m256i pairs = _mm256_permutevar8x32_epi32(load(source + columns->sources[x]), picks);
    return weigh(_mm256_shuffle_epi8(pairs, channel_by_channel),
                 _mm256_shuffle_epi8(weights, for_each_channel), scale);
}

AVX2 static inline __m256i over_four(const uint32_t *canvas, __m256i pixels) {
    const __m256i alphas =
        _mm256_broadcastsi128_si256(_mm_setr_epi16(0x706, 0x706, 0x706, 0x706, 0xf0e, 0xf0e, 0xf0e, 0xf0e));
    const __m256i rest = _mm256_sub_epi16(_mm256_set1_epi16(255), _mm256_shuffle_epi8(pixels, alphas));
    const __m256i under = _mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)canvas));
    const __m256i product = _mm256_add_epi16(_mm256_mullo_epi16(under, rest), _mm256_set1_epi16(128));
    return _mm256_add_epi16(pixels, _mm256_mulhi_epu16(product, _mm256_set1_epi16(257)));
}

AVX2 static void lay_avx2(uint32_t *canvas, const uint32_t *source, const Columns *columns,
                          uint32_t opacity) {
    const __m256i scale = _mm256_set1_epi16((short)(-(int32_t)opacity));
    int32_t x = 0;
    for (const int32_t count = columns->count; x + 8 <= count; x += 8) {
        const __m256i left = over_four(canvas + x, stretch_four(source, columns, x, scale));
        const __m256i right = over_four(canvas + x + 4, stretch_four(source, columns, x + 4, scale));
        const __m256i packed = _mm256_packus_epi16(left, right);
        _mm256_storeu_si256((void *)(canvas + x), _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0)));
    }
    lay_from(x, canvas, source, columns, opacity);
}

RowPainter row_painter_best(void) {
    return __builtin_cpu_supports("avx2") ? (RowPainter){mix_avx2, lay_avx2} : row_painter_portable();
}
#else
RowPainter row_painter_best(void) {
    return row_painter_portable();
}
#endif
