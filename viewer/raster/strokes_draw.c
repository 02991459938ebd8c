/* Turns strokes into pixels: a stroke's segments raise weights in a mask, which is then blended
 * and wiped. A pixel's weight comes from its distance to the nearest point of a segment. */
#include "viewer/raster/strokes.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "viewer/raster/blend_avx2.h"
#include "viewer/raster/blend_wasm.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define GROUP 8

typedef struct {
    const Canvas *canvas;
    PixelBox box;
    uint8_t *weights; /* by canvas column and band row; a row has a group to spare */
    size_t stride;
    /* What the present stroke has touched: a range of rows, and of columns in each. */
    int32_t first_row, end_row;
    int32_t left[STROKE_BAND_ROWS], right[STROKE_BAND_ROWS];
} Band;

typedef struct {
    float x, y, dx, dy, inverse_length_squared;
    float edge, edge_change; /* the distance at which coverage ends */
    float weight, weight_change;
} Segment;

typedef void CoverRow(const Segment *segment, uint8_t *weights, int32_t left, int32_t right, float down);
typedef void BlendRow(uint32_t *pixels, uint8_t *weights, int32_t left, int32_t right, int32_t limit,
                      Color color);

ALWAYS_INLINE float least(float a, float b) {
    return a < b ? a : b;
}

ALWAYS_INLINE float most(float a, float b) {
    return a > b ? a : b;
}

/* The first pixel whose centre is past `position`, kept within [low, high]. */
ALWAYS_INLINE int32_t pixel_after(float position, int32_t low, int32_t high) {
    return (int32_t)least(most(position + 0.5F, (float)low), (float)high);
}

ALWAYS_INLINE void cover_segment(Band *band, const StrokeVertex *from, const StrokeVertex *to,
                                 CoverRow *cover_row) {
    const float reach = most(from->radius, to->radius) + 0.5F;
    const PixelBox box = band->box;
    const int32_t top = pixel_after(least(from->y, to->y) - reach, box.top, box.bottom);
    const int32_t bottom = pixel_after(most(from->y, to->y) + reach, box.top, box.bottom);
    const int32_t box_left = pixel_after(least(from->x, to->x) - reach, box.left, box.right);
    const int32_t box_right = pixel_after(most(from->x, to->x) + reach, box.left, box.right);
    if (top >= bottom || box_left >= box_right) return;

    const float dx = to->x - from->x, dy = to->y - from->y, length_squared = dx * dx + dy * dy;
    const Segment segment = {from->x,
                             from->y,
                             dx,
                             dy,
                             1 / most(length_squared, 1e-12F),
                             from->radius + 0.5F,
                             to->radius - from->radius,
                             from->weight,
                             to->weight - from->weight};
    /* In a wide box, a slanting line crosses only a little of each row. */
    const bool narrows = box_right - box_left > 2 * GROUP && fabsf(dy) > 1;
    const float slope = narrows ? dx / dy : 0,
                half_span = narrows ? reach * sqrtf(length_squared) / fabsf(dy) : 0;
    for (int32_t y = top; y < bottom; y++) {
        const float down = (float)y + 0.5F - from->y, crossing = from->x + down * slope;
        const int32_t left = narrows ? pixel_after(crossing - half_span, box_left, box_right) : box_left;
        const int32_t right = narrows ? pixel_after(crossing + half_span, box_left, box_right) : box_right;
        const int32_t row = y - box.top;
        cover_row(&segment, band->weights + (size_t)row * band->stride, left, right, down);
        band->left[row] = left < band->left[row] ? left : band->left[row];
        band->right[row] = right > band->right[row] ? right : band->right[row];
    }
    band->first_row = top - box.top < band->first_row ? top - box.top : band->first_row;
    band->end_row = bottom - box.top > band->end_row ? bottom - box.top : band->end_row;
}

ALWAYS_INLINE void blend_touched(Band *band, Color color, BlendRow *blend_row) {
    for (int32_t row = band->first_row; row < band->end_row; row++) {
        if (band->left[row] < band->right[row]) {
            blend_row(canvas_row(band->canvas, band->box.top + row),
                      band->weights + (size_t)row * band->stride, band->left[row], band->right[row],
                      band->box.right, color);
        }
        band->left[row] = INT32_MAX;
        band->right[row] = 0;
    }
    band->first_row = STROKE_BAND_ROWS;
    band->end_row = 0;
}

/* Inlined into each of its two callers, which gives each its own copy with the row functions inlined in turn.
 */
ALWAYS_INLINE void draw_band(const Strokes *strokes, Band *band, CoverRow *cover_row, BlendRow *blend_row) {
    const float top = (float)band->box.top, bottom = (float)band->box.bottom;
    for (size_t s = 0; s < strokes->strokes.count; s++) {
        const Stroke *stroke = &strokes->strokes.items[s];
        if (stroke->bottom < top || stroke->top > bottom) continue;
        assert(stroke->first_piece <= stroke->end_piece && stroke->end_piece <= strokes->pieces.count);
        for (uint32_t p = stroke->first_piece; p < stroke->end_piece; p++) {
            const StrokePiece *piece = &strokes->pieces.items[p];
            if (piece->bottom < top || piece->top > bottom) continue;
            const StrokeVertex *vertices = strokes->vertices.items + piece->first;
            for (uint32_t v = 1; v < piece->count; v++)
                cover_segment(band, &vertices[v - 1], &vertices[v], cover_row);
        }
        blend_touched(band, stroke->color, blend_row);
    }
}

static void cover_row_portable(const Segment *segment, uint8_t *weights, int32_t left, int32_t right,
                               float down) {
    for (int32_t x = left; x < right; x++) {
        const float across = (float)x + 0.5F - segment->x;
        const float share =
            least(most((across * segment->dx + down * segment->dy) * segment->inverse_length_squared, 0), 1);
        const float off_x = across - share * segment->dx, off_y = down - share * segment->dy;
        const float inside =
            segment->edge + share * segment->edge_change - sqrtf(off_x * off_x + off_y * off_y);
        const float weight = least(most(inside, 0), 1) * (segment->weight + share * segment->weight_change);
        const uint8_t level = (uint8_t)least(most(weight + 0.5F, 0), 255);
        weights[x] = level > weights[x] ? level : weights[x];
    }
}

static void blend_row_portable(uint32_t *pixels, uint8_t *weights, int32_t left, int32_t right, int32_t limit,
                               Color color) {
    const size_t count = (size_t)((right < limit ? right : limit) - left);
    blend_weighted_portable(pixels + left, weights + left, count, color);
    memset(weights + left, 0, (size_t)(right - left));
}

static void draw_band_portable(const Strokes *strokes, Band *band) {
    draw_band(strokes, band, cover_row_portable, blend_row_portable);
}

#if BLEND_HAS_AVX2
/* Runs on to the end of its last group. Those pixels are out of the segment's reach, or past the clip. */
AVX2_FUNCTION ALWAYS_INLINE void cover_row_avx2(const Segment *segment, uint8_t *weights, int32_t left,
                                                int32_t right, float down) {
    const __m256 centers = _mm256_setr_ps(0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F, 6.5F, 7.5F);
    const __m256 one = _mm256_set1_ps(1), zero = _mm256_setzero_ps(), downs = _mm256_set1_ps(down);
    const __m256 dx = _mm256_set1_ps(segment->dx), dy = _mm256_set1_ps(segment->dy);
    for (int32_t x = left; x < right; x += GROUP) {
        const __m256 across =
            _mm256_sub_ps(_mm256_add_ps(_mm256_set1_ps((float)x), centers), _mm256_set1_ps(segment->x));
        const __m256 along = _mm256_mul_ps(_mm256_fmadd_ps(across, dx, _mm256_mul_ps(downs, dy)),
                                           _mm256_set1_ps(segment->inverse_length_squared));
        const __m256 share = _mm256_min_ps(_mm256_max_ps(along, zero), one);
        const __m256 off_x = _mm256_fnmadd_ps(share, dx, across), off_y = _mm256_fnmadd_ps(share, dy, downs);
        const __m256 distance = _mm256_sqrt_ps(_mm256_fmadd_ps(off_x, off_x, _mm256_mul_ps(off_y, off_y)));
        const __m256 edge =
            _mm256_fmadd_ps(share, _mm256_set1_ps(segment->edge_change), _mm256_set1_ps(segment->edge));
        const __m256 weight =
            _mm256_fmadd_ps(share, _mm256_set1_ps(segment->weight_change), _mm256_set1_ps(segment->weight));
        const __m256i levels =
            _mm256_cvtps_epi32(_mm256_mul_ps(_mm256_min_ps(_mm256_sub_ps(edge, distance), one), weight));
        /* Packing saturates, which also turns the negative levels outside the edge into 0. */
        const __m128i words =
            _mm_packs_epi32(_mm256_castsi256_si128(levels), _mm256_extracti128_si256(levels, 1));
        const __m128i before = _mm_loadl_epi64((const __m128i *)(weights + x));
        _mm_storel_epi64((__m128i *)(weights + x), _mm_max_epu8(before, _mm_packus_epi16(words, words)));
    }
}

AVX2_FUNCTION ALWAYS_INLINE void blend_row_avx2(uint32_t *pixels, uint8_t *weights, int32_t left,
                                                int32_t right, int32_t limit, Color color) {
    const __m256i spread = blend_spread(color);
    int32_t x = left;
    for (; x < right && x + GROUP <= limit; x += GROUP) {
        uint64_t eight;
        memcpy(&eight, weights + x, sizeof eight);
        if (!eight) continue;
        blend_eight(pixels + x, eight, spread);
        memset(weights + x, 0, GROUP);
    }
    if (x < right) blend_row_portable(pixels, weights, x, right, limit, color);
    if (right + GROUP > limit) memset(weights + limit, 0, GROUP);
}

AVX2_FUNCTION static void draw_band_vectors(const Strokes *strokes, Band *band) {
    draw_band(strokes, band, cover_row_avx2, blend_row_avx2);
}
#elif BLEND_HAS_WASM
/* The same, in half groups. */
ALWAYS_INLINE void cover_row_wasm(const Segment *segment, uint8_t *weights, int32_t left, int32_t right,
                                  float down) {
    const __f32x4 centers = {0.5F, 1.5F, 2.5F, 3.5F};
    const v128_t one = wasm_f32x4_splat(1), zero = wasm_f32x4_splat(0);
    __f32x4 across = centers + ((float)left - segment->x);
    for (int32_t x = left; x < right; x += GROUP / 2, across += 4) {
        const __f32x4 along = (across * segment->dx + down * segment->dy) * segment->inverse_length_squared;
        const __f32x4 share = (__f32x4)wasm_f32x4_pmin(wasm_f32x4_pmax((v128_t)along, zero), one);
        const __f32x4 off_x = across - share * segment->dx, off_y = down - share * segment->dy;
        const __f32x4 inside = segment->edge + share * segment->edge_change -
                               (__f32x4)wasm_f32x4_sqrt((v128_t)(off_x * off_x + off_y * off_y));
        const __f32x4 covered = (__f32x4)wasm_f32x4_pmin(wasm_f32x4_pmax((v128_t)inside, zero), one);
        /* Beside 2^23 a float has no fraction, so its lowest byte is the rounded level. */
        const v128_t levels =
            (v128_t)(covered * (segment->weight + share * segment->weight_change) + 0x1p23F);
        const v128_t bytes =
            wasm_i8x16_shuffle(levels, levels, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12);
        wasm_v128_store32_lane(weights + x, wasm_u8x16_max(wasm_v128_load32_zero(weights + x), bytes), 0);
    }
}

ALWAYS_INLINE void blend_row_wasm(uint32_t *pixels, uint8_t *weights, int32_t left, int32_t right,
                                  int32_t limit, Color color) {
    const v128_t spread = blend_spread(color);
    int32_t x = left;
    for (; x < right && x + GROUP / 2 <= limit; x += GROUP / 2) {
        uint32_t four;
        memcpy(&four, weights + x, sizeof four);
        if (!four) continue;
        blend_four(pixels + x, four, spread);
        memset(weights + x, 0, sizeof four);
    }
    if (x < right) blend_row_portable(pixels, weights, x, right, limit, color);
    if (right + GROUP > limit) memset(weights + limit, 0, GROUP);
}

static void draw_band_vectors(const Strokes *strokes, Band *band) {
    draw_band(strokes, band, cover_row_wasm, blend_row_wasm);
}
#else
#define draw_band_vectors draw_band_portable
#endif

void strokes_draw(const Strokes *strokes, const Canvas *canvas, StrokeMask *mask) {
    const PixelBox clip = canvas->clip;
    /* The odd cache line keeps rows from sharing a cache set. */
    const size_t stride = ((size_t)clip.right + GROUP + 127) / 128 * 128 + 64,
                 size = stride * STROKE_BAND_ROWS;
    if (pixel_box_is_empty(clip) || strokes->pieces.count == 0) return;
    assert(clip.left >= 0 && clip.top >= 0 && clip.right <= canvas->width && clip.bottom <= canvas->height);
    if (mask->weights.count < size) {
        if (!ARRAY_RESERVE(mask->weights, size)) return;
        memset(mask->weights.items, 0, size);
        mask->weights.count = size;
    }
    Band band = {.canvas = canvas,
                 .box = clip,
                 .weights = mask->weights.items,
                 .stride = stride,
                 .first_row = STROKE_BAND_ROWS};
    for (int32_t row = 0; row < STROKE_BAND_ROWS; row++) band.left[row] = INT32_MAX;
    for (; band.box.top < clip.bottom; band.box.top += STROKE_BAND_ROWS) {
        band.box.bottom =
            band.box.top + STROKE_BAND_ROWS < clip.bottom ? band.box.top + STROKE_BAND_ROWS : clip.bottom;
        (!mask->portable && blend_has_vectors() ? draw_band_vectors : draw_band_portable)(strokes, &band);
    }
}

void stroke_mask_free(StrokeMask *mask) {
    ARRAY_FREE(mask->weights);
}
