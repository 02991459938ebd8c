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

static_assert(STROKE_BAND_ROWS <= 64, "a band's rows are the bits of a word");

typedef struct {
    const Canvas *canvas;
    PixelBox box;
    uint8_t *weights; /* by canvas column and band row; a row has a group to spare */
    size_t stride;
    /* What the present stroke has touched: a range of groups of columns, and the rows of each as bits. */
    size_t first_group, end_group;
    uint64_t *touched;
} Band;

typedef struct {
    float x, y, dx, dy, inverse_length_squared;
    float edge, edge_change; /* the distance at which coverage ends */
    float weight, weight_change;
} Segment;

/* Raises the weights in a box that is at most a group wide, from its corner at `weights`. The rest of the
 * group is out of the segment's reach or past the clip, and may be raised too. */
typedef void CoverRows(const Segment *segment, uint8_t *weights, size_t stride, PixelBox box);
/* Blends a whole group, and wipes its weights. */
typedef void BlendGroup(uint32_t *pixels, uint8_t *weights, Color color);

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

ALWAYS_INLINE void cover_box(Band *band, const Segment *segment, PixelBox box, CoverRows *cover_rows) {
    const int32_t row = box.top - band->box.top;
    const uint64_t rows = UINT64_MAX >> (64 - (box.bottom - box.top)) << row;
    band->touched[(size_t)box.left / GROUP] |= rows;
    band->touched[(size_t)(box.right - 1) / GROUP] |= rows;
    cover_rows(segment, band->weights + (size_t)row * band->stride + (size_t)box.left, band->stride, box);
}

/* What covering each of a piece's segments takes. It is worked out first, several segments at a time. */
typedef struct {
    int32_t left[STROKE_PIECE_VERTICES], top[STROKE_PIECE_VERTICES], right[STROKE_PIECE_VERTICES],
        bottom[STROKE_PIECE_VERTICES];
    float inverse_length_squared[STROKE_PIECE_VERTICES];
} PiecePlan;

ALWAYS_INLINE void plan_piece(PiecePlan *restrict plan, const StrokeVertex *restrict vertices,
                              uint32_t segment_count, PixelBox box) {
    for (uint32_t i = 0; i < segment_count; i++) {
        const StrokeVertex *from = &vertices[i], *to = from + 1;
        const float reach = most(from->radius, to->radius) + 0.5F, dx = to->x - from->x, dy = to->y - from->y;
        plan->left[i] = pixel_after(least(from->x, to->x) - reach, box.left, box.right);
        plan->top[i] = pixel_after(least(from->y, to->y) - reach, box.top, box.bottom);
        plan->right[i] = pixel_after(most(from->x, to->x) + reach, box.left, box.right);
        plan->bottom[i] = pixel_after(most(from->y, to->y) + reach, box.top, box.bottom);
        plan->inverse_length_squared[i] = 1 / (dx * dx + dy * dy + 1e-12F);
    }
}

ALWAYS_INLINE void cover_segment(Band *band, const StrokeVertex *from, const PiecePlan *plan, uint32_t i,
                                 CoverRows *cover_rows) {
    const StrokeVertex *to = from + 1;
    const int32_t top = plan->top[i], bottom = plan->bottom[i], box_left = plan->left[i],
                  box_right = plan->right[i];
    const float reach = most(from->radius, to->radius) + 0.5F;
    if (top >= bottom || box_left >= box_right) return;

    const float dx = to->x - from->x, dy = to->y - from->y, length_squared = dx * dx + dy * dy;
    const Segment segment = {from->x,
                             from->y,
                             dx,
                             dy,
                             plan->inverse_length_squared[i],
                             from->radius + 0.5F,
                             to->radius - from->radius,
                             from->weight,
                             to->weight - from->weight};
    const size_t first_group = (size_t)box_left / GROUP, end_group = (size_t)(box_right - 1) / GROUP + 1;
    band->first_group = first_group < band->first_group ? first_group : band->first_group;
    band->end_group = end_group > band->end_group ? end_group : band->end_group;
    /* In a wide box, a slanting line crosses only a few rows of each group. */
    const bool narrows = box_right - box_left > 2 * GROUP && fabsf(dx) > 1;
    const float slope = narrows ? dy / dx : 0,
                half_span =
                    narrows ? reach * sqrtf(length_squared) / fabsf(dx) + fabsf(slope) * GROUP / 2 : 0;
    for (int32_t x = box_left; x < box_right; x += GROUP) {
        PixelBox part = {x, top, x + GROUP < box_right ? x + GROUP : box_right, bottom};
        if (narrows) {
            const float crossing = from->y + ((float)x + GROUP / 2.0F - from->x) * slope;
            part.top = pixel_after(crossing - half_span, top, bottom);
            part.bottom = pixel_after(crossing + half_span, top, bottom);
            if (part.top >= part.bottom) continue;
        }
        cover_box(band, &segment, part, cover_rows);
    }
}

static void blend_some(uint32_t *pixels, uint8_t *weights, size_t count, Color color) {
    blend_weighted_portable(pixels, weights, count, color);
    memset(weights, 0, count);
}

ALWAYS_INLINE void blend_touched(Band *band, Color color, BlendGroup *blend_group) {
    const size_t limit = (size_t)band->box.right, pixel_stride = band->canvas->stride, stride = band->stride;
    for (size_t group = band->first_group; group < band->end_group; group++) {
        const size_t x = group * GROUP;
        uint32_t *pixels = canvas_row(band->canvas, band->box.top) + x;
        uint8_t *weights = band->weights + x;
        uint64_t rows = band->touched[group];
        band->touched[group] = 0;
        for (; rows != 0 && x + GROUP <= limit; rows &= rows - 1) {
            const size_t row = (size_t)__builtin_ctzll(rows);
            blend_group(pixels + row * pixel_stride, weights + row * stride, color);
        }
        for (; rows != 0; rows &= rows - 1) {
            const size_t row = (size_t)__builtin_ctzll(rows);
            blend_some(pixels + row * pixel_stride, weights + row * stride, limit - x, color);
        }
    }
    band->first_group = SIZE_MAX;
    band->end_group = 0;
}

/* Inlined into each of its two callers, which gives each its own copy with the inner loops inlined in turn.
 */
ALWAYS_INLINE void draw_band(const Strokes *strokes, StrokeRange range, Band *band, CoverRows *cover_rows,
                             BlendGroup *blend_group) {
    const float top = (float)band->box.top, bottom = (float)band->box.bottom;
    for (size_t s = range.first; s < range.end; s++) {
        const Stroke *stroke = &strokes->strokes.items[s];
        if (stroke->bottom < top || stroke->top > bottom) continue;
        assert(stroke->first_piece <= stroke->end_piece && stroke->end_piece <= strokes->pieces.count);
        for (uint32_t p = stroke->first_piece; p < stroke->end_piece; p++) {
            const StrokePiece *piece = &strokes->pieces.items[p];
            if (piece->bottom < top || piece->top > bottom) continue;
            const StrokeVertex *vertices = strokes->vertices.items + piece->first;
            assert(piece->count >= 2 && piece->count <= STROKE_PIECE_VERTICES);
            PiecePlan plan;
            plan_piece(&plan, vertices, piece->count - 1, band->box);
            for (uint32_t v = 0; v + 1 < piece->count; v++)
                cover_segment(band, &vertices[v], &plan, v, cover_rows);
        }
        blend_touched(band, stroke->color, blend_group);
    }
}

static void cover_rows_portable(const Segment *segment, uint8_t *weights, size_t stride, PixelBox box) {
    for (int32_t y = box.top; y < box.bottom; y++, weights += stride) {
        const float down = (float)y + 0.5F - segment->y;
        for (int32_t i = 0; i < box.right - box.left; i++) {
            const float across = (float)(box.left + i) + 0.5F - segment->x;
            const float share = least(
                most((across * segment->dx + down * segment->dy) * segment->inverse_length_squared, 0), 1);
            const float off_x = across - share * segment->dx, off_y = down - share * segment->dy;
            const float inside =
                segment->edge + share * segment->edge_change - sqrtf(off_x * off_x + off_y * off_y);
            const float weight =
                least(most(inside, 0), 1) * (segment->weight + share * segment->weight_change);
            const uint8_t level = (uint8_t)least(most(weight + 0.5F, 0), 255);
            weights[i] = level > weights[i] ? level : weights[i];
        }
    }
}

static void blend_group_portable(uint32_t *pixels, uint8_t *weights, Color color) {
    blend_some(pixels, weights, GROUP, color);
}

static void draw_band_portable(const Strokes *strokes, StrokeRange range, Band *band) {
    draw_band(strokes, range, band, cover_rows_portable, blend_group_portable);
}

#if BLEND_HAS_AVX2
AVX2_FUNCTION ALWAYS_INLINE void cover_rows_avx2(const Segment *segment, uint8_t *weights, size_t stride,
                                                 PixelBox box) {
    const __m256 centers = _mm256_setr_ps(0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F, 6.5F, 7.5F);
    const __m256 one = _mm256_set1_ps(1), zero = _mm256_setzero_ps();
    const __m256 dx = _mm256_set1_ps(segment->dx), dy = _mm256_set1_ps(segment->dy);
    const __m256 across =
        _mm256_sub_ps(_mm256_add_ps(_mm256_set1_ps((float)box.left), centers), _mm256_set1_ps(segment->x));
    const __m256 along_across =
        _mm256_mul_ps(across, _mm256_set1_ps(segment->dx * segment->inverse_length_squared));
    const __m256 along_by_row = _mm256_set1_ps(segment->dy * segment->inverse_length_squared);
    const __m256 first_edge = _mm256_set1_ps(segment->edge),
                 edge_change = _mm256_set1_ps(segment->edge_change);
    const __m256 first_weight = _mm256_set1_ps(segment->weight),
                 weight_change = _mm256_set1_ps(segment->weight_change);
    const __m256 from_y = _mm256_set1_ps(segment->y);
    __m256 center_y = _mm256_set1_ps((float)box.top + 0.5F);
    for (int32_t y = box.top; y < box.bottom;
         y++, weights += stride, center_y = _mm256_add_ps(center_y, one)) {
        const __m256 down = _mm256_sub_ps(center_y, from_y);
        const __m256 share =
            _mm256_min_ps(_mm256_max_ps(_mm256_fmadd_ps(down, along_by_row, along_across), zero), one);
        const __m256 off_x = _mm256_fnmadd_ps(share, dx, across), off_y = _mm256_fnmadd_ps(share, dy, down);
        const __m256 distance = _mm256_sqrt_ps(_mm256_fmadd_ps(off_x, off_x, _mm256_mul_ps(off_y, off_y)));
        const __m256 edge = _mm256_fmadd_ps(share, edge_change, first_edge);
        const __m256 weight = _mm256_fmadd_ps(share, weight_change, first_weight);
        const __m256i levels =
            _mm256_cvtps_epi32(_mm256_mul_ps(_mm256_min_ps(_mm256_sub_ps(edge, distance), one), weight));
        /* Packing saturates, which also turns the negative levels outside the edge into 0. */
        const __m128i words =
            _mm_packs_epi32(_mm256_castsi256_si128(levels), _mm256_extracti128_si256(levels, 1));
        const __m128i before = _mm_loadl_epi64((const __m128i *)weights);
        _mm_storel_epi64((__m128i *)weights, _mm_max_epu8(before, _mm_packus_epi16(words, words)));
    }
}

AVX2_FUNCTION ALWAYS_INLINE void blend_group_avx2(uint32_t *pixels, uint8_t *weights, Color color) {
    uint64_t eight;
    memcpy(&eight, weights, sizeof eight);
    blend_eight(pixels, eight, blend_spread(color));
    memset(weights, 0, GROUP);
}

AVX2_FUNCTION static void draw_band_vectors(const Strokes *strokes, StrokeRange range, Band *band) {
    draw_band(strokes, range, band, cover_rows_avx2, blend_group_avx2);
}
#elif BLEND_HAS_WASM
/* The same, in half groups. */
ALWAYS_INLINE void cover_rows_wasm(const Segment *segment, uint8_t *weights, size_t stride, PixelBox box) {
    const __f32x4 centers = {0.5F, 1.5F, 2.5F, 3.5F};
    const v128_t one = wasm_f32x4_splat(1), zero = wasm_f32x4_splat(0);
    for (int32_t x = box.left; x < box.right; x += GROUP / 2) {
        const __f32x4 across = centers + ((float)x - segment->x);
        uint8_t *four = weights + (x - box.left);
        for (int32_t y = box.top; y < box.bottom; y++, four += stride) {
            const float down = (float)y + 0.5F - segment->y;
            const __f32x4 along =
                (across * segment->dx + down * segment->dy) * segment->inverse_length_squared;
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
            wasm_v128_store32_lane(four, wasm_u8x16_max(wasm_v128_load32_zero(four), bytes), 0);
        }
    }
}

ALWAYS_INLINE void blend_group_wasm(uint32_t *pixels, uint8_t *weights, Color color) {
    for (size_t x = 0; x < GROUP; x += GROUP / 2) {
        uint32_t four;
        memcpy(&four, weights + x, sizeof four);
        if (four) blend_four(pixels + x, four, blend_spread(color));
    }
    memset(weights, 0, GROUP);
}

static void draw_band_vectors(const Strokes *strokes, StrokeRange range, Band *band) {
    draw_band(strokes, range, band, cover_rows_wasm, blend_group_wasm);
}
#else
#define draw_band_vectors draw_band_portable
#endif

static bool make_room(StrokeMask *mask, size_t stride) {
    const size_t size = stride * STROKE_BAND_ROWS, groups = stride / GROUP;
    if (mask->weights.count >= size) return true;
    if (!ARRAY_RESERVE(mask->weights, size) || !ARRAY_RESERVE(mask->touched, groups)) return false;
    memset(mask->weights.items, 0, size);
    memset(mask->touched.items, 0, groups * sizeof *mask->touched.items);
    mask->weights.count = size;
    return true;
}

void strokes_draw_range(const Strokes *strokes, StrokeRange range, const Canvas *canvas, StrokeMask *mask) {
    const PixelBox clip = canvas->clip;
    /* The odd cache line keeps rows from sharing a cache set. */
    const size_t stride = ((size_t)clip.right + GROUP + 127) / 128 * 128 + 64;
    if (pixel_box_is_empty(clip) || strokes->pieces.count == 0 || !make_room(mask, stride)) return;
    assert(clip.left >= 0 && clip.top >= 0 && clip.right <= canvas->width && clip.bottom <= canvas->height);
    assert(range.end <= strokes->strokes.count);
    Band band = {canvas, clip, mask->weights.items, stride, SIZE_MAX, 0, mask->touched.items};
    for (; band.box.top < clip.bottom; band.box.top += STROKE_BAND_ROWS) {
        band.box.bottom =
            band.box.top + STROKE_BAND_ROWS < clip.bottom ? band.box.top + STROKE_BAND_ROWS : clip.bottom;
        (!mask->portable && blend_has_vectors() ? draw_band_vectors : draw_band_portable)(strokes, range,
                                                                                          &band);
    }
    /* What was raised past the clip is never blended, so it is wiped here. */
    for (size_t row = 0; row < STROKE_BAND_ROWS; row++)
        memset(band.weights + row * stride + (size_t)clip.right, 0, GROUP);
}

void strokes_draw(const Strokes *strokes, const Canvas *canvas, StrokeMask *mask) {
    strokes_draw_range(strokes, (StrokeRange){0, strokes->strokes.count}, canvas, mask);
}

void stroke_mask_free(StrokeMask *mask) {
    ARRAY_FREE(mask->weights);
    ARRAY_FREE(mask->touched);
}
