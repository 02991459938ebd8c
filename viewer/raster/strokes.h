/* A batch of anti-aliased lines whose width and opacity vary along them: trails, walls and dots. A stroke's
 * segments are merged by greatest coverage and blended once, so joints and crossings show no beads. */
#pragma once

#include "formats/base/array.h"
#include "viewer/raster/canvas.h"

typedef struct {
    double x, y;
    float radius, opacity;
} StrokePoint;

typedef struct {
    float x, y, radius, weight; /* `weight` is from 0 to 255 */
} StrokeVertex;

#define STROKE_PIECE_VERTICES 17

/* A few joined vertices, with the rows they reach, so that a band can pass over most of a long stroke. */
typedef struct {
    uint32_t first, count;
    float top, bottom;
} StrokePiece;

typedef struct {
    Color color;
    uint32_t first_piece, end_piece;
    float top, bottom;
} Stroke;

/* A zeroed batch is empty. If memory runs out, what does not fit is left undrawn. */
typedef struct {
    ARRAY(StrokeVertex) vertices;
    ARRAY(StrokePiece) pieces;
    ARRAY(Stroke) strokes;
    Rect area;
    StrokePoint pen;
    bool pen_is_joined; /* the last vertex is where the pen is */
    bool is_open;       /* the last stroke is the one being drawn */
} Strokes;

typedef struct {
    size_t first, end;
} StrokeRange;

/* Scratch for drawing one band of rows. A zeroed one is ready, and each thread needs its own. */
typedef struct {
    ARRAY(uint8_t) weights;
    ARRAY(uint64_t) touched;
    bool portable; /* keep off the vector instructions, to compare the two paths */
} StrokeMask;

#define STROKE_BAND_ROWS 64

/* Empties the batch, keeping its memory. What lies outside `area` will be cut away. */
void strokes_reset(Strokes *strokes, Rect area);
void strokes_free(Strokes *strokes);

/* Starts a stroke, which lies over those before it. The colour's alpha multiplies every point's opacity. */
void strokes_begin(Strokes *strokes, Color color);
void strokes_move(Strokes *strokes, StrokePoint to);
void strokes_line(Strokes *strokes, StrokePoint to);
/* Ends the last stroke, and returns the number that the next will have. */
size_t strokes_end(Strokes *strokes);
/* Whole strokes. */
void strokes_dot(Strokes *strokes, ScreenPoint center, double radius, Color color);
void strokes_dashes(Strokes *strokes, ScreenPoint from, ScreenPoint to, double radius, double dash,
                    Color color);

/* Draws inside the canvas's clip. Threads may draw one batch into different rows at once. */
void strokes_draw(const Strokes *strokes, const Canvas *canvas, StrokeMask *mask);
void strokes_draw_range(const Strokes *strokes, StrokeRange range, const Canvas *canvas, StrokeMask *mask);
void stroke_mask_free(StrokeMask *mask);

static inline StrokePoint stroke_point(ScreenPoint at, double radius, double opacity) {
    return (StrokePoint){at.x, at.y, (float)radius, (float)opacity};
}
