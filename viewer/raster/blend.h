/* The innermost loops that lay a colour on a row of pixels. */
#pragma once

#include <stddef.h>

#include "formats/base/color.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define BLEND_HAS_AVX2 1
#define AVX2_FUNCTION __attribute__((target("avx2,fma")))
#else
#define BLEND_HAS_AVX2 0
#endif

#ifdef __wasm_simd128__
#define BLEND_HAS_WASM 1
#else
#define BLEND_HAS_WASM 0
#endif

/* Whether this processor runs the vector loops. */
bool blend_has_vectors(void);

/* `weight` is from 0 to 255, and stands in for the colour's own alpha. */
void blend_span(uint32_t *pixels, size_t count, Color color, uint32_t weight);
/* The same with a weight for each pixel. */
void blend_weighted(uint32_t *pixels, const uint8_t *weights, size_t count, Color color);
void blend_weighted_portable(uint32_t *pixels, const uint8_t *weights, size_t count, Color color);
/* pixel_over for each. */
void blend_premultiplied(uint32_t *pixels, const uint32_t *over, size_t count);
