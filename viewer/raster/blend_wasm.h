/* pixel_blend, four pixels at a time, in a browser. */
#pragma once

#include "viewer/raster/blend.h"

#if BLEND_HAS_WASM
#include <wasm_simd128.h>

/* The colour with each channel in 16 bits, as blend_four takes it. */
static inline v128_t blend_spread(Color color) {
    return wasm_u16x8_extend_low_u8x16(wasm_i32x4_splat((int32_t)COLOR_OPAQUE(color)));
}

static inline v128_t blend_channels(v128_t under, v128_t over, v128_t share) {
    const v128_t moved = wasm_i16x8_mul(wasm_i16x8_sub(over, under), share);
    const v128_t base = wasm_v128_or(wasm_i16x8_shl(under, 8), wasm_i16x8_splat(128));
    return wasm_u16x8_shr(wasm_i16x8_add(base, moved), 8);
}

/* `weights` holds one byte for each pixel, the first lowest. */
static inline void blend_four(uint32_t *pixels, uint32_t weights, v128_t spread_color) {
    const v128_t four = wasm_u16x8_extend_low_u8x16(wasm_i32x4_splat((int32_t)weights));
    const v128_t shares = wasm_i16x8_add(four, wasm_u16x8_shr(four, 7)), under = wasm_v128_load(pixels);
    const v128_t low = blend_channels(wasm_u16x8_extend_low_u8x16(under), spread_color,
                                      wasm_i16x8_shuffle(shares, shares, 0, 0, 0, 0, 1, 1, 1, 1));
    const v128_t high = blend_channels(wasm_u16x8_extend_high_u8x16(under), spread_color,
                                       wasm_i16x8_shuffle(shares, shares, 2, 2, 2, 2, 3, 3, 3, 3));
    wasm_v128_store(pixels, wasm_u8x16_narrow_i16x8(low, high));
}
#endif
